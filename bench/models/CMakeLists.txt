kitloft_bench(models SOURCES obj_bench.cpp USES formats NEEDS tinyobjloader)

kitloft_bench(scene SOURCES large_map.cpp USES scene)

kitloft_bench(scene SOURCES main.cpp frames.cpp large_map.cpp USES scene)

kitloft_bench(scene SOURCES main.cpp frames.cpp large_map.cpp effects.cpp USES scene effects)

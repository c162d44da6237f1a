kitloft_bench(inspector SOURCES frame_bench.cpp USES inspector_panels)

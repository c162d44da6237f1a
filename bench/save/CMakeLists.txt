kitloft_bench(save SOURCES main.cpp USES save)

kitloft_bench(stage SOURCES update_bench.cpp USES stage)

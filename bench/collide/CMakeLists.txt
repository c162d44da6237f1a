kitloft_bench(collide SOURCES broad_phase_bench.cpp horde_bench.cpp USES collide)

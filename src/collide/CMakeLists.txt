kitloft_module(collide SOURCES box3.cpp broad_phase.cpp grid.cpp sweep.cpp)

kitloft_module(save SOURCES ../core/stop.cpp)

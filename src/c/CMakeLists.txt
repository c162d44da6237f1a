kitloft_module(c SOURCES ../core/stop.cpp)

kitloft_module(inspector SOURCES ../core/stop.cpp)

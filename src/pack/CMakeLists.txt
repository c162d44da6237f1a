kitloft_module(pack SOURCES ../core/stop.cpp)

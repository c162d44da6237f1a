kitloft_module(draw_sdl SOURCES ../core/stop.cpp)

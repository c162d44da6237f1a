kitloft_module(draw_sdl SOURCES borrowed_state.cpp sdl_renderer.cpp triangles.cpp)

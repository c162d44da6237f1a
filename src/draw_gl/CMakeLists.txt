kitloft_module(draw_gl SOURCES custom_drawing.cpp gl_models.cpp gl_renderer.cpp programs.cpp saved_state.cpp)

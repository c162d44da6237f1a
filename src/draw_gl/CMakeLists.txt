kitloft_module(draw_gl SOURCES
    custom_drawing.cpp declared_uniforms.cpp effect_textures.cpp effect_uniforms.cpp gl_deformation.cpp gl_models.cpp
    gl_primitives.cpp gl_renderer.cpp programs.cpp saved_state.cpp shadow_map.cpp)

kitloft_test(draw_gl SOURCES gl_renderer_test.cpp models_test.cpp ../draw/suite_images.cpp ../draw/suite_shapes.cpp
             ../draw/suite_text.cpp effect_uniforms_test.cpp poses_test.cpp shadows_test.cpp
             USES draw_gl NEEDS sdl2)

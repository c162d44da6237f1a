include(draw_sdl_tests.cmake)
kitloft_draw_sdl_test(draw_sdl 2)

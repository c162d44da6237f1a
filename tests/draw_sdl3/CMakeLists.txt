include(../draw_sdl/draw_sdl_tests.cmake)
kitloft_draw_sdl_test(draw_sdl3 3)

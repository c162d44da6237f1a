include(../sdl/sdl_tests.cmake)
kitloft_sdl_test(sdl3 3)

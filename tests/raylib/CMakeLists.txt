kitloft_test(raylib DISPLAY SOURCES raylib_graphics_test.cpp raylib_audio_test.cpp raylib_model_test.cpp
             raylib_animation_test.cpp raylib_picture_font_test.cpp raylib_voices_test.cpp
             USES raylib formats pack)
include(../pack/cooked_tests.cmake)
kitloft_add_cooked_test(test_raylib raylib_cooked_test.cpp)
kitloft_hide_sound_libraries(raylib.all)

kitloft_test(app USES app SOURCES
    app_event_test.cpp audio_test.cpp extension_test.cpp frame_pacer_test.cpp gamepad_test.cpp gl_state_test.cpp
    input_test.cpp launch_test.cpp loop_test.cpp menu_screen_test.cpp mouse_world_test.cpp options_screen_test.cpp
    pause_test.cpp platform_test.cpp recording_file_test.cpp replay_test.cpp screen_test.cpp settings_test.cpp
    silent_device_test.cpp sound_card_test.cpp spatial_sound_test.cpp system_queries_test.cpp text_input_test.cpp
    touch_test.cpp)
if(TARGET test_app)
    target_compile_definitions(test_app PRIVATE FROZEN_RECORDING="${CMAKE_CURRENT_SOURCE_DIR}/data/format-1.replay")
endif()

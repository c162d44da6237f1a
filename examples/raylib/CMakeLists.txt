include(${PROJECT_SOURCE_DIR}/cmake/KitloftDisplayTest.cmake)
kitloft_program(example_raylib SOURCES main.cpp USES ecs raylib)
if(TARGET example_raylib)
    target_compile_definitions(example_raylib PRIVATE ASSETS_FOLDER="${PROJECT_SOURCE_DIR}/examples/platformer/assets")
    kitloft_display_test(examples.example_raylib example_raylib --quick)
endif()
kitloft_hide_sound_libraries(examples.example_raylib)
if(TEST examples.example_raylib)
    set_tests_properties(examples.example_raylib PROPERTIES
                         PASS_REGULAR_EXPRESSION "2 misses and 398 hits.*coin.png with 0 coins left.*coin.wav with 0 coins left"
                         FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
endif()

include(${PROJECT_SOURCE_DIR}/cmake/KitloftDisplayTest.cmake)
kitloft_program(example_sfml SOURCES main.cpp USES ecs sfml)
if(TARGET example_sfml)
    target_compile_definitions(example_sfml PRIVATE ASSETS_FOLDER="${PROJECT_SOURCE_DIR}/examples/platformer/assets")
    kitloft_display_test(examples.example_sfml example_sfml 60)
endif()
if(TEST examples.example_sfml)
    set_tests_properties(examples.example_sfml PROPERTIES
                         PASS_REGULAR_EXPRESSION "Position: \\(100, 100\\).*Position: \\(150, 150\\)"
                         FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error|error:")
endif()

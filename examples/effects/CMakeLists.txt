kitloft_program(example_effects SOURCES main.cpp USES app effects)
if(TARGET example_effects)
    target_compile_definitions(example_effects PRIVATE ASSETS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/assets")
    kitloft_check_output(example_effects "The dummy took 2 hits" --frames 70 --screenshot
                         ${CMAKE_CURRENT_BINARY_DIR}/effects.png)
endif()

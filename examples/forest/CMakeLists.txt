kitloft_program(forest SOURCES main.cpp USES app)
if(TARGET forest)
    target_compile_definitions(forest PRIVATE FOREST_ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/assets")
    kitloft_check_output(forest "4 models parsed, 4 uploaded. [0-9][0-9][0-9] copies drawn in 8 draw calls"
                         --frames 2 --screenshot ${CMAKE_CURRENT_BINARY_DIR}/forest.png)
endif()

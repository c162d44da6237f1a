kitloft_program(example_scene SOURCES main.cpp USES scene formats)
if(TARGET example_scene)
    target_compile_definitions(example_scene PRIVATE ASSETS_FOLDER="${PROJECT_SOURCE_DIR}/examples/platformer/assets")
    kitloft_check_output(example_scene "The hero has landed.* 1 draw call")
endif()

kitloft_program(example_map_obstacles SOURCES obstacles.cpp USES scene formats)
if(TARGET example_map_obstacles)
    target_compile_definitions(example_map_obstacles
                               PRIVATE ASSETS_FOLDER="${PROJECT_SOURCE_DIR}/examples/platformer/assets")
    kitloft_check_output(example_map_obstacles "the ball rests on the ground, in an open cell")
endif()

kitloft_program(example_streaming SOURCES main.cpp USES stream formats)
if(TARGET example_streaming)
    target_compile_definitions(example_streaming PRIVATE ASSETS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/assets")
    kitloft_check_output(example_streaming "west: coins 2, crate at 60, 20.*east: coins 1, crate asleep.*west: coins 1, crate at 62, 23")
endif()

kitloft_program(example_streaming_doors SOURCES doors.cpp USES app stream)
if(TARGET example_streaming_doors)
    target_compile_definitions(example_streaming_doors PRIVATE ASSETS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/assets")
    kitloft_check_output(example_streaming_doors
                         "yard wakes.*tower wakes.*cellar wakes.*yard wakes.*The player is in cellar. Gates opened: 1"
                         --tour --frames 300)
endif()

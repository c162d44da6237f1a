kitloft_test(pack SOURCES entry_paths_test.cpp replacing_test.cpp write_pack_test.cpp zip_directory_test.cpp
             zip_source_test.cpp USES pack)
kitloft_test(cooked SOURCES cooked_pack_test.cpp cooked_pixels_test.cpp cooked_reader_test.cpp cooked_rig_test.cpp
             USES pack formats NEEDS json lz4 sndfile spng tinygltf xxhash)
if(TARGET test_cooked AND TARGET kitloft AND NOT WIN32)
    target_sources(test_cooked PRIVATE command_test.cpp)
    add_dependencies(test_cooked kitloft)
    target_compile_definitions(test_cooked PRIVATE KITLOFT_COMMAND="$<TARGET_FILE:kitloft>")
endif()

kitloft_test(sheets
    SOURCES ase_pixels_test.cpp ase_refusal_test.cpp ase_sheet_test.cpp atlas_test.cpp sheet_exports_test.cpp sheet_test.cpp
    USES formats NEEDS json spng zlib)
if(TARGET test_sheets AND TARGET kitloft AND TARGET kitloft::app AND TARGET kitloft::pack AND NOT WIN32)
    target_sources(test_sheets PRIVATE sheet_command_test.cpp)
    add_dependencies(test_sheets kitloft)
    target_compile_definitions(test_sheets PRIVATE KITLOFT_COMMAND="$<TARGET_FILE:kitloft>")
endif()
if(TARGET test_sheets AND TARGET kitloft::save)
    target_sources(test_sheets PRIVATE sheet_world_test.cpp)
    target_link_libraries(test_sheets PRIVATE kitloft::save)
endif()

if(NOT TARGET horde_game)
    return()
endif()
kitloft_test(horde SOURCES menus_test.cpp rules_test.cpp USES app)
target_link_libraries(test_horde PRIVATE horde_game)
target_compile_definitions(test_horde PRIVATE HORDE_ASSETS="${PROJECT_SOURCE_DIR}/examples/horde/assets")

add_dependencies(test_horde horde)

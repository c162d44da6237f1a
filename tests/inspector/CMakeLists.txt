kitloft_test(inspector SOURCES driver.cpp attaching_test.cpp editing_test.cpp picking_test.cpp playback_test.cpp
             regions_test.cpp relations_test.cpp rewind_memory_test.cpp screens_test.cpp containers_test.cpp
             watching_test.cpp USES inspector)

kitloft_program(inspector_link_only SOURCES link_only.cpp USES inspector)
if(TARGET inspector_link_only)
    add_dependencies(test_inspector inspector_link_only)
    add_test(NAME inspector.Linking.IsEnoughForF1 COMMAND inspector_link_only)
    set_tests_properties(inspector.Linking.IsEnoughForF1 PROPERTIES LABELS inspector)
endif()

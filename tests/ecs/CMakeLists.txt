kitloft_test(ecs USES ecs SOURCES
    determinism_test.cpp event_position_test.cpp freeing_test.cpp many_types_test.cpp model_test.cpp observer_test.cpp
    commands_model_test.cpp job_system_test.cpp profiler_test.cpp trigger_model_test.cpp
    parallel_test.cpp query_test.cpp reference_check_test.cpp replace_test.cpp rewind_test.cpp
    calls_test.cpp clone_test.cpp disabled_test.cpp range_test.cpp relation_model_test.cpp relation_test.cpp
    schedule_test.cpp snapshot_test.cpp world_test.cpp)
if(NOT TARGET test_ecs OR EMSCRIPTEN)
    return()
endif()

target_sources(test_ecs PRIVATE plugin_test.cpp)
add_library(test_ecs_plugin MODULE plugin.cpp)
kitloft_own_code(test_ecs_plugin)
target_compile_options(test_ecs_plugin PRIVATE ${KITLOFT_TEST_FLAGS})
target_link_libraries(test_ecs_plugin PRIVATE kitloft::ecs)
set_target_properties(test_ecs test_ecs_plugin PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_definitions(test_ecs PRIVATE PLUGIN_PATH="$<TARGET_FILE:test_ecs_plugin>")
target_link_libraries(test_ecs PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(test_ecs test_ecs_plugin)

if(MSVC OR CMAKE_CROSSCOMPILING)
    return()
endif()

kitloft_bare_program(test_ecs_bare bare_build.cpp ecs)
add_dependencies(test_ecs test_ecs_bare)
kitloft_program_test(ecs.Build.NeedsNeitherExceptionsNorRtti test_ecs_bare)

add_test(NAME ecs.Build.MisuseIsExplainedInWords COMMAND ${CMAKE_COMMAND}
    -DCOMPILER=${CMAKE_CXX_COMPILER} -DCOMPILER_ID=${CMAKE_CXX_COMPILER_ID}
    -DINCLUDE=${PROJECT_SOURCE_DIR}/include -DWORK_FILE=${CMAKE_CURRENT_BINARY_DIR}/misuse.cpp
    -P ${CMAKE_CURRENT_SOURCE_DIR}/misuse.cmake)
set_tests_properties(ecs.Build.MisuseIsExplainedInWords PROPERTIES LABELS ecs)

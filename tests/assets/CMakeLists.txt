kitloft_test(assets USES assets SOURCES
    dependency_test.cpp lifetime_test.cpp loader_test.cpp loading_test.cpp model_test.cpp path_test.cpp reload_test.cpp
    hooks_test.cpp tape_test.cpp rig.cpp accents_test.cpp misuse_test.cpp record_limit_test.cpp tape_settings_test.cpp
    editing_test.cpp polling_test.cpp device_test.cpp job_system_test.cpp profiler_test.cpp
    voice_mix_test.cpp watching_test.cpp priority_test.cpp unmount_test.cpp deferred_test.cpp device_charge_test.cpp
    fetch_source_test.cpp other_unit.cpp)
set_source_files_properties(other_unit.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT TARGET test_assets OR MSVC OR CMAKE_CROSSCOMPILING)
    return()
endif()

kitloft_bare_program(test_assets_bare without_exceptions.cpp assets)
add_dependencies(test_assets test_assets_bare)
kitloft_program_test(assets.WorksWithoutExceptionsOrRtti test_assets_bare)

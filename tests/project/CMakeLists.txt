# Promises about the project as a whole: its manual, its layering, and the package that users install.

# One translation unit includes every umbrella header after the macros that other people's headers leave behind.
# Adapters include their library's headers, which do not all survive that.
set(own_modules ${KITLOFT_BUILT_MODULES})
list(REMOVE_ITEM own_modules sdl sfml raylib draw_sdl)
foreach(module IN LISTS KITLOFT_BUILT_MODULES)
    if(KITLOFT_${module}_INTERNAL)
        list(REMOVE_ITEM own_modules ${module})
    endif()
endforeach()
set(umbrellas ${own_modules})
list(TRANSFORM umbrellas REPLACE ".+" "#include <kitloft/\\0.hpp>")
list(TRANSFORM umbrellas REPLACE "/c.hpp" "/kitloft.h")
list(JOIN umbrellas "\n" umbrellas)
file(CONFIGURE OUTPUT umbrellas.inc CONTENT "#include <kitloft/fwd.hpp>\n\n${umbrellas}\n")

set(reachable "")
foreach(module IN LISTS KITLOFT_ALL_MODULES)
    kitloft_with_used_modules(used ${module} ${KITLOFT_${module}_MAY_USE})
    list(JOIN used " " used)
    string(APPEND reachable "{\"${module}\", \" ${used} \"},\n")
endforeach()
file(CONFIGURE OUTPUT reachable_modules.inc CONTENT "${reachable}")

kitloft_test(project USES ${own_modules} SOURCES
    after_other_headers.cpp code_blocks.cpp layering_test.cpp manual_test.cpp version_test.cpp)
target_compile_definitions(test_project PRIVATE PACKAGE_VERSION="${PROJECT_VERSION}")
target_include_directories(test_project PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(after_other_headers.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
function(kitloft_outside_test name script flags)
    add_test(NAME project.Package.${name}
             COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                     -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${script} -DCOMPILER=${CMAKE_CXX_COMPILER}
                     -DC_COMPILER=${CMAKE_C_COMPILER} "-DGENERATOR=${CMAKE_GENERATOR}" "-DFLAGS=${flags}" ${ARGN}
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/${script}_test.cmake)
    set_tests_properties(project.Package.${name} PROPERTIES LABELS project)
endfunction()

if(kitloft_address_sanitizer)
    set(sanitizer_link_flags $<TARGET_OBJECTS:kitloft_keep_drivers_loaded>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        # Clang leaves the sanitizer's C++ part out of a C program.
        string(APPEND sanitizer_link_flags " -fsanitize-link-c++-runtime -lstdc++")
    endif()
endif()
if(KITLOFT_INSTALL AND TARGET kitloft::ecs AND TARGET kitloft::assets)
    kitloft_outside_test(AProjectAndANewGameBuildRunAndShipFromAMovedInstall installed
        "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}"
        "-DC_FLAGS=${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}"
        "-DLINK_FLAGS=${sanitizer_link_flags}"
        -DWITH_INSPECTOR=$<TARGET_EXISTS:kitloft::inspector> -DWITH_REFLECT=$<TARGET_EXISTS:kitloft::reflect>
        -DWITH_STREAM=$<TARGET_EXISTS:kitloft::stream>
        -DWITH_C=$<TARGET_EXISTS:kitloft::c> -DWITH_GAME=$<TARGET_EXISTS:kitloft_starter>)
    if(TARGET kitloft)
        add_dependencies(test_project kitloft)
    endif()
    foreach(module IN LISTS KITLOFT_BUILT_MODULES)
        add_dependencies(test_project kitloft_${module})
    endforeach()
endif()

# This one takes nothing from the present build, so the sanitizers and other compilers have nothing to add to it.
if(KITLOFT_INSTALL AND NOT CMAKE_UNITY_BUILD)
    kitloft_outside_test(AProjectBuildsFromAGitUrlWithOurOtherLibrariesHidden fetched ""
        -DWITH_SFML=$<TARGET_EXISTS:kitloft::sfml>)
endif()

# The tests above build these. They are declared here so that the linter knows how they are compiled.
kitloft_program(outside_foundation SOURCES outside/foundation.cpp USES ecs assets)
kitloft_program(outside_with_sfml SOURCES outside/with_sfml.cpp USES ecs sfml)
kitloft_program(outside_streamed SOURCES outside/streamed.cpp USES stream)
foreach(program outside_foundation outside_streamed outside_with_sfml)
    if(TARGET ${program})
        set_target_properties(${program} PROPERTIES EXCLUDE_FROM_ALL ON)
        target_compile_definitions(${program} PRIVATE PICTURES="")
    endif()
endforeach()

# The command prints the licence, and then fails on the second file.
add_test(NAME project.Examples.TheRightOutputDoesNotExcuseAFailingExitStatus
         COMMAND ${CMAKE_COMMAND} "-DCOMMAND=${CMAKE_COMMAND};-E;cat;${PROJECT_SOURCE_DIR}/LICENSE;missing" -DPRINTS=MIT
                 -DNEVER_PRINTS= -P ${PROJECT_SOURCE_DIR}/cmake/check_program.cmake)
set_tests_properties(project.Examples.TheRightOutputDoesNotExcuseAFailingExitStatus PROPERTIES LABELS project WILL_FAIL ON)

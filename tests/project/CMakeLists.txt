# Promises about the project as a whole: its manual, its layering, and the package that users install.

# One translation unit includes every umbrella header after the macros that other people's headers leave behind.
# Adapters include their library's headers, which do not all survive that.
set(own_modules ${KITLOFT_BUILT_MODULES})
list(REMOVE_ITEM own_modules sdl sfml raylib draw_sdl)
set(umbrellas ${own_modules})
list(TRANSFORM umbrellas REPLACE ".+" "#include <kitloft/\\0.hpp>")
list(TRANSFORM umbrellas REPLACE "/c.hpp" "/kitloft.h")
list(JOIN umbrellas "\n" umbrellas)
file(CONFIGURE OUTPUT umbrellas.inc CONTENT "${umbrellas}\n")

set(reachable "")
foreach(module IN LISTS KITLOFT_ALL_MODULES)
    kitloft_with_used_modules(used ${module} ${KITLOFT_${module}_MAY_USE})
    list(JOIN used " " used)
    string(APPEND reachable "{\"${module}\", \" ${used} \"},\n")
endforeach()
file(CONFIGURE OUTPUT reachable_modules.inc CONTENT "${reachable}")

kitloft_test(project SOURCES sources_test.cpp after_other_headers.cpp USES ${own_modules})
target_include_directories(test_project PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(after_other_headers.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(KITLOFT_INSTALL AND TARGET kitloft::ecs AND TARGET kitloft::assets)
    string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
    add_test(NAME project.Package.AnOutsideProjectBuildsAndRunsFromAMovedInstall
             COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/package
                     -DCOMPILER=${CMAKE_CXX_COMPILER} "-DGENERATOR=${CMAKE_GENERATOR}"
                     "-DFLAGS=${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}"
                     -DWITH_APP=$<TARGET_EXISTS:kitloft::app> -P ${CMAKE_CURRENT_SOURCE_DIR}/use_package.cmake)
    set_tests_properties(project.Package.AnOutsideProjectBuildsAndRunsFromAMovedInstall PROPERTIES LABELS project)
    if(TARGET kitloft)
        add_dependencies(test_project kitloft)
    endif()
endif()

# The test above builds these. They are declared here so that the linter knows how they are compiled.
kitloft_program(outside_foundation SOURCES outside/foundation.cpp USES ecs assets)
kitloft_program(outside_runtime SOURCES outside/runtime.cpp USES app)
foreach(program outside_foundation outside_runtime)
    if(TARGET ${program})
        set_target_properties(${program} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endforeach()

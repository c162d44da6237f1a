# In a build against headers alone, the target kitloft_portable compiles every module and the command, and builds the
# suites that need no compiled library.

add_custom_target(kitloft_portable)
foreach(module IN LISTS KITLOFT_ALL_MODULES)
    if(NOT KITLOFT_${module}_HEADER_ONLY)
        add_dependencies(kitloft_portable kitloft_${module})
    endif()
endforeach()

kitloft_program(adapters LIBRARY SOURCES ${CMAKE_CURRENT_LIST_DIR}/adapters.cpp USES sdl)
target_link_libraries(adapters PRIVATE $<TARGET_NAME_IF_EXISTS:kitloft::sfml>)
add_dependencies(kitloft_portable adapters)

set(sources bidi.cpp line_breaks.cpp shaper.cpp unicode.cpp)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/media/text/)
kitloft_program(text_libraries LIBRARY SOURCES ${sources} USES media)
target_compile_definitions(text_libraries PRIVATE KITLOFT_HAS_FRIBIDI=1 KITLOFT_HAS_HARFBUZZ=1 KITLOFT_HAS_UNIBREAK=1)
target_include_directories(text_libraries PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(text_libraries SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/debian_headers/fribidi
                           ${PROJECT_BINARY_DIR}/debian_headers/harfbuzz)
add_dependencies(kitloft_portable text_libraries)

if(TARGET kitloft)
    get_target_property(sources kitloft SOURCES)
    add_library(command_objects OBJECT ${sources})
    kitloft_own_code(command_objects)
    foreach(property COMPILE_DEFINITIONS INCLUDE_DIRECTORIES LINK_LIBRARIES)
        get_target_property(value kitloft ${property})
        set_property(TARGET command_objects PROPERTY ${property} ${value})
    endforeach()
    add_dependencies(kitloft_portable command_objects)
endif()
if(NOT CMAKE_CROSSCOMPILING)
    return()
endif()

if(EMSCRIPTEN)
    # GoogleTest has no death tests here.
    add_compile_options("SHELL:-include ${CMAKE_CURRENT_LIST_DIR}/no_death_tests.hpp")
    file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/not_in_a_browser.txt left_out REGEX "^[^#]")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/not_in_a_browser.txt)
    list(JOIN left_out : left_out)
    set(kitloft_suite_arguments --gtest_filter=-${left_out})
endif()

set(suites assets collide core draw ecs media mesh reflect save stage)
foreach(suite IN LISTS suites)
    add_subdirectory(${suite})
endforeach()
kitloft_test(transforms SOURCES scene/transform_test.cpp USES scene)
# The C interface as it is built where the modules that it may use are missing.
get_target_property(sources kitloft_c SOURCES)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/c/)
kitloft_test(c SOURCES ${sources} c/handles_test.cpp c/loaders_test.cpp c/threads_test.cpp USES assets)
target_compile_definitions(test_c PRIVATE KITLOFT_HAS_FORMATS=0 KITLOFT_HAS_GL=0 KITLOFT_HAS_PACK=0)
set_target_properties(test_c PROPERTIES UNITY_BUILD OFF)

foreach(suite IN LISTS suites ITEMS transforms c)
    add_dependencies(kitloft_portable test_${suite})
    if(EMSCRIPTEN)
        target_link_options(test_${suite} PRIVATE -sNODERAWFS -sEXIT_RUNTIME)
    endif()
endforeach()
if(NOT EMSCRIPTEN)
    return()
endif()

# The toolchain file must suit code that has no exceptions, as HarfBuzz and some games do.
add_library(without_exceptions OBJECT ${PROJECT_SOURCE_DIR}/src/core/escape.cpp)
target_include_directories(without_exceptions PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(without_exceptions PRIVATE kitloft::core)
target_compile_options(without_exceptions PRIVATE -fno-exceptions)
add_dependencies(kitloft_portable without_exceptions)

# These draw through WebGL 2. Their tests are made now, so that they take this emulator.
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/run_in_chromium.sh)
foreach(suite draw_gl scene)
    add_subdirectory(${suite})
    set_target_properties(test_${suite} PROPERTIES SUFFIX .html)
    target_link_options(test_${suite} PRIVATE --shell-file=${CMAKE_CURRENT_LIST_DIR}/test_page.html -sSINGLE_FILE
                        -sEXIT_RUNTIME)
    add_dependencies(kitloft_portable test_${suite})
endforeach()

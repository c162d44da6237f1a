set(KITLOFT_GOOGLETEST_SOURCE "" CACHE PATH "GoogleTest's source, for a target system that has no build of it")
if(KITLOFT_GOOGLETEST_SOURCE)
    set(INSTALL_GTEST OFF)
    add_subdirectory(${KITLOFT_GOOGLETEST_SOURCE} googletest EXCLUDE_FROM_ALL)
else()
    find_package(GTest QUIET)
endif()
if(NOT TARGET GTest::gmock_main)
    message(STATUS "Leaving out the tests: they need GoogleTest with GoogleMock")
    return()
endif()
include(GoogleTest)

set(KITLOFT_TEST_FLAGS "" CACHE STRING "Compiler flags for test sources only; -O0 builds them three times as fast")

# kitloft_test(name SOURCES files... USES modules... [NEEDS libraries...])
# Defines the program test_NAME. `./dev test NAME` builds it and runs the tests labelled NAME.
# Its sources may include "support/..." and a module's private headers, and read files under KITLOFT_SOURCE_DIR.
function(kitloft_test name)
    set(target test_${name})
    kitloft_program(${target} ${ARGN})
    if(NOT TARGET ${target})
        return()
    endif()
    target_link_libraries(${target} PRIVATE GTest::gmock_main GTest::gmock)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE KITLOFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_compile_options(${target} PRIVATE ${KITLOFT_TEST_FLAGS})
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_PREFIX ${name}.
                         PROPERTIES LABELS ${name})
endfunction()

kitloft_add_subdirectories()

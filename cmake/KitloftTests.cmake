# How tests are declared: GoogleTest suites, and programs whose exit status and output are checked.

include(GoogleTest)

set(KITLOFT_GOOGLETEST_SOURCE "" CACHE PATH "GoogleTest's source, for a target system that has no build of it")
if(KITLOFT_BUILD_TESTS AND KITLOFT_GOOGLETEST_SOURCE)
    set(INSTALL_GTEST OFF)
    set(gtest_disable_pthreads ${EMSCRIPTEN} CACHE BOOL "")
    add_subdirectory(${KITLOFT_GOOGLETEST_SOURCE} googletest EXCLUDE_FROM_ALL)
elseif(KITLOFT_BUILD_TESTS)
    find_package(GTest QUIET)
endif()

set(KITLOFT_TEST_FLAGS "" CACHE STRING
    "Compiler flags for tests, examples and benchmarks, but not the libraries; -O0 builds them three times as fast")
option(KITLOFT_WHOLE_SUITES "Run each suite in one process, since a sanitized one is slow to start" OFF)

# kitloft_test(name SOURCES files... USES modules... [NEEDS libraries...] [DISPLAY])
# Defines the program test_NAME. `./dev test NAME` builds it and runs the tests labelled NAME.
# Its sources may include "support/..." and a module's private headers, and read files under KITLOFT_SOURCE_DIR.
# With DISPLAY, the whole program is one test, NAME.all, whose cases share an X display.
function(kitloft_test name)
    cmake_parse_arguments(arg DISPLAY "" "" ${ARGN})
    set(target test_${name})
    kitloft_program(${target} ${arg_UNPARSED_ARGUMENTS})
    if(NOT TARGET ${target})
        return()
    endif()
    target_link_libraries(${target} PRIVATE GTest::gmock_main GTest::gmock)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE KITLOFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    if(arg_DISPLAY)
        kitloft_program_test(${name}.all ${target} DISPLAY)
    elseif(CMAKE_CROSSCOMPILING)
        # wine and node are slow to start.
        kitloft_program_test(${name}.all ${target} PRINTS "PASSED  . [1-9]" ARGUMENTS --gtest_brief=1 ${kitloft_suite_arguments})
    elseif(KITLOFT_WHOLE_SUITES)
        kitloft_program_test(${name}.all ${target} PRINTS "PASSED  . [1-9]")
        # The suite chooses its own drivers, as it does when each test has a process.
        set_tests_properties(${name}.all PROPERTIES ENVIRONMENT "")
    else()
        gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_PREFIX ${name}.
                             PROPERTIES LABELS ${name} TIMEOUT 300)
    endif()
endfunction()

# kitloft_program_test(name target [PRINTS pattern] [NEVER_PRINTS pattern] [DISPLAY] [IN folder] [ARGUMENTS words...])
# Makes a test of a program, which must exit with 0 and print a match of the pattern. Its label is the name's first word.
# With DISPLAY it gets an X display of its own; otherwise SDL draws off screen. OpenAL plays to no device.
function(kitloft_program_test name target)
    cmake_parse_arguments(PARSE_ARGV 2 arg DISPLAY "PRINTS;NEVER_PRINTS;IN" ARGUMENTS)
    if(NOT TARGET ${target} OR NOT KITLOFT_BUILD_TESTS)
        return()
    endif()
    get_property(emulator TARGET ${target} PROPERTY CROSSCOMPILING_EMULATOR)
    set(command ${emulator} $<TARGET_FILE:${target}> ${arg_ARGUMENTS})
    set(environment ALSOFT_DRIVERS=null)
    if(arg_DISPLAY)
        find_program(KITLOFT_XVFB_RUN xvfb-run)
        if(NOT KITLOFT_XVFB_RUN)
            kitloft_leave_out("the test ${name}" xvfb-run)
            return()
        endif()
        # Tests that start together look for a free display from different numbers.
        get_property(earlier GLOBAL PROPERTY KITLOFT_DISPLAY_TESTS)
        set_property(GLOBAL APPEND PROPERTY KITLOFT_DISPLAY_TESTS ${name})
        list(LENGTH earlier count)
        math(EXPR display "200 + 10 * ${count}")
        # Without -noreset, the server refuses clients for a moment whenever its last one leaves.
        list(PREPEND command ${KITLOFT_XVFB_RUN} -n ${display} -a -s "-screen 0 1024x768x24 -noreset")
    elseif(NOT WIN32 AND NOT APPLE)
        list(APPEND environment SDL_VIDEODRIVER=offscreen)
    endif()
    if(NOT arg_IN)
        set(arg_IN ${CMAKE_CURRENT_BINARY_DIR})
    endif()
    # CTest's own PASS_REGULAR_EXPRESSION ignores the exit status.
    add_test(NAME ${name} WORKING_DIRECTORY ${arg_IN}
             COMMAND ${CMAKE_COMMAND} "-DCOMMAND=${command}" "-DPRINTS=${arg_PRINTS}" "-DNEVER_PRINTS=${arg_NEVER_PRINTS}"
                     -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_program.cmake)
    string(REGEX MATCH "^[^.]+" label ${name})
    set_tests_properties(${name} PROPERTIES LABELS ${label} ENVIRONMENT "${environment}" TIMEOUT 300)
endfunction()

# Defines a program that links a module and the core beneath it, built again as a game without exceptions or RTTI would.
function(kitloft_bare_program name source module)
    set(bare -O0 -fno-exceptions -fno-rtti)
    foreach(part core ${module})
        if(NOT TARGET bare_${part})
            get_target_property(sources kitloft_${part} SOURCES)
            list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/${part}/)
            kitloft_program(bare_${part} LIBRARY SOURCES ${sources} NEEDS threads)
            target_include_directories(bare_${part} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
            target_compile_options(bare_${part} PRIVATE ${bare})
            # The linter has read these files already. A precompiled header would cost more than it saves.
            set_target_properties(bare_${part} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                  EXPORT_COMPILE_COMMANDS OFF DISABLE_PRECOMPILE_HEADERS ON)
        endif()
    endforeach()
    kitloft_program(${name} SOURCES ${source})
    target_compile_options(${name} PRIVATE ${bare})
    target_link_libraries(${name} PRIVATE bare_${module} bare_core)
endfunction()

# Makes a test of an example: run from its own folder, with any further arguments, it must print a match of the pattern.
function(kitloft_check_output target pattern)
    kitloft_program_test(examples.${target} ${target} PRINTS "${pattern}" IN ${CMAKE_CURRENT_SOURCE_DIR} ARGUMENTS ${ARGN})
endfunction()

# Makes raylib or SFML 3 mix in real time for no device, which they do where they can open no sound library.
function(kitloft_hide_sound_libraries test)
    if(TEST ${test})
        set(folder ${PROJECT_BINARY_DIR}/no_sound)
        foreach(library libasound.so libasound.so.2 libpulse.so libpulse.so.0)
            file(WRITE ${folder}/${library} "")
        endforeach()
        set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT LD_LIBRARY_PATH=${folder})
    endif()
endfunction()

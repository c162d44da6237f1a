include_guard()

# kitloft_display_test(name target [arguments...])
# Makes one test of a program that needs an X display, which it is given for itself. OpenAL plays to no device.
function(kitloft_display_test name target)
    if(NOT TARGET ${target} OR NOT KITLOFT_BUILD_TESTS)
        return()
    endif()
    find_program(KITLOFT_XVFB_RUN xvfb-run)
    if(NOT KITLOFT_XVFB_RUN)
        message(STATUS "Leaving out the test ${name}: it needs xvfb-run")
        return()
    endif()
    # Tests that start together look for a free display from different numbers.
    get_property(earlier GLOBAL PROPERTY KITLOFT_DISPLAY_TESTS)
    set_property(GLOBAL APPEND PROPERTY KITLOFT_DISPLAY_TESTS ${name})
    list(LENGTH earlier count)
    math(EXPR display "200 + 10 * ${count}")
    # Without -noreset, the server refuses clients for a moment whenever its last one leaves.
    add_test(NAME ${name} COMMAND ${KITLOFT_XVFB_RUN} -n ${display} -a -s "-screen 0 1024x768x24 -noreset"
                                  $<TARGET_FILE:${target}> ${ARGN})
    string(REGEX MATCH "^[^.]+" label ${name})
    set_tests_properties(${name} PROPERTIES LABELS ${label} ENVIRONMENT ALSOFT_DRIVERS=null TIMEOUT 300)
    # Mesa's own memory looks like a leak once it has been unloaded.
    if(CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize=address")
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests/gl/keep_drivers_loaded.cpp)
    endif()
endfunction()

# kitloft_display_suite(name SOURCES files... USES modules...)
# As kitloft_test, but the whole program is one test, so that its cases share one display.
function(kitloft_display_suite name)
    set(target test_${name})
    kitloft_program(${target} ${ARGN})
    if(TARGET ${target})
        target_link_libraries(${target} PRIVATE GTest::gmock_main GTest::gmock)
        target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
        target_compile_definitions(${target} PRIVATE KITLOFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
        target_compile_options(${target} PRIVATE ${KITLOFT_TEST_FLAGS})
        kitloft_display_test(${name}.all ${target})
    endif()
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

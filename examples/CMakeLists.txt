# Makes a test of an example: run from its own folder, with any further arguments, it must print a match of the pattern.
function(kitloft_check_output target pattern)
    if(TARGET ${target} AND KITLOFT_BUILD_TESTS)
        add_test(NAME examples.${target} COMMAND ${target} ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
        set_tests_properties(examples.${target} PROPERTIES
                             ENVIRONMENT SDL_VIDEODRIVER=offscreen
                             PASS_REGULAR_EXPRESSION "${pattern}" FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
    endif()
endfunction()

kitloft_add_subdirectories()

if(NOT TARGET GTest::gmock_main)
    kitloft_leave_out("every test" "GoogleTest with GoogleMock")
    return()
endif()

if(KITLOFT_HEADERS_ONLY)
    include(portability/runnable_suites.cmake)
    return()
endif()

kitloft_add_subdirectories()

# A suite can also go missing by a mistake in its own CMakeLists.txt.
if(KITLOFT_REQUIRE_ALL AND KITLOFT_BUILD_EXAMPLES AND NOT KITLOFT_MODULES)
    get_directory_property(suites SUBDIRECTORIES)
    list(TRANSFORM suites REPLACE ".*/" "")
    foreach(suite IN LISTS suites)
        if(NOT TARGET test_${suite} AND NOT suite IN_LIST KITLOFT_MAY_LACK)
            message(SEND_ERROR "tests/${suite} did not define the target test_${suite}.")
        endif()
    endforeach()
endif()

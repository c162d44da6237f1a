# What a build leaves out for want of a library or a tool. CI makes each an error, so that no suite vanishes unseen.

option(KITLOFT_REQUIRE_ALL "Stop if anything is left out for want of a library or tool that KITLOFT_MAY_LACK does not name" OFF)
set(KITLOFT_MAY_LACK "" CACHE STRING "Libraries and tools that may be missing in spite of KITLOFT_REQUIRE_ALL")

# Reports that `what` is not built. `missing` names modules, libraries and tools, with commas between.
function(kitloft_leave_out what missing)
    kitloft_explain_missing_libraries(why "${missing}")
    set(report "Leaving out ${what}: it needs ${missing}.${why}")
    string(REPLACE ", " ";" unexcused "${missing}")
    # A module that is missing was either reported in its turn or not among KITLOFT_MODULES.
    if(unexcused MATCHES "kitloft::")
        set(unexcused "")
    endif()
    list(REMOVE_ITEM unexcused "" ${KITLOFT_MAY_LACK})
    if(KITLOFT_REQUIRE_ALL AND unexcused)
        message(SEND_ERROR "${report} Install that, or turn KITLOFT_REQUIRE_ALL off.")
    else()
        message(STATUS "${report}")
        if(KITLOFT_EXPORT)
            # An export shows no status lines, unless it turns out to lack its game.
            file(APPEND "${CMAKE_BINARY_DIR}/kitloft-export/left-out.txt" "${report}\n")
        endif()
    endif()
endfunction()

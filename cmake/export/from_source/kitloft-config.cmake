# What find_package(kitloft) finds in an export for another system: it builds Kitloft's sources along with the game.

if(NOT COMMAND kitloft_add_modules)
    add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/../../.." "${CMAKE_BINARY_DIR}/kitloft" EXCLUDE_FROM_ALL)
endif()
foreach(kitloft_module IN LISTS kitloft_FIND_COMPONENTS)
    if(TARGET kitloft::${kitloft_module})
        set(kitloft_${kitloft_module}_FOUND TRUE)
    elseif(kitloft_FIND_REQUIRED_${kitloft_module} AND NOT kitloft_NOT_FOUND_MESSAGE)
        kitloft_explain_missing(kitloft_why kitloft::${kitloft_module})
        set(kitloft_FOUND FALSE)
        set(kitloft_NOT_FOUND_MESSAGE "kitloft::${kitloft_module} cannot be built for ${CMAKE_SYSTEM_NAME}.${kitloft_why}")
    endif()
endforeach()

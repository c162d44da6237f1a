if(EMSCRIPTEN)
    # Threads need headers from the web server that most hosts do not send.
    kitloft_found_library(threads)
else()
    kitloft_find_by_package(threads)
endif()

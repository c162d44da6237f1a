if(EMSCRIPTEN)
    # Emscripten has its own, over Web Audio.
    kitloft_found_library(openal -lopenal)
    return()
endif()
# Homebrew keeps it out of the way of Apple's.
kitloft_find_by_package(openal PATHS /opt/homebrew/opt/openal-soft /usr/local/opt/openal-soft)
kitloft_find_by_pkg_config(openal)

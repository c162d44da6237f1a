# SFML's graphics and audio, of version 2.5 or later: the project's own copy if it has one.

set(imported TRUE)
if(TARGET sfml-graphics)
    get_target_property(imported sfml-graphics IMPORTED)
endif()
if(imported AND NOT TARGET sfml-audio AND NOT (TARGET SFML::Graphics AND TARGET SFML::Audio))
    # SFML 3 stops at components in lower case. SFML 2 only declines those in upper case, and so tells its version.
    find_package(SFML QUIET CONFIG COMPONENTS Graphics Audio)
    if(TARGET sfml-audio)
        find_package(SFML QUIET CONFIG COMPONENTS graphics audio)
    endif()
endif()

# A source tree of either version has the first names, and so has an installed SFML 2.
if(TARGET sfml-graphics AND TARGET sfml-audio)
    add_library(kitloft_lib::sfml INTERFACE IMPORTED)
    target_link_libraries(kitloft_lib::sfml INTERFACE sfml-graphics sfml-audio)
elseif(TARGET SFML::Graphics AND TARGET SFML::Audio)
    add_library(kitloft_lib::sfml INTERFACE IMPORTED)
    target_link_libraries(kitloft_lib::sfml INTERFACE SFML::Graphics SFML::Audio)
endif()

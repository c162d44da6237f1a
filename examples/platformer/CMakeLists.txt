# The tests play it optimised, as `./dev demo` builds it.
set(kitloft_program_flags "")

# The game is a library so that its tests can play it.
kitloft_program(platformer_game LIBRARY SOURCES actors.cpp autopilot.cpp quick_save.cpp rules.cpp screens.cpp
                touch_buttons.cpp USES app pack save)
if(TARGET platformer_game)
    target_include_directories(platformer_game INTERFACE ..)

    kitloft_program(platformer SOURCES main.cpp USES app)
    target_link_libraries(platformer PRIVATE platformer_game)
    if(TARGET kitloft::inspector AND NOT KITLOFT_EXPORT)
        target_link_libraries(platformer PRIVATE kitloft::inspector)
    endif()
    # For two files, a precompiled header would only delay the demo.
    set_target_properties(platformer platformer_game PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
    kitloft_add_assets(platformer assets NAME platformer-assets NO_INSTALL)
    kitloft_describe_game(platformer TITLE "Kit Aloft" ICON icon.png)
endif()

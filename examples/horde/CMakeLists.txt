# The tests play it optimised, with all of its 20,000 enemies.
set(kitloft_program_flags "")

# The game is a library so that its tests can play it.
kitloft_program(horde_game LIBRARY USES app effects pack save SOURCES
    game.cpp
    rules/components.cpp rules/enemies.cpp rules/hero.cpp rules/night.cpp rules/weapons.cpp
    screens/abbey_screen.cpp screens/overlays.cpp screens/play.cpp screens/title.cpp)
if(NOT TARGET horde_game)
    return()
endif()
target_include_directories(horde_game INTERFACE ..)

kitloft_program(horde SOURCES main.cpp USES app)
target_link_libraries(horde PRIVATE horde_game)
if(TARGET kitloft::inspector AND NOT KITLOFT_EXPORT)
    target_link_libraries(horde PRIVATE kitloft::inspector)
endif()
kitloft_add_assets(horde assets NAME horde-assets NO_INSTALL)
kitloft_describe_game(horde TITLE "Lanternfall" ICON icon.png)

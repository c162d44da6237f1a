# The game is a library so that its tests can play it.
kitloft_program(platformer_game LIBRARY SOURCES actors.cpp autopilot.cpp rules.cpp screens.cpp USES app)
if(TARGET platformer_game)
    target_include_directories(platformer_game INTERFACE ..)
    target_compile_definitions(platformer_game PUBLIC PLATFORMER_ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/assets")

    kitloft_program(platformer SOURCES main.cpp USES app)
    target_link_libraries(platformer PRIVATE platformer_game)
endif()

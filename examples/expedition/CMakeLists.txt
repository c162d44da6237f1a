# The game is a library so that its tests can play it, and so is the generator.
kitloft_program(expedition_game LIBRARY SOURCES actors.cpp hud.cpp play.cpp rules.cpp USES app pack stream)
if(NOT TARGET expedition_game)
    return()
endif()
target_include_directories(expedition_game INTERFACE ..)

set(EXPEDITION_GENERATOR "" CACHE FILEPATH "An expedition_generator that runs on this system, for cross-compiling")
if(EXPEDITION_GENERATOR)
    set(generator "${EXPEDITION_GENERATOR}")
elseif(CMAKE_CROSSCOMPILING)
    kitloft_leave_out(expedition "EXPEDITION_GENERATOR")
    return()
else()
    set(generator expedition_generator)
    add_subdirectory(generator)
endif()

# The maps get a copy of their tilesets, since Tiled and `kitloft check` look for those beside them.
set(island "${CMAKE_CURRENT_BINARY_DIR}/island")
file(GLOB tiles CONFIGURE_DEPENDS assets/tiles/*)
file(MAKE_DIRECTORY "${island}")
add_custom_command(OUTPUT "${island}/island.world"
                   COMMAND ${generator} "${island}"
                   DEPENDS ${generator} COMMENT "Generating the expedition's island" VERBATIM)
add_custom_command(OUTPUT "${island}/tiles/terrain.tsx"
                   COMMAND ${CMAKE_COMMAND} -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/assets/tiles" "${island}/tiles"
                   COMMAND ${CMAKE_COMMAND} -E touch "${island}/tiles/terrain.tsx"
                   DEPENDS ${tiles} VERBATIM)
add_custom_target(expedition_island DEPENDS "${island}/island.world" "${island}/tiles/terrain.tsx")

kitloft_program(expedition SOURCES main.cpp USES app)
target_link_libraries(expedition PRIVATE expedition_game)
add_dependencies(expedition expedition_island)
if(TARGET kitloft::inspector AND NOT KITLOFT_EXPORT)
    target_link_libraries(expedition PRIVATE kitloft::inspector)
endif()
kitloft_add_assets(expedition "${island}" NAME expedition-island NO_INSTALL)
kitloft_add_assets(expedition assets NAME expedition-assets NO_INSTALL)
kitloft_describe_game(expedition TITLE "Expedition")

# A game links kitloft::sdl. These name their SDL, so that both kinds are built wherever both are installed.
kitloft_program(example_sdl_trees SOURCES trees.cpp USES stage NEEDS sdl2_family sdl2_image)
kitloft_program(example_sdl3_textures SOURCES textures.cpp USES assets NEEDS sdl3_family)
if(TARGET kitloft_lib::sdl)
    get_target_property(sdl_version kitloft_lib::sdl KITLOFT_SDL_VERSION)
    if(sdl_version EQUAL 2)
        kitloft_program(example_sdl_scene SOURCES scene.cpp USES draw_sdl scene formats)
    endif()
endif()

foreach(example example_sdl_trees example_sdl3_textures)
    if(TARGET ${example})
        target_compile_definitions(${example} PRIVATE ASSETS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/assets")
    endif()
endforeach()
if(TARGET example_sdl_scene)
    target_compile_definitions(example_sdl_scene PRIVATE
                               ASSETS_FOLDER="${PROJECT_SOURCE_DIR}/examples/platformer/assets")
endif()

kitloft_check_output(example_sdl_trees
    "tree.png: miss.tree.png: hit.tree.png: hit.tree.png: hit.tree.png: hit.player.png: miss.*now shows player_hurt.png" 40)
kitloft_check_output(example_sdl3_textures "Drew 5 trees from 1 texture" 3)
kitloft_check_output(example_sdl_scene "Drew [1-9][0-9]+ quads" 3)

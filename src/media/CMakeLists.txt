kitloft_module(media SOURCES
    audio.cpp builtin_font.cpp image.cpp map_geometry.cpp map_world.cpp properties.cpp sprite_sheet.cpp text_layout.cpp
    tile_grid.cpp tile_map.cpp)
include(model/sources.cmake)
include(translation/sources.cmake)

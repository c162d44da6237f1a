kitloft_module(media SOURCES
    audio.cpp builtin_font.cpp image.cpp map_geometry.cpp map_world.cpp properties.cpp sprite_sheet.cpp tile_grid.cpp
    tile_map.cpp
    OPTIONAL fribidi harfbuzz unibreak FOR "some of the text layout")
include(text/sources.cmake)
include(model/sources.cmake)
include(translation/sources.cmake)

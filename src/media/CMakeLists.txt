set(optional harfbuzz unibreak)
set(unused "")
if(EMSCRIPTEN)
    # The web cannot link it dynamically, as its licence asks.
    set(unused fribidi)
else()
    list(PREPEND optional fribidi)
endif()

kitloft_module(media SOURCES
    audio.cpp builtin_font.cpp image.cpp map_geometry.cpp map_world.cpp properties.cpp sprite_sheet.cpp tile_grid.cpp
    tile_map.cpp
    OPTIONAL ${optional} FOR "some of the text layout"
    UNUSED ${unused})
include(text/sources.cmake)
include(model/sources.cmake)
include(translation/sources.cmake)

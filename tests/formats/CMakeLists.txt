if(NOT WIN32 AND NOT APPLE)
    set(font_finder fontconfig)
endif()
kitloft_test(formats USES formats NEEDS ${font_finder} freetype harfbuzz jpeg json pugixml spng stb tinygltf webp zlib SOURCES
    bmfont_channels_test.cpp bmfont_test.cpp bmp_test.cpp export_advice_test.cpp font_test.cpp image_test.cpp
    image_wrapping_test.cpp own_loaders_test.cpp png_filters_test.cpp po_test.cpp system_fonts_test.cpp
    webp_test.cpp)

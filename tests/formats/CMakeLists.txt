if(NOT WIN32 AND NOT APPLE)
    set(font_finder fontconfig)
endif()
kitloft_test(formats USES formats NEEDS ${font_finder} freetype harfbuzz jpeg json pugixml spng stb tinygltf webp zlib SOURCES
    bmfont_channels_test.cpp bmfont_test.cpp bmp_test.cpp export_advice_test.cpp font_test.cpp image_test.cpp
    image_wrapping_test.cpp own_loaders_test.cpp png_filters_test.cpp po_test.cpp system_fonts_test.cpp
    webp_test.cpp)

if(TARGET test_formats)
    find_file(KITLOFT_DEJAVU_SANS DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu)
    find_file(KITLOFT_LOHIT_DEVANAGARI Lohit-Devanagari.ttf PATHS /usr/share/fonts/truetype/lohit-devanagari)
    kitloft_find_missing(missing NEEDS fribidi)
    if(KITLOFT_DEJAVU_SANS AND KITLOFT_LOHIT_DEVANAGARI AND NOT missing)
        target_sources(test_formats PRIVATE shaping_test.cpp)
        target_compile_definitions(test_formats PRIVATE KITLOFT_DEJAVU_SANS="${KITLOFT_DEJAVU_SANS}"
                                   KITLOFT_LOHIT_DEVANAGARI="${KITLOFT_LOHIT_DEVANAGARI}")
    else()
        kitloft_leave_out("the tests of shaping" "fribidi, DejaVu Sans, Lohit Devanagari")
    endif()
endif()

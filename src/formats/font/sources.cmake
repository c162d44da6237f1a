target_sources(kitloft_formats PRIVATE
    font/bitmap_face.cpp font/bmfont.cpp font/bmfont_binary.cpp font/bmfont_text.cpp font/font_page.cpp font/loaders.cpp
    font/open_font.cpp)

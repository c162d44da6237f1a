target_sources(kitloft_formats PRIVATE
    font/loaders.cpp font/open_font.cpp font/pair_kerning.cpp)

target_sources(kitloft_media PRIVATE
    text/ascii_layout.cpp text/bidi.cpp text/carets.cpp text/clusters.cpp text/font_chain.cpp text/graphemes.cpp
    text/layout.cpp text/line_breaks.cpp text/lines.cpp text/markup.cpp text/shaper.cpp text/unicode.cpp)

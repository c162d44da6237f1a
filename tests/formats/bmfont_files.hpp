#pragma once

#include <string>

#include "formats/files.hpp"

namespace kitloft::test::bitmap_fonts {

inline constexpr Color clear{0, 0, 0, 0};
inline constexpr Color red{255, 0, 0};
inline constexpr Color blue{0, 0, 255};

/// "A" is red and blue, on the first page. "V" is one blue pixel, on the second.
inline const std::string text_font = R"(info face="Two Words" size=-8 charset="" unicode=1 padding=0,0,0,0 outline=0
common lineHeight=10 base=7 scaleW=4 scaleH=2 pages=2 packed=0 alphaChnl=0 redChnl=0 greenChnl=0 blueChnl=0
page id=0 file="first page.png"
page id=1 file="second.png"
chars count=3
char id=32   x=0 y=0 width=0 height=0 xoffset=0  yoffset=0 xadvance=3 page=0 chnl=15
char id=65   x=1 y=1 width=2 height=1 xoffset=-1 yoffset=2 xadvance=5 page=0 chnl=15
char id=86   x=0 y=0 width=1 height=1 xoffset=1  yoffset=9 xadvance=4 page=1 chnl=15
kernings count=1
kerning first=65 second=86 amount=-2
)";

struct BmFont : testing::Test, Files {
    BmFont() {
        write("fonts/first page.png", png_of({4, 2, {clear, clear, clear, clear, clear, red, blue, clear}}));
        write("fonts/second.png", png_of({2, 1, {blue, clear}}));
    }

    Font font(const std::string& file, const FontSettings& settings = {}, const std::string& name = "a.fnt") {
        const Handle<Font> loaded = load<Font>("fonts/" + name, file, {.settings = settings});
        return loaded.ready() ? *loaded : Font{};
    }

    std::string refusal(const std::string& file) { return error<Font>("fonts/a.fnt", file).message; }

    static Image picture_of(const Font& font, char32_t letter) { return font.bitmap(font.glyph(letter)).image; }
};

}  // namespace kitloft::test::bitmap_fonts

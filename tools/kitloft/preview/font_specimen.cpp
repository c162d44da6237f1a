#include "preview/font_specimen.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <kitloft/media/text_layout.hpp>

namespace kitloft::tool {

std::string specimen_for(const Font& font) {
    static constexpr std::array other_scripts{"Καλημέρα κόσμε", "Здравствуй мир", "שָׁלוֹם עוֹלָם",  "السَّلَامُ عَلَيْكُمْ",
                                              "नमस्ते दुनिया",     "வணக்கம் உலகம்",     "สวัสดีชาวโลก", "こんにちは、世界。",
                                              "你好，世界。",   "안녕하세요 세계"};
    std::string lines;
    for (const std::string_view line : other_scripts) {
        const auto is_missing = [](const PlacedGlyph& placed) { return placed.glyph == 0; };
        if (std::ranges::none_of(layout_text(font, line).glyphs, is_missing)) lines.append("\n").append(line);
    }
    if (font.glyph('A') == 0 && !lines.empty()) return lines.substr(1);
    return "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n0123456789 .,:;!?'\"()[]+-*/=%&@\n"
           "AVATAR Wave To Yonder" +
           lines;
}

}  // namespace kitloft::tool

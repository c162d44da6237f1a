#include "media/text/line_breaks.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "media/text/unicode.hpp"

#if KITLOFT_HAS_UNIBREAK
#include <linebreak.h>
#endif

namespace kitloft::detail {
namespace {

void break_after_spaces_and_hyphens(std::span<const std::uint32_t> paragraph, std::span<char> breaks) {
    bool in_word = false;
    for (std::size_t at = 0; at < paragraph.size(); ++at) {
        const char32_t code_point = paragraph[at];
        const bool gap = code_point == ' ' || code_point == '\t' || code_point == zero_width_space;
        // A hyphen that starts a word is a minus sign.
        breaks[at] = static_cast<char>(gap || (code_point == '-' && in_word));
        in_word = !gap && (in_word || !(is_invisible(code_point) || is_blank(code_point)));
    }
}

#if KITLOFT_HAS_UNIBREAK

/// Returns a character of the class that this one is to have, whichever version of libunibreak reads it.
utf32_t breaks_as(char32_t code_point) noexcept {
    constexpr utf32_t an_ideograph = 0x4E00;
    constexpr utf32_t a_nonstarter = 0x3005;
    // Version 1.1 knows few emoji, and aborts on a flag or U+FFFF. Lines never break inside a grapheme anyway.
    static constexpr auto like_ideographs =
        std::to_array<CodeRange>({{0xFFFC, 0xFFFC}, {0xFFFF, 0xFFFF}, {0x1F000, 0x1FAFF}});
    // By the strict rules of Japanese, no line starts with a small kana or the long vowel mark.
    static constexpr auto small_kana = std::to_array<CodeRange>({{0x31F0, 0x31FF}, {0xFF67, 0xFF70}});
    constexpr std::u32string_view common_small_kana = U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶー";
    if (code_point < common_small_kana.front()) return code_point;
    if (is_in(like_ideographs, code_point)) return an_ideograph;
    const bool is_small = is_in(small_kana, code_point) || std::ranges::binary_search(common_small_kana, code_point);
    return is_small ? a_nonstarter : code_point;
}

void break_by_unicode(std::span<const std::uint32_t> paragraph, const TextLanguage& language, std::span<char> breaks) {
    [[maybe_unused]] static const bool ready = (init_linebreak(), true);
    std::vector<utf32_t> text(paragraph.size());
    std::ranges::transform(paragraph, text.begin(), breaks_as);
    set_linebreaks_utf32(text.data(), text.size(), std::string{language.tag()}.c_str(), breaks.data());
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool allowed = breaks[at] == LINEBREAK_ALLOWBREAK || breaks[at] == LINEBREAK_MUSTBREAK;
        // No hyphen would be drawn there.
        breaks[at] = static_cast<char>(allowed && text[at] != soft_hyphen);
    }
}

#endif

}  // namespace

void find_line_breaks(std::span<const std::uint32_t> paragraph, [[maybe_unused]] const TextLanguage& language,
                      std::vector<char>& breaks) {
    breaks.resize(paragraph.size());
#if KITLOFT_HAS_UNIBREAK
    if (std::ranges::any_of(paragraph, [](char32_t code) { return code >= 0x80 && code != object_replacement; })) {
        break_by_unicode(paragraph, language, breaks);
        return;
    }
#endif
    break_after_spaces_and_hyphens(paragraph, breaks);
}

}  // namespace kitloft::detail

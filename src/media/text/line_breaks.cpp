#include "media/text/line_breaks.hpp"

#include <algorithm>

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

void break_by_unicode(std::span<const std::uint32_t> paragraph, const TextLanguage& language, std::span<char> breaks) {
    [[maybe_unused]] static const bool ready = (init_linebreak(), true);
    // An icon breaks as an ideograph does, so that punctuation stays with it.
    constexpr utf32_t an_ideograph = 0x4E00;
    std::vector<utf32_t> text(paragraph.begin(), paragraph.end());
    std::ranges::replace(text, utf32_t{object_replacement}, an_ideograph);
    set_linebreaks_utf32(text.data(), text.size(), language.tag().data(), breaks.data());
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

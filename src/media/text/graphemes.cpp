#include "media/text/graphemes.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <kitloft/media/text_carets.hpp>

#include "core/utf8.hpp"
#include "media/text/unicode.hpp"

namespace kitloft {
namespace detail {
namespace {

/// Those that extend a grapheme without being marks: the non-joiner, halfwidth voicing, skin tones and tags.
constexpr auto other_extenders =
    std::to_array<CodeRange>({{0x200C, 0x200C}, {0xFF9E, 0xFF9F}, {0x1F3FB, 0x1F3FF}, {0xE0020, 0xE007F}});
constexpr auto prepended = std::to_array<CodeRange>(
    {{0x600, 0x605}, {0x6DD, 0x6DD}, {0x70F, 0x70F}, {0x890, 0x891}, {0x8E2, 0x8E2}, {0xD4E, 0xD4E}});
/// Of the scripts in which a virama makes one grapheme of two consonants.
constexpr std::u32string_view viramas = U"\u094D\u09CD\u0ACD\u0B4D\u0C4D\u0D4D";
constexpr auto consonants = std::to_array<CodeRange>({{0x915, 0x939},
                                                      {0x958, 0x95F},
                                                      {0x978, 0x97F},
                                                      {0x995, 0x9B9},
                                                      {0x9DC, 0x9DF},
                                                      {0x9F0, 0x9F1},
                                                      {0xA95, 0xAB9},
                                                      {0xB15, 0xB39},
                                                      {0xB5C, 0xB5F},
                                                      {0xB71, 0xB71},
                                                      {0xC15, 0xC39},
                                                      {0xC58, 0xC5A},
                                                      {0xD15, 0xD3A}});
/// The blocks that hold emoji. Their other symbols differ only after a zero-width joiner.
constexpr auto pictographs = std::to_array<CodeRange>({{0xA9, 0xA9},
                                                       {0xAE, 0xAE},
                                                       {0x203C, 0x203C},
                                                       {0x2049, 0x2049},
                                                       {0x2122, 0x2122},
                                                       {0x2139, 0x2139},
                                                       {0x2194, 0x21AA},
                                                       {0x231A, 0x23FF},
                                                       {0x25AA, 0x27BF},
                                                       {0x2B05, 0x2B55},
                                                       {0x1F000, 0x1FAFF}});

struct GraphemeRange {
    std::size_t begin;
    std::size_t end;
};

GraphemeRange grapheme_holding(std::string_view text, std::size_t offset) noexcept {
    const auto code_at = [&](std::size_t at) { return decode_utf8(text.substr(at)).code_point; };
    std::size_t begin = character_start(text, offset);
    while (begin > 0) {
        const std::size_t before = character_start(text, begin - 1);
        if (GraphemeScanner::always_breaks(code_at(before), code_at(begin))) break;
        begin = before;
    }
    GraphemeScanner scanner;
    for (std::size_t at = begin; at < text.size();) {
        const Utf8Character character = decode_utf8(text.substr(at));
        if (scanner.starts_grapheme(character.code_point)) {
            if (at > offset) return {begin, at};
            begin = at;
        }
        at += character.bytes;
    }
    return {begin, text.size()};
}

}  // namespace

GraphemeScanner::Kind GraphemeScanner::hangul_kind_of(char32_t code_point) noexcept {
    const auto within = [&](char32_t first, char32_t last) { return code_point >= first && code_point <= last; };
    if (within(0xAC00, 0xD7A3)) return (code_point - 0xAC00) % 28 == 0 ? Kind::hangul_lv : Kind::hangul_lvt;
    if (within(0x1100, 0x115F) || within(0xA960, 0xA97C)) return Kind::hangul_l;
    if (within(0x1160, 0x11A7) || within(0xD7B0, 0xD7C6)) return Kind::hangul_v;
    return within(0x11A8, 0x11FF) || within(0xD7CB, 0xD7FB) ? Kind::hangul_t : Kind::other;
}

GraphemeScanner::Kind GraphemeScanner::kind_of(char32_t code_point) noexcept {
    if (code_point >= ' ' && code_point <= '~') return Kind::other;
    if (code_point == '\r') return Kind::carriage_return;
    if (code_point == '\n') return Kind::line_feed;
    if (code_point == 0x200D) return Kind::joiner;
    if (viramas.find(code_point) != std::u32string_view::npos) return Kind::virama;
    const MarkKind mark = mark_kind(code_point);
    if (mark == MarkKind::nonspacing || is_in(other_extenders, code_point)) return Kind::extend;
    // Thai's and Lao's vowel AM.
    if (mark == MarkKind::spacing || code_point == 0xE33 || code_point == 0xEB3) return Kind::spacing_mark;
    if (const Kind hangul = hangul_kind_of(code_point); hangul != Kind::other) return hangul;
    if (code_point == '\t' || is_invisible(code_point)) return Kind::control;
    if (is_in(prepended, code_point)) return Kind::prepend;
    if (is_in(consonants, code_point)) return Kind::consonant;
    if (code_point >= 0x1F1E6 && code_point <= 0x1F1FF) return Kind::flag_letter;
    return is_in(pictographs, code_point) ? Kind::pictograph : Kind::other;
}

bool GraphemeScanner::extends(Kind kind) noexcept {
    return kind == Kind::extend || kind == Kind::joiner || kind == Kind::virama;
}

bool GraphemeScanner::joins(Kind next) const noexcept {
    using enum Kind;
    const auto stands_alone = [](Kind kind) { return kind == carriage_return || kind == line_feed || kind == control; };
    if (stands_alone(last_) || stands_alone(next)) return last_ == carriage_return && next == line_feed;
    if (extends(next) || next == spacing_mark || last_ == prepend) return true;
    switch (next) {
        case consonant:
            return base_ == consonant && after_virama_;
        case pictograph:
            return base_ == pictograph && last_ == joiner;
        case flag_letter:
            return half_a_flag_;
        case hangul_l:
        case hangul_lv:
        case hangul_lvt:
            return last_ == hangul_l;
        case hangul_v:
            return last_ == hangul_l || last_ == hangul_v || last_ == hangul_lv;
        case hangul_t:
            return last_ == hangul_v || last_ == hangul_t || last_ == hangul_lv || last_ == hangul_lvt;
        default:
            return false;
    }
}

bool GraphemeScanner::starts_grapheme(char32_t code_point) noexcept {
    const Kind next = kind_of(code_point);
    const bool starts = !joins(next);
    half_a_flag_ = next == Kind::flag_letter && !half_a_flag_;
    after_virama_ = next == Kind::virama || (after_virama_ && extends(next) && code_point != 0x200C);
    if (!extends(next)) base_ = next;
    last_ = next;
    return starts;
}

bool GraphemeScanner::always_breaks(char32_t before, char32_t after) noexcept {
    const Kind next = kind_of(after);
    // The past that is most likely to join them.
    GraphemeScanner scanner;
    scanner.last_ = kind_of(before);
    scanner.base_ = next;
    scanner.after_virama_ = extends(scanner.last_);
    scanner.half_a_flag_ = scanner.last_ == Kind::flag_letter;
    return !scanner.joins(next);
}

}  // namespace detail

std::size_t next_grapheme(std::string_view text, std::size_t offset) noexcept {
    return offset < text.size() ? detail::grapheme_holding(text, offset).end : text.size();
}

std::size_t previous_grapheme(std::string_view text, std::size_t offset) noexcept {
    offset = std::min(offset, text.size());
    return offset > 0 ? detail::grapheme_holding(text, offset - 1).begin : 0;
}

}  // namespace kitloft

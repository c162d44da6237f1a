#pragma once

// What layout needs to know of a character. The large tables are HarfBuzz's: without it, no character has a script, and
// only the accents of Latin, Greek, Cyrillic and kana are marks.

#include <array>
#include <cstdint>
#include <span>

namespace kitloft::detail {

struct CodeRange {
    char32_t first;
    char32_t last;
};

/// The ranges must be in order.
[[nodiscard]] constexpr bool is_in(std::span<const CodeRange> ranges, char32_t code_point) noexcept {
    for (const CodeRange& range : ranges) {
        if (code_point <= range.last) return code_point >= range.first;
    }
    return false;
}

inline constexpr char32_t soft_hyphen = 0xAD;
inline constexpr char32_t zero_width_space = 0x200B;
inline constexpr char32_t object_replacement = 0xFFFC;

/// Whether it is in one of the blocks that Unicode keeps for right-to-left scripts.
[[nodiscard]] inline bool is_of_right_to_left_script(char32_t code_point) noexcept {
    static constexpr auto blocks = std::to_array<CodeRange>(
        {{0x590, 0x8FF}, {0xFB1D, 0xFDFF}, {0xFE70, 0xFEFC}, {0x10800, 0x10FFF}, {0x1E800, 0x1EFFF}});
    return is_in(blocks, code_point);
}

/// Controls other than the tab, and Unicode's default ignorable code points.
[[nodiscard]] bool is_invisible(char32_t code_point) noexcept;
/// The tab, and spaces of every width.
[[nodiscard]] bool is_blank(char32_t code_point) noexcept;

enum class MarkKind { none, nonspacing, spacing };
[[nodiscard]] MarkKind mark_kind(char32_t code_point) noexcept;

/// The one character that a letter and a mark make, or 0.
[[nodiscard]] char32_t composed(char32_t letter, char32_t mark) noexcept;

/// An ISO 15924 tag, or `any_script` for digits, punctuation and marks, which take their neighbours'.
using ScriptTag = std::uint32_t;
inline constexpr ScriptTag any_script = 0;
[[nodiscard]] ScriptTag script_of(char32_t code_point) noexcept;

/// Whether the script is cursive or hangs from a headline, so that a gap between its letters would show.
[[nodiscard]] bool letters_connect(ScriptTag script) noexcept;

}  // namespace kitloft::detail

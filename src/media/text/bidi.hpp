#pragma once

// The Unicode bidirectional algorithm (UAX #9), by FriBidi. Without it, all text runs from left to right.

#include <cstdint>
#include <span>
#include <vector>

#include <kitloft/media/text_layout.hpp>

namespace kitloft::detail {

/// An embedding level. Odd ones run from right to left.
using BidiLevel = std::int8_t;

[[nodiscard]] constexpr bool runs_leftwards(BidiLevel level) noexcept {
    return level % 2 != 0;
}

/// Sets the level of each character of a paragraph, and returns the paragraph's own.
BidiLevel find_bidi_levels(std::span<const std::uint32_t> paragraph, BaseDirection direction,
                           std::vector<BidiLevel>& levels);

/// The character that shows this one in right-to-left text, such as ")" for "(".
[[nodiscard]] char32_t mirrored_character(char32_t code_point) noexcept;

}  // namespace kitloft::detail

#pragma once

// Regular expressions for the patterns of a Tiled world. `std::regex` recurses for each character and backtracks
// without bound, so a pattern from a file could overflow the stack or hang.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <kitloft/core/result.hpp>

namespace kitloft::detail {

/// A set of characters, as inclusive ranges.
struct CharacterSet {
    std::vector<std::pair<char32_t, char32_t>> ranges{};
    bool negated = false;
};

struct RegexInstruction {
    enum class Op : std::uint8_t { set, split, jump, save, start, end, word_boundary, no_word_boundary, match };

    Op op = Op::match;
    int first = 0;   ///< A set's index, a slot, or how far to jump; a split tries this jump first.
    int second = 0;  ///< A split's other jump.
};

/// The syntax is PCRE's, as in Tiled, without lookaround, backreferences, possessive repeats or Unicode properties.
struct Regex {
    std::vector<RegexInstruction> program{};
    std::vector<CharacterSet> sets{};
    int captures = 0;
    bool ignore_case = false;  ///< Of ASCII letters.

    /// The error's message is only the cause, as "a bracket is not closed".
    [[nodiscard]] static Result<Regex> compile(std::string_view pattern);

    /// Returns the first two captures of the leftmost match anywhere in `text`. It takes at most the program's size
    /// times the text's, and subtracts what it takes from `steps_left`. It gives up once that is negative.
    [[nodiscard]] std::optional<std::array<std::string_view, 2>> search(std::string_view text,
                                                                        std::int64_t& steps_left) const;
};

}  // namespace kitloft::detail

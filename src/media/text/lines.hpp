#pragma once

// The second half of layout: clusters are broken into lines, ordered by direction, and aligned.

#include <cstddef>
#include <vector>

#include <kitloft/media/text_layout.hpp>

#include "media/text/clusters.hpp"

namespace kitloft::detail {

struct TextLine {
    std::size_t paragraph = 0;
    std::size_t first_cluster = 0;
    std::size_t end_cluster = 0;
    float width = 0;  ///< Without the spaces at its end, which hang outside it.
    float start = 0;  ///< The x at which it starts, in its paragraph's direction.
    float end = 0;    ///< The x at which it ends, after those spaces.
};

/// Sets each cluster's place, and returns the lines: at least one for each paragraph.
[[nodiscard]] std::vector<TextLine> set_lines(ClusteredText& text, const TextFormat& format);

/// How much of the room that a line leaves goes to its left.
[[nodiscard]] constexpr float share_left_of_line(TextAlign align, bool right_to_left) noexcept {
    switch (align) {
        case TextAlign::center:
            return 0.5F;
        case TextAlign::right:
            return 1;
        case TextAlign::justify:
        case TextAlign::start:
            return right_to_left ? 1 : 0;
        case TextAlign::end:
            return right_to_left ? 0 : 1;
        default:
            return 0;
    }
}

}  // namespace kitloft::detail

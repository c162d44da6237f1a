#pragma once

// The fast path for scores and damage numbers: one pass, and no memory but the glyphs'. It gives what `set_lines` does.

#include <string_view>

#include <kitloft/media/text_layout.hpp>

namespace kitloft::detail {

/// Whether the text is left-to-right ASCII, all from one font that needs no shaping.
[[nodiscard]] bool suits_ascii_layout(const Font& font, std::string_view text, const TextFormat& format);

/// `out` must be empty, and the text must not be.
void layout_ascii(const Font& font, std::string_view text, const TextFormat& format, TextLayout& out);

}  // namespace kitloft::detail

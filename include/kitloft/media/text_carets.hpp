#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/core/rect.hpp>
#include <kitloft/media/font.hpp>
#include <kitloft/media/text_layout.hpp>

namespace kitloft {

/// Returns the first grapheme boundary after `offset` in UTF-8 text, or the text's size. A grapheme is what a reader
/// takes for one character: a letter with its marks, a syllable, an emoji sequence, a flag or CRLF (Unicode's UAX #29).
/// Any offset may be given. Takes time in the grapheme's length, or in that of a row of flags.
[[nodiscard]] std::size_t next_grapheme(std::string_view text, std::size_t offset) noexcept;

/// Returns the last grapheme boundary before `offset`, or 0.
[[nodiscard]] std::size_t previous_grapheme(std::string_view text, std::size_t offset) noexcept;

/// Where the caret and the selection go in a text, as `layout_text` places it with the same arguments. Positions are
/// from the text's top left corner, and offsets in bytes. It refers to none of its arguments: make a new one when the
/// text changes. Making one costs about as much as a layout.
class TextCarets {
public:
    /// For empty text in the built-in font.
    TextCarets() : TextCarets(Font{}, {}) {}
    TextCarets(const Font& font, std::string_view text, const TextFormat& format = {},
               std::span<const StyledSpan> spans = {});

    /// Returns the caret before the grapheme or icon that holds `offset`, or at the text's end: a rectangle with no
    /// width, as high as a line. Where a line wraps, it is on the later line. Where the direction changes, it is beside
    /// the text that runs with the paragraph, so each place on a line belongs to one offset.
    [[nodiscard]] Rect caret(std::size_t offset) const noexcept;

    /// Returns the offset whose caret is nearest to the point, on the nearest line.
    [[nodiscard]] std::size_t offset_at(glm::vec2 point) const noexcept;

    /// Returns the rectangles that cover the text between two offsets, given in either order. They run from top to
    /// bottom and left to right; a line that mixes directions may have several.
    [[nodiscard]] std::vector<Rect> selection(std::size_t from, std::size_t to) const;

private:
    /// A grapheme, an icon, or the end of a paragraph.
    struct Stop {
        std::size_t offset;
        std::size_t line;
        float caret;
        float left;
        float right;
    };

    [[nodiscard]] std::size_t stop_at(std::size_t offset) const noexcept;

    std::vector<Stop> stops_;  // By offset.
    float line_height_ = 0;
    float line_pitch_ = 0;
};

}  // namespace kitloft

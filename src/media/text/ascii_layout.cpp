#include "media/text/ascii_layout.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "media/text/font_access.hpp"
#include "media/text/lines.hpp"

namespace kitloft::detail {
namespace {

/// Where a line ends, and where the next one starts.
struct AsciiLine {
    std::size_t end_glyph = 0;
    float width = 0;
    std::size_t next_offset = 0;  // Past the text's end after the last line.
    bool wrapped = false;
};

/// Appends the glyphs of one line, starting at x = 0.
class AsciiLineSetter {
public:
    AsciiLineSetter(const Font& font, const TextFormat& format, std::vector<PlacedGlyph>& glyphs)
        : font_(font), format_(format), glyphs_(glyphs), first_glyph_(glyphs.size()) {}

    AsciiLine set(std::string_view text, std::size_t offset) {
        while (offset < text.size() && text[offset] != '\n') {
            const auto code_point = static_cast<char32_t>(text[offset]);
            if (!add(code_point, offset)) {
                const AsciiLine line = last_break_.value_or(ending_at(offset, true));
                glyphs_.resize(line.end_glyph);
                return line;
            }
            ++offset;
            const bool gap = code_point == ' ' || code_point == '\t';
            // A hyphen that starts a word is a minus sign.
            const bool joins = code_point == '-' && word_length_ > 1;
            if (gap) word_length_ = 0;
            if ((gap || joins) && glyphs_.size() > first_glyph_) last_break_ = ending_at(offset, true);
        }
        return ending_at(offset + 1, false);
    }

private:
    [[nodiscard]] AsciiLine ending_at(std::size_t next_offset, bool wrapped) const {
        return {glyphs_.size(), width_, next_offset, wrapped};
    }

    /// False if the character does not fit. The first glyph of a line always does.
    bool add(char32_t code_point, std::size_t offset) {
        if ((code_point < ' ' && code_point != '\t') || code_point == 0x7F) return true;
        const bool blank = code_point == ' ' || code_point == '\t';
        const GlyphId glyph = font_.glyph(blank ? U' ' : code_point);
        const float advance = font_.advance(glyph);
        if (previous_) pen_ += format_.letter_spacing + (format_.kerning ? font_.kerning(*previous_, glyph) : 0);
        previous_ = glyph;

        if (!blank) {
            const bool too_wide = format_.wrap_width > 0 && pen_ + advance > format_.wrap_width;
            if (too_wide && glyphs_.size() > first_glyph_) return false;
            if (too_wide) pen_ = 0;  // An indent that leaves no room is dropped.
            glyphs_.push_back({glyph, pen_, 0, offset});
            width_ = pen_ + advance;
            ++word_length_;
        }
        const float tab = 4 * advance;
        pen_ = code_point == '\t' && tab > 0 ? (std::floor(pen_ / tab) + 1) * tab : pen_ + advance;
        return true;
    }

    const Font& font_;
    const TextFormat& format_;
    std::vector<PlacedGlyph>& glyphs_;
    std::size_t first_glyph_;
    std::size_t word_length_ = 0;
    float pen_ = 0;
    float width_ = 0;
    std::optional<GlyphId> previous_;
    std::optional<AsciiLine> last_break_;
};

/// Shares `slack` among the gaps between the words of a line, in whole pixels.
void justify_ascii(std::string_view text, std::span<PlacedGlyph> line, float slack) {
    const auto follows_space = [&](const PlacedGlyph& glyph) { return text[glyph.offset - 1] == ' '; };
    const std::span rest = line.subspan(1);
    const auto gaps = static_cast<float>(std::ranges::count_if(rest, follows_space));
    float passed = 0;
    for (PlacedGlyph& glyph : rest) {
        if (follows_space(glyph)) ++passed;
        if (passed > 0) glyph.x += std::floor(slack * passed / gaps);
    }
}

}  // namespace

bool suits_ascii_layout(const Font& font, std::string_view text, const TextFormat& format) {
    const std::span<const Font> fonts = FontAccess::chain(font);
    if (format.direction == BaseDirection::right_to_left || FontAccess::shaper(fonts[0]) != nullptr) return false;
    unsigned bits = 0;
    for (const char byte : text) bits |= static_cast<unsigned char>(byte);
    if (bits >= 0x80) return false;
    return fonts.size() == 1 || std::ranges::all_of(text, [&](char byte) {
               return byte == '\n' || fonts[0].glyph(static_cast<char32_t>(std::max(byte, ' '))) != 0;
           });
}

void layout_ascii(const Font& font, std::string_view text, const TextFormat& format, TextLayout& out) {
    const FontMetrics& metrics = font.metrics();
    const float share = share_left_of_line(format.align, false);
    for (std::size_t offset = 0; offset <= text.size(); ++out.lines) {
        const std::size_t first = out.glyphs.size();
        AsciiLine line = AsciiLineSetter{font, format, out.glyphs}.set(text, offset);
        offset = line.next_offset;

        const std::span glyphs = std::span{out.glyphs}.subspan(first);
        if (format.align == TextAlign::justify && line.wrapped) {
            const float last_x = glyphs.back().x;
            justify_ascii(text, glyphs, format.wrap_width - line.width);
            line.width += glyphs.back().x - last_x;
        }
        const float top = static_cast<float>(out.lines) * metrics.line_height * format.line_spacing;
        for (PlacedGlyph& glyph : glyphs) {
            // Lines move by whole pixels, so that centring does not blur them.
            glyph.x -= std::floor(line.width * share);
            glyph.y = top + metrics.ascent;
        }
        out.size = {std::max(out.size.x, line.width), top + metrics.line_height};
    }
    if (share == 0) return;
    const float box = format.wrap_width > 0 ? format.wrap_width : out.size.x;
    for (PlacedGlyph& glyph : out.glyphs) glyph.x += std::floor(box * share);
}

}  // namespace kitloft::detail

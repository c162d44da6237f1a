#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <kitloft/media/font.hpp>

namespace kitloft::detail {

/// Characters of one font, script and direction.
struct ShapingRun {
    std::span<const std::uint32_t> paragraph;  ///< What lies around the run decides how its ends join.
    std::span<const std::uint32_t> graphemes;  ///< For each character, the index at which its grapheme starts.
    std::size_t begin = 0;
    std::size_t end = 0;
    std::uint32_t script = 0;  ///< An ISO 15924 tag, or 0.
    std::string_view language{};
    bool leftwards = false;
    bool kerning = true;
    bool optional_ligatures = true;
};

/// Distances are in font units, with y upwards.
struct ShapedGlyph {
    GlyphId glyph;
    std::uint32_t cluster;  ///< The index of its cluster's first character.
    std::int32_t advance;
    std::int32_t own_advance;  ///< Before kerning. 0 for a mark.
    std::int32_t x_offset;
    std::int32_t y_offset;
    bool invisible;
};

/// Shapes text by the tables of an OpenType font. Several threads may use one at once.
class TextShaper {
public:
    /// `file` must outlive the result. Null without HarfBuzz, or unless it finds that many glyphs in the face, as for a
    /// format that only FreeType reads.
    [[nodiscard]] static std::unique_ptr<const TextShaper> open(std::span<const std::byte> file, int face,
                                                                std::size_t glyph_count, float size);

    TextShaper() = default;
    TextShaper(const TextShaper&) = delete;
    TextShaper& operator=(const TextShaper&) = delete;
    virtual ~TextShaper() = default;

    /// Replaces `glyphs` with the run's, from left to right.
    virtual void shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const = 0;
    /// In pixels.
    [[nodiscard]] virtual float kerning(GlyphId left, GlyphId right) const = 0;
    [[nodiscard]] virtual float pixels(std::int64_t units) const noexcept = 0;
};

}  // namespace kitloft::detail

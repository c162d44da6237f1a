#pragma once

// The first half of layout: from bytes to measured clusters, in reading order and not yet on lines.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <kitloft/media/text_layout.hpp>

#include "media/text/bidi.hpp"

namespace kitloft::detail {

/// What is placed as a whole: a grapheme, several in a ligature, or an icon.
struct TextCluster {
    enum class Kind : std::uint8_t { glyphs, icon, blank, invisible };

    std::size_t begin = 0;  ///< In bytes.
    std::size_t end = 0;
    std::size_t first = 0;  ///< Indexes `ClusteredText::glyphs`, or for an icon the spans.
    std::size_t glyph_count = 0;
    char32_t character = 0;  ///< Its first.
    float advance = 0;
    float gap = 0;  ///< Kerning and letter spacing, between it and the visible cluster that is read before it.
    Kind kind = Kind::glyphs;
    BidiLevel level = 0;
    bool may_end_line = false;

    // Set by `set_lines`.
    float x = 0;      ///< Of its left edge.
    float right = 0;  ///< Where the next cluster to the right starts.

    [[nodiscard]] bool has_ink() const noexcept { return kind == Kind::glyphs || kind == Kind::icon; }
};

struct ClusterGlyph {
    GlyphId glyph = 0;
    glm::vec2 offset{0, 0};  ///< From its cluster's left edge, on the baseline.
};

struct TextParagraph {
    std::size_t first_cluster = 0;
    std::size_t end_cluster = 0;
    std::size_t end_offset = 0;  ///< Where its newline starts, or the text ends.
    BidiLevel level = 0;
    bool right_to_left = false;  ///< For alignment. Without FriBidi, its level is 0 all the same.
};

struct ClusteredText {
    std::vector<TextParagraph> paragraphs;  ///< At least one.
    std::vector<TextCluster> clusters;
    std::vector<ClusterGlyph> glyphs;
};

[[nodiscard]] ClusteredText cluster_text(const Font& font, std::string_view text, const TextFormat& format,
                                         std::span<const StyledSpan> spans);

[[nodiscard]] glm::vec2 icon_size(const StyledSpan& span, const FontMetrics& font);

}  // namespace kitloft::detail

#pragma once

#include <cstddef>

#include <glm/vec2.hpp>

#include <kitloft/media/image.hpp>

#include "formats/font/bmfont.hpp"

namespace kitloft::detail {

/// Turns the pixels of a bitmap font's page into those of glyphs. It keeps a copy of the part that they cover, since a
/// `Font` may outlive the page's asset, and be read while that reloads.
class FontPage {
public:
    /// The glyphs lie from `from` up to `to`, inside the picture.
    FontPage(const BmFont& font, const Image& picture, glm::ivec2 from, glm::ivec2 to);

    /// Straight alpha; white, unless the glyph has colours or an outline of its own.
    [[nodiscard]] Image cut_out(const BmChar& glyph) const;

    /// Draws a glyph of a distance field. The result's pixel (0, 0) has its corner at `corner` in the glyph's
    /// rectangle, and is `1 / scale` of the page's pixels wide.
    [[nodiscard]] Image trace(const BmChar& glyph, glm::vec2 corner, glm::ivec2 size, float scale, bool smooth) const;

    /// Whether every pixel is wholly in or out of its glyph, as in a pixel font.
    [[nodiscard]] bool has_hard_edges() const;

    [[nodiscard]] std::size_t size_bytes() const noexcept { return pixels_.bytes().size(); }

private:
    using Channel = std::uint8_t Color::*;

    /// Where a glyph's pixels are. With no `shape`, they are drawn as they stand.
    struct Channels {
        Channel shape = nullptr;
        Channel fill = nullptr;    ///< If set, `shape` includes a black outline, and this is what lies inside that.
        bool both_in_one = false;  ///< The lower half of the levels of `shape` is the outline, and the upper the fill.
    };

    [[nodiscard]] Channels find_channels(const BmFont& font, const Image& picture) const;
    [[nodiscard]] Channels channels_of(const BmChar& glyph) const;
    /// From 0 outside the glyph to 1 inside it, with its edge at a half.
    [[nodiscard]] float distance_at(const BmChar& glyph, glm::vec2 point) const;

    Image pixels_;
    glm::ivec2 corner_;
    Channels channels_;
    bool packed_;
    bool packs_outline_;
    DistanceField field_;
    float distance_range_;
};

}  // namespace kitloft::detail

#include "draw/flat_text.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <glm/common.hpp>
#include <glm/vec4.hpp>

namespace kitloft::detail::inline drawing {
namespace {

/// Calls `visit` for each pixel that the boxes share, with its index in `box` and in `area`.
template <class Visit>
void for_each_shared_pixel(const PixelBox& box, const PixelBox& area, Visit visit) {
    const glm::ivec2 from = glm::max(box.corner, area.corner);
    const glm::ivec2 to = glm::min(box.corner + box.size, area.corner + area.size);
    for (int y = from.y; y < to.y; ++y) {
        const std::size_t in = static_cast<std::size_t>(y - box.corner.y) * box.size.x;
        const std::size_t out = static_cast<std::size_t>(y - area.corner.y) * area.size.x;
        for (int x = from.x; x < to.x; ++x) visit(in + (x - box.corner.x), out + (x - area.corner.x));
    }
}

/// For each pixel of `area`, the share of it that no glyph covers.
std::vector<float> uncovered_shares(std::span<const GlyphInk> glyphs, const PixelBox& area) {
    std::vector<float> shares(static_cast<std::size_t>(area.size.x) * area.size.y, 1.F);
    for (const GlyphInk& glyph : glyphs) {
        for_each_shared_pixel(glyph.box, area, [&](std::size_t in, std::size_t out) {
            shares[out] *= static_cast<float>(255 - glyph.coverage[in]) / 255;
        });
    }
    return shares;
}

/// For each pixel of `area`, the glyphs drawn one over another: premultiplied, from 0 to 1. Empty if all are white.
std::vector<glm::vec4> own_colors(std::span<const GlyphInk> glyphs, const PixelBox& area) {
    const auto is_white = [](const GlyphInk& glyph) { return glyph.colors.empty() && glyph.tint == Color{}; };
    if (std::ranges::all_of(glyphs, is_white)) return {};
    std::vector<glm::vec4> colors(static_cast<std::size_t>(area.size.x) * area.size.y, glm::vec4{0});
    for (const GlyphInk& glyph : glyphs) {
        for_each_shared_pixel(glyph.box, area, [&](std::size_t in, std::size_t out) {
            const Color own = glyph.colors.empty() ? glyph.tint : glyph.colors[in] * glyph.tint;
            const float share = static_cast<float>(glyph.coverage[in]) / 255;
            colors[out] = glm::mix(colors[out], glm::vec4{own.r, own.g, own.b, 255} / 255.F, share);
        });
    }
    return colors;
}

/// For each pixel of rows that are `width` long, the least of the shares within `radius` of it.
std::vector<float> least_within(std::vector<float> shares, std::ptrdiff_t width, int radius) {
    std::vector<float> least = shares;
    const auto count = std::ssize(shares);
    int spread = 0;  // How far along its row each of `shares` has looked.
    for (int rows = radius; rows >= 0; --rows) {
        for (; (spread + 1) * (spread + 1) + rows * rows <= radius * (radius + 1); ++spread) {
            for (float* row = shares.data(); row != shares.data() + count; row += width) {
                float before = 1;
                for (std::ptrdiff_t x = 0; x < width; ++x) {
                    const float around = std::min(before, x + 1 < width ? row[x + 1] : 1.F);
                    before = std::exchange(row[x], std::min(row[x], around));
                }
            }
        }
        for (std::ptrdiff_t above = 0, below = rows * width; below < count; ++above, ++below) {
            least[above] = std::min(least[above], shares[below]);
            least[below] = std::min(least[below], shares[above]);
        }
    }
    return least;
}

/// The colour times its alpha, and that alpha, all from 0 to 255.
glm::vec4 weighted(Color color) noexcept {
    return glm::vec4{color.r, color.g, color.b, 255} * (static_cast<float>(color.a) / 255);
}

}  // namespace

Image flatten_text(std::span<const GlyphInk> glyphs, const TextLayers& layers, const PixelBox& area) {
    const int reach = 2 * layers.unit;
    const PixelBox around{area.corner - reach, area.size + 2 * reach};
    const std::vector<float> uncovered = uncovered_shares(glyphs, around);
    const std::vector<glm::vec4> colors = own_colors(glyphs, area);
    const std::ptrdiff_t row = around.size.x;
    const std::vector<float> past_wide_outline =
        layers.outline.a != 0 && layers.unit > 1 ? least_within(uncovered, row, layers.unit) : std::vector<float>{};
    const auto uncovered_by_outline = [&](const float* at) {
        if (layers.outline.a == 0) return 1.F;
        if (layers.unit > 1) return past_wide_outline[at - uncovered.data()];
        // The fill moved to each of its eight neighbours, as when opaque text is drawn in layers.
        return at[-row - 1] * at[-row] * at[-row + 1] * at[-1] * at[1] * at[row - 1] * at[row] * at[row + 1];
    };
    const std::ptrdiff_t to_shadow = -layers.shadow_offset() * (row + 1);
    const glm::vec4 fill = weighted(layers.fill);
    const glm::vec4 outline = weighted(layers.outline);
    const glm::vec4 shadow = weighted(layers.shadow);

    Image image = Image::filled(area.size.x, area.size.y, {0, 0, 0, 0});
    for (int y = 0; y < area.size.y; ++y) {
        const float* at = uncovered.data() + (y + reach) * row + reach;
        for (int x = 0; x < area.size.x; ++x, ++at) {
            const float past_outline = uncovered_by_outline(at);
            if (*at * past_outline * at[to_shadow] == 1) continue;
            const glm::vec4 behind = outline * (1 - past_outline) + shadow * (past_outline * (1 - at[to_shadow]));
            const glm::vec4 ink =
                colors.empty() ? glm::vec4{1 - *at} : colors[static_cast<std::size_t>(y) * area.size.x + x];
            const glm::vec4 sum = fill * ink + behind * *at;
            if (sum.w < 0.5F) continue;
            const auto byte = [](float level) { return static_cast<std::uint8_t>(std::lround(level)); };
            const float undo = 255 / sum.w;
            image.at(x, y) = {byte(sum.x * undo), byte(sum.y * undo), byte(sum.z * undo), byte(sum.w)};
        }
    }
    return image;
}

GlyphBitmap border_of(const GlyphBitmap& glyph, int radius) {
    if (glyph.image.pixels.empty()) return {};
    std::vector<std::uint8_t> coverage(glyph.image.pixels.size());
    std::ranges::transform(glyph.image.pixels, coverage.begin(), &Color::a);
    const GlyphInk ink{{{radius, radius}, {glyph.image.width, glyph.image.height}}, coverage};
    const glm::ivec2 size = ink.box.size + 2 * radius;
    const std::vector<float> uncovered = least_within(uncovered_shares({&ink, 1}, {{0, 0}, size}), size.x, radius);
    Image image = Image::filled(size.x, size.y, Color{});
    for (std::size_t at = 0; at < uncovered.size(); ++at) {
        image.pixels[at].a = static_cast<std::uint8_t>(std::lround((1 - uncovered[at]) * 255));
    }
    return {std::move(image), glyph.left - radius, glyph.top - radius};
}

}  // namespace kitloft::detail::inline drawing

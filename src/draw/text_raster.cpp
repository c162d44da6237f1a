#include "draw/text_raster.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "draw/glyph_cache.hpp"

namespace kitloft::detail::inline drawing {
namespace {

/// Larger or smaller text is scaled from these sizes, which bound a glyph's memory and an outline's time.
constexpr float smallest_raster_em = 4;
constexpr float largest_raster_em = 512;
constexpr float largest_raster_scale = 16;
/// Filtering is hard to see above this size, and each bitmap is costly.
constexpr float largest_aligned_em = 128;

/// The size of a step, when each doubling of the scale has that many. A zoom then meets the same few scales.
float scale_step(float scale, int steps) noexcept {
    return std::ldexp(1.F, std::ilogb(scale)) / static_cast<float>(steps);
}

/// Whether the transform neither rotates, mirrors nor stretches.
bool only_scales(const Affine& transform) noexcept {
    const float slack = transform.x_axis.x / 512;
    return std::abs(transform.x_axis.y) + std::abs(transform.y_axis.x) <= slack / 64 &&
           std::abs(transform.x_axis.x - transform.y_axis.y) <= slack;
}

}  // namespace

TextRaster scalable_raster(const Affine& transform, float font_size) noexcept {
    const TextRaster own{.transform = transform, .filter = Filter::linear, .shifts = true};
    const float shown = std::max(glm::length(transform.x_axis), glm::length(transform.y_axis));
    if (!(font_size >= 1) || !std::isfinite(font_size) || !std::isnormal(shown)) return own;
    const float wanted = std::clamp(shown, std::min(1.F, smallest_raster_em / font_size),
                                    std::clamp(largest_raster_em / font_size, 1.F, largest_raster_scale));
    const float fine = std::round(wanted / scale_step(wanted, 64)) * scale_step(wanted, 64);
    if (fine == 1) return own;

    if (wanted == shown && only_scales(transform) && shown * font_size <= largest_aligned_em) {
        // One pixel of a bitmap on one of the target. A glyph is within 0.8% of its size, and its pen is exact.
        return {
            Affine::move(glm::floor(transform.translation + 0.5F)), Filter::linear, shown, fine, text_unit(fine), true};
    }
    const float coarse = std::ceil(fine / scale_step(fine, 8)) * scale_step(fine, 8);
    return {transform * Affine::scale(glm::vec2{1 / coarse}), Filter::linear, coarse, coarse, text_unit(coarse), true};
}

}  // namespace kitloft::detail::inline drawing

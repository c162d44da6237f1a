#include "draw/text_batcher.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <utility>

#include <glm/common.hpp>

namespace kitloft::detail::inline drawing {
namespace {

/// Flattened text is cut into tiles, so that only its visible part is made. With its border, one is 256 pixels a side.
constexpr int text_tile_side = 254;
/// The grid starts this far above and left of the text, so that a short label is a single tile.
constexpr int text_tile_start = -16;
/// How far flattened text reaches from a glyph: its outline and shadow, and a clear pixel for filtering to fade into.
constexpr int flat_reach_before = 2;
constexpr int flat_reach_after = 3;

bool shows_through(const TextStyle& style) noexcept {
    if (style.outline.a == 0 && style.shadow.a == 0) return false;
    return style.color.a < 255 || (style.outline.a > 0 && style.outline.a < 255) || style.blend != Blend::alpha;
}

Rect grown_by(const Rect& area, float before, float after) noexcept {
    return {area.x - before, area.y - before, area.width + before + after, area.height + before + after};
}

Rect rect_of(const PixelBox& box) noexcept {
    const glm::vec2 corner{box.corner};
    const glm::vec2 size{box.size};
    return {corner.x, corner.y, size.x, size.y};
}

PixelBox box_of(const Rect& area) noexcept {
    return {glm::ivec2{area.x, area.y}, glm::ivec2{area.width, area.height}};
}

PixelBox tile_box(glm::ivec2 tile) noexcept {
    return {tile * text_tile_side + text_tile_start, glm::ivec2{text_tile_side}};
}

glm::ivec2 tile_at(glm::ivec2 pixel) noexcept {
    return glm::ivec2{glm::floor(glm::dvec2{pixel - text_tile_start} / static_cast<double>(text_tile_side))};
}

}  // namespace

struct TextBatcher::Job {
    const Font& font;
    CachedFont& cached;
    const Affine& transform;
    const Bounds& visible;
    BatchStyle style;  ///< Its tint is for flattened text.
    TextLayers layers;
    bool flattened;

    [[nodiscard]] bool sees(const Rect& area) const noexcept {
        return Bounds::around(transform * corners_of(area)).overlaps(visible);
    }

    /// Whether anything drawn for a bitmap there is visible.
    [[nodiscard]] bool sees_glyph(const Rect& area) const noexcept {
        if (area.empty()) return false;
        if (flattened) return sees(grown_by(area, flat_reach_before, flat_reach_after));
        const float outline = layers.outline.a != 0 ? 1 : 0;
        return sees(grown_by(area, outline, outline + (layers.shadow.a != 0 ? 1.F : 0.F)));
    }
};

std::span<const TextQuad> TextBatcher::quads(const TextRun& run, std::string_view text, const Bounds& visible) {
    quads_.clear();
    const TextStyle& style = run.style;
    const std::uint8_t alpha = std::max({style.color.a, style.outline.a, style.shadow.a});
    if (alpha == 0 || run.font.state() == AssetState::loading) return {};

    const Font* given = run.font.get_or_fallback();
    const Font& font = given != nullptr ? *given : built_in_font_;
    const Filter filter = style.filter.value_or(font.metrics().pixel_art ? Filter::nearest : Filter::linear);
    Job job{font,
            cache_.font(run.font),
            run.transform,
            visible,
            {{255, 255, 255, alpha}, filter, style.blend},
            {style.color, style.outline, style.shadow},
            shows_through(style)};
    layout_text(font, text, style.format, layout_);
    find_seen_glyphs(job);

    if (job.flattened) {
        // The alpha that the layers share goes in the tint, so that a fade draws the same tiles all the way.
        for (Color* layer : {&job.layers.fill, &job.layers.outline, &job.layers.shadow}) {
            layer->a = static_cast<std::uint8_t>((layer->a * 255 + alpha / 2) / alpha);
        }
        add_flattened(job);
        return quads_;
    }
    add_layer(job, glm::vec2{static_cast<float>(job.layers.shadow_offset())}, style.shadow, Ink::silhouette);
    for (int around = 0; around < 9 && style.outline.a != 0; ++around) {
        if (around != 4)
            add_layer(job, glm::vec2{glm::ivec2{around % 3, around / 3} - 1}, style.outline, Ink::silhouette);
    }
    add_layer(job, {0, 0}, style.color, Ink::own_colors);
    return quads_;
}

void TextBatcher::find_seen_glyphs(const Job& job) {
    seen_.clear();
    const bool one_layer = job.layers.outline.a == 0 && job.layers.shadow.a == 0;
    for (const PlacedGlyph& placed : layout_.glyphs) {
        Glyph& glyph = cache_.glyph(job.cached, job.font, placed.glyph);
        // Bitmaps are drawn for a pen on a whole pixel; anywhere else they would blur.
        const glm::vec2 pen = glm::floor(glm::vec2{placed.x, placed.y} + 0.5F);
        const auto area = [&] {
            return Rect{pen.x + glyph.bounds.x, pen.y + glyph.bounds.y, glyph.bounds.width, glyph.bounds.height};
        };
        if (one_layer && !glyph.region.empty()) {
            // Most text is like this, and `add_layer` tests it anyway.
            seen_.push_back({&glyph, placed.glyph, area()});
            continue;
        }
        if (!job.sees_glyph(area())) continue;
        const bool lacks_silhouette = !one_layer && glyph.colored && glyph.silhouette.empty();
        if (job.flattened ? glyph.coverage.empty() : glyph.region.empty() || lacks_silhouette) {
            Image bitmap = cache_.rasterise(glyph, job.font, placed.glyph);
            if (!job.sees_glyph(area())) continue;
            job.flattened ? cache_.keep_coverage(glyph, bitmap) : cache_.upload(glyph, std::move(bitmap), !one_layer);
            if (glyph.bounds.empty()) continue;
        }
        cache_.mark_drawn(glyph);
        seen_.push_back({&glyph, placed.glyph, area()});
    }
}

void TextBatcher::add_layer(const Job& job, glm::vec2 offset, Color color, Ink ink) {
    if (color.a == 0) return;
    for (const auto& [glyph, id, area] : seen_) {
        const Corners corners =
            job.transform * corners_of({area.x + offset.x, area.y + offset.y, area.width, area.height});
        if (!Bounds::around(corners).overlaps(job.visible)) continue;
        cache_.mark_drawn(*glyph);
        const Region& region = ink == Ink::silhouette && glyph->colored ? glyph->silhouette : glyph->region;
        quads_.push_back({corners, region, {color, job.style.filter, job.style.blend}});
    }
}

void TextBatcher::add_flattened(const Job& job) {
    // Past this, a float does not tell one pixel from the next.
    constexpr float farthest = 1 << 24;
    shares_.clear();
    for (std::size_t index = 0; index < seen_.size(); ++index) {
        const Rect& area = seen_[index].area;
        if (!(std::abs(area.x) < farthest && std::abs(area.y) < farthest)) continue;
        const PixelBox box = box_of(area);
        const glm::ivec2 first = tile_at(box.corner - flat_reach_before);
        const glm::ivec2 last = tile_at(box.corner + box.size + flat_reach_after - 1);
        for (glm::ivec2 tile = first; tile.y <= last.y; ++tile.y) {
            for (tile.x = first.x; tile.x <= last.x; ++tile.x) {
                if (first == last || job.sees(rect_of(tile_box(tile)))) shares_.push_back({tile, index});
            }
        }
    }
    std::ranges::sort(shares_, {},
                      [](const TileShare& share) { return std::tuple{share.tile.y, share.tile.x, share.glyph}; });
    for (auto first = shares_.begin(); first != shares_.end();) {
        const auto end =
            std::find_if(first, shares_.end(), [&](const TileShare& share) { return share.tile != first->tile; });
        add_tile(job, {first, end});
        first = end;
    }
}

void TextBatcher::add_tile(const Job& job, std::span<const TileShare> shares) {
    const PixelBox cell = tile_box(shares.front().tile);
    glm::ivec2 from = cell.corner + cell.size;
    glm::ivec2 to = cell.corner;
    key_.clear();
    for (const Color color : {job.layers.fill, job.layers.outline, job.layers.shadow}) {
        key_.push_back(std::bit_cast<char32_t>(color));
    }
    inks_.clear();
    for (const TileShare& share : shares) {
        const SeenGlyph& seen = seen_[share.glyph];
        const PixelBox box = box_of(seen.area);
        from = glm::min(from, box.corner - flat_reach_before);
        to = glm::max(to, box.corner + box.size + flat_reach_after);
        inks_.push_back({box, seen.glyph->coverage, seen.glyph->colors});
        const glm::uvec2 place{box.corner - cell.corner};
        key_.append({seen.id, place.x, place.y});
    }
    from = glm::max(from, cell.corner);
    const PixelBox area{from, glm::min(to, cell.corner + cell.size) - from};

    // The border holds the neighbouring tiles' pixels, so that filtering shows no seam.
    const Region* kept = cache_.find_tile(job.cached, key_);
    Region region =
        kept != nullptr
            ? *kept
            : cache_.add_tile(job.cached, key_, flatten_text(inks_, job.layers, {area.corner - 1, area.size + 2}));
    if (region.empty()) return;
    region.box = {region.box.corner + 1, area.size};
    ++region.gutter;
    quads_.push_back({job.transform * corners_of(rect_of(area)), region, job.style});
}

}  // namespace kitloft::detail::inline drawing

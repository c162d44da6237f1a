#include "draw/text_batcher.hpp"

#include <algorithm>
#include <array>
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
int flat_reach_before(const TextRaster& raster) noexcept {
    return raster.unit + 1;
}

int flat_reach_after(const TextRaster& raster) noexcept {
    return 2 * raster.unit + 1;
}

bool is_chain(const Font& font) noexcept {
    return &font.source_of(0) != &font;
}

bool shows_through(const TextStyle& style, std::span<const StyledSpan> spans) noexcept {
    if (style.outline.a == 0 && style.shadow.a == 0) return false;
    const auto translucent = [](const StyledSpan& span) { return span.color && span.color->a % 255 != 0; };
    return style.color.a < 255 || (style.outline.a > 0 && style.outline.a < 255) || style.blend != Blend::alpha ||
           std::ranges::any_of(spans, translucent);
}

Rect grown_by(const Rect& area, int pixels_before, int pixels_after) noexcept {
    const auto before = static_cast<float>(pixels_before);
    const auto after = static_cast<float>(pixels_after);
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
    const TextStyle& style;
    const Bounds& visible;
    /// For a pixel font, another bitmap font, and a scalable one. A chain may have all three.
    std::array<TextRaster, 3> rasters;
    bool flattened;

    [[nodiscard]] bool one_layer() const noexcept { return style.outline.a == 0 && style.shadow.a == 0; }

    [[nodiscard]] const TextRaster& raster_for(const Font& source) const {
        if (source.metrics().pixel_art) return rasters[0];
        // The scale was bounded for the chain's first font, and a fallback may be far larger.
        const bool fits = source.metrics().size <= 4 * font.metrics().size;
        return rasters[fits && source.is_scalable() ? 2 : 1];
    }

    [[nodiscard]] bool sees(const TextRaster& raster, const Rect& area) const noexcept {
        return Bounds::around(raster.transform * corners_of(area)).overlaps(visible);
    }

    /// Whether anything drawn for the glyph is visible.
    [[nodiscard]] bool sees(const SeenGlyph& seen) const noexcept {
        const Rect area = seen.area();
        const TextRaster& raster = *seen.raster;
        if (area.empty()) return false;
        if (flattened) return sees(raster, grown_by(area, flat_reach_before(raster), flat_reach_after(raster)));
        const int outline = style.outline.a != 0 ? raster.unit : 0;
        return sees(raster, grown_by(area, outline, outline + (style.shadow.a != 0 ? raster.unit : 0)));
    }
};

BatchedText TextBatcher::batch(const TextRun& run, std::string_view text, std::span<const StyledSpan> spans,
                               const Bounds& visible) {
    quads_.clear();
    const TextStyle& style = run.style;
    if (std::max({style.color.a, style.outline.a, style.shadow.a}) == 0) return {};
    if (run.font.state() == AssetState::loading) return {};

    const Font* given = run.font.get_or_fallback();
    const Font& font = given != nullptr ? *given : built_in_font_;
    const Filter pixels = style.filter.value_or(Filter::nearest);
    const Filter smooth = style.filter.value_or(Filter::linear);
    const bool rescales = smooth != Filter::nearest && given != nullptr && (font.is_scalable() || is_chain(font));
    const Job job{font,
                  cache_.font(run.font),
                  style,
                  visible,
                  {TextRaster{run.transform, pixels}, TextRaster{run.transform, smooth},
                   rescales ? scalable_raster(run.transform, font.metrics().size) : TextRaster{run.transform, smooth}},
                  shows_through(style, spans)};
    layout_text(font, text, style.format, spans, layout_);
    find_seen_glyphs(job);
    job.flattened ? add_flattened(job) : add_layers(job);
    return {quads_, layout_.icons, font.metrics().pixel_art ? pixels : smooth};
}

void TextBatcher::find_seen_glyphs(const Job& job) {
    seen_.clear();
    const bool mixes_fonts = is_chain(job.font);
    const bool one_layer = job.one_layer();
    const TextRaster* raster = &job.raster_for(job.font);
    const Color fill{job.style.color.r, job.style.color.g, job.style.color.b, 255};
    for (const PlacedGlyph& placed : layout_.glyphs) {
        if (placed.color && placed.color->a == 0) continue;
        if (mixes_fonts) raster = &job.raster_for(job.font.source_of(placed.glyph));
        const auto [pen, quarter] = raster->pen_for({placed.x, placed.y});
        // Filled in where it stays: copying what was just written in small pieces stalls the processor.
        SeenGlyph& seen = seen_.emplace_back();
        seen.raster = raster;
        seen.form.id = placed.glyph;
        seen.form.scale = raster->glyph_scale;
        seen.form.quarter = quarter;
        seen.pen = pen;
        seen.fill = placed.color ? *placed.color : fill;
        seen.glyph = &cache_.glyph(job.cached, job.font, seen.form);
        // Most text has one layer and is on the device, and `add_quad` tests it anyway.
        if (!(one_layer && !seen.glyph->region.empty()) && !prepare(job, seen)) seen_.pop_back();
    }
}

bool TextBatcher::prepare(const Job& job, const SeenGlyph& seen) {
    Glyph& glyph = *seen.glyph;
    if (!job.sees(seen)) return false;
    const bool lacks_silhouette = !job.one_layer() && glyph.colored && glyph.silhouette.empty();
    if (job.flattened ? glyph.coverage.empty() : glyph.region.empty() || lacks_silhouette) {
        Image bitmap = cache_.rasterise(glyph, job.font, seen.form);
        if (!job.sees(seen)) return false;
        job.flattened ? cache_.keep_coverage(glyph, bitmap) : cache_.upload(glyph, std::move(bitmap), !job.one_layer());
        if (glyph.bounds.empty()) return false;
    }
    cache_.mark_drawn(glyph);
    return true;
}

inline void TextBatcher::add_quad(const Job& job, const SeenGlyph& seen, glm::ivec2 offset, Color color,
                                  bool as_silhouette) {
    Rect area = seen.area();
    area.x += static_cast<float>(offset.x);
    area.y += static_cast<float>(offset.y);
    const Corners corners = seen.raster->transform * corners_of(area);
    if (!Bounds::around(corners).overlaps(job.visible)) return;
    Glyph& glyph = *seen.glyph;
    cache_.mark_drawn(glyph);
    TextQuad& quad = quads_.emplace_back();
    quad.corners = corners;
    quad.region = as_silhouette && glyph.colored ? glyph.silhouette : glyph.region;
    quad.style = {color, seen.raster->filter, job.style.blend};
}

void TextBatcher::add_layers(const Job& job) {
    const TextStyle& style = job.style;
    if (style.shadow.a != 0) {
        for (const SeenGlyph& seen : seen_) {
            const TextLayers layers{style.color, style.outline, style.shadow, seen.raster->unit};
            add_quad(job, seen, glm::ivec2{layers.shadow_offset()}, style.shadow, true);
        }
    }
    if (style.outline.a != 0) {
        for (const SeenGlyph& seen : seen_) add_outline(job, seen);
    }
    for (const SeenGlyph& seen : seen_) {
        const Color fill = style.color.a == 255 ? seen.fill : seen.fill * Color{255, 255, 255, style.color.a};
        add_quad(job, seen, {0, 0}, fill, false);
    }
}

void TextBatcher::add_outline(const Job& job, SeenGlyph seen) {
    if (seen.raster->unit == 1) {
        for (int around = 0; around < 9; ++around) {
            if (around != 4) add_quad(job, seen, glm::ivec2{around % 3, around / 3} - 1, job.style.outline, true);
        }
        return;
    }
    // Eight copies that far apart would leave notches beside thin strokes.
    seen.form.border = true;
    seen.glyph = &cache_.glyph(job.cached, job.font, seen.form);
    if (prepare(job, seen)) add_quad(job, seen, {0, 0}, job.style.outline, false);
}

void TextBatcher::add_flattened(const Job& job) {
    // Past this, a float does not tell one pixel from the next.
    constexpr float farthest = 1 << 24;
    shares_.clear();
    for (std::size_t index = 0; index < seen_.size(); ++index) {
        const SeenGlyph& seen = seen_[index];
        const Rect area = seen.area();
        if (!(std::abs(area.x) < farthest && std::abs(area.y) < farthest)) continue;
        const int sheet = static_cast<int>(seen.raster - job.rasters.data()) * 256 + seen.fill.a;
        const PixelBox box = box_of(area);
        const glm::ivec2 first = tile_at(box.corner - flat_reach_before(*seen.raster));
        const glm::ivec2 last = tile_at(box.corner + box.size + flat_reach_after(*seen.raster) - 1);
        for (glm::ivec2 tile = first; tile.y <= last.y; ++tile.y) {
            for (tile.x = first.x; tile.x <= last.x; ++tile.x) {
                if (first == last || job.sees(*seen.raster, rect_of(tile_box(tile)))) {
                    shares_.push_back({sheet, tile, index});
                }
            }
        }
    }
    std::ranges::sort(shares_, {}, [](const TileShare& share) {
        return std::tuple{share.sheet, share.tile.y, share.tile.x, share.glyph};
    });
    for (auto first = shares_.begin(); first != shares_.end();) {
        const auto end = std::find_if(first, shares_.end(), [&](const TileShare& share) {
            return share.sheet != first->sheet || share.tile != first->tile;
        });
        add_tile(job, {first, end});
        first = end;
    }
}

void TextBatcher::add_tile(const Job& job, std::span<const TileShare> shares) {
    const SeenGlyph& any = seen_[shares.front().glyph];
    const TextRaster& raster = *any.raster;
    // The alpha that the layers share goes in the tint, so that a fade draws the same tiles all the way.
    TextLayers layers{{255, 255, 255, job.style.color.a}, job.style.outline, job.style.shadow, raster.unit};
    const std::uint8_t alpha = std::max({layers.fill.a, layers.outline.a, layers.shadow.a});
    const bool one_fill =
        std::ranges::all_of(shares, [&](const TileShare& share) { return seen_[share.glyph].fill == any.fill; });
    if (one_fill) layers.fill = {any.fill.r, any.fill.g, any.fill.b, layers.fill.a};
    key_.assign(1, std::bit_cast<char32_t>(raster.glyph_scale));
    for (Color* layer : {&layers.fill, &layers.outline, &layers.shadow}) {
        layer->a = static_cast<std::uint8_t>((layer->a * 255 + alpha / 2) / alpha);
        key_.push_back(std::bit_cast<char32_t>(*layer));
    }

    const PixelBox cell = tile_box(shares.front().tile);
    glm::ivec2 from = cell.corner + cell.size;
    glm::ivec2 to = cell.corner;
    inks_.clear();
    for (const TileShare& share : shares) {
        const SeenGlyph& seen = seen_[share.glyph];
        const PixelBox box = box_of(seen.area());
        from = glm::min(from, box.corner - flat_reach_before(raster));
        to = glm::max(to, box.corner + box.size + flat_reach_after(raster));
        const Color tint = one_fill ? Color{} : Color{seen.fill.r, seen.fill.g, seen.fill.b, 255};
        inks_.push_back({box, seen.glyph->coverage, seen.glyph->colors, tint});
        const glm::uvec2 place{box.corner - cell.corner};
        key_.append({seen.form.id, seen.form.quarter, place.x, place.y, std::bit_cast<char32_t>(tint)});
    }
    from = glm::max(from, cell.corner);
    const PixelBox area{from, glm::min(to, cell.corner + cell.size) - from};

    // The border holds the neighbouring tiles' pixels, so that filtering shows no seam.
    const Region* kept = cache_.find_tile(job.cached, key_);
    Region region = kept != nullptr ? *kept
                                    : cache_.add_tile(job.cached, key_,
                                                      flatten_text(inks_, layers, {area.corner - 1, area.size + 2}));
    if (region.empty()) return;
    region.box = {region.box.corner + 1, area.size};
    ++region.gutter;
    const Color tint = Color{255, 255, 255, alpha} * Color{255, 255, 255, any.fill.a};
    quads_.push_back({raster.transform * corners_of(rect_of(area)), region, {tint, raster.filter, job.style.blend}});
}

}  // namespace kitloft::detail::inline drawing

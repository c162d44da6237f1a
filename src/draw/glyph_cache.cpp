#include "draw/glyph_cache.hpp"

#include <algorithm>
#include <utility>

#include <kitloft/assets/detail/watch.hpp>

#include "draw/flat_text.hpp"

namespace kitloft::detail::inline drawing {
namespace {

constexpr std::size_t glyph_budget_bytes = std::size_t{16} << 20U;
/// A glyph with no pixels counts for its node in the map.
constexpr std::size_t glyph_entry_bytes = sizeof(Glyph) + 4 * sizeof(void*);
/// Text that changes leaves tiles that are never drawn again. A game may render several lists for each picture.
constexpr std::uint64_t frames_to_keep_tiles = 16;

std::size_t bytes_in(const Region& region) noexcept {
    return sizeof(Color) * region.box.size.x * region.box.size.y;
}

bool is_as_loaded(const GlyphForm& form) noexcept {
    return form.scale == 1 && form.quarter == 0;
}

Rect estimated_bounds(const Font& font, const GlyphForm& form) {
    const Rect own = font.bitmap_bounds(form.id);
    if (is_as_loaded(form) || own.empty()) return own;
    // Hinting moves an edge by up to a pixel at either size, and a bitmap is rounded outwards.
    const float spare = form.scale + 2 + static_cast<float>(form.border ? text_unit(form.scale) : 0);
    return {own.x * form.scale - spare, own.y * form.scale - spare, own.width * form.scale + 2 * spare,
            own.height * form.scale + 2 * spare};
}

}  // namespace

void GlyphCache::start_frame() {
    ++frame_;
    for (auto entry = fonts_.begin(); entry != fonts_.end();) {
        if (entry->first != nullptr && entry->second.lifetime.expired()) {
            drop_all(entry->second);
            entry = fonts_.erase(entry);
        } else {
            ++entry;
        }
    }
}

void GlyphCache::end_frame() {
    const std::uint64_t frames = bytes_ > glyph_budget_bytes ? 1 : frames_to_keep_tiles;
    for (auto& [font, cached] : fonts_) drop_tiles(cached, frames);
    if (bytes_ > glyph_budget_bytes) evict();
}

void GlyphCache::clear() {
    for (auto& [font, cached] : fonts_) drop_all(cached);
    fonts_.clear();
}

void GlyphCache::evict() {
    struct Candidate {
        std::uint64_t last_drawn;
        CachedFont* cached;
        std::uint64_t key;
    };
    std::vector<Candidate> candidates;
    for (auto& [font, cached] : fonts_) {
        for (const auto& [key, glyph] : cached.glyphs) {
            if (glyph.last_drawn != frame_) candidates.push_back({glyph.last_drawn, &cached, key});
        }
    }
    std::ranges::sort(candidates, {}, &Candidate::last_drawn);
    // Going well below the budget saves sorting again in the next frame.
    for (auto next = candidates.begin(); next != candidates.end() && bytes_ > glyph_budget_bytes / 4 * 3; ++next) {
        const auto entry = next->cached->glyphs.find(next->key);
        drop_pixels(entry->second);
        // One just out of sight keeps its exact bounds, or it would be rasterised in every frame to find them.
        if (entry->second.last_asked == frame_) continue;
        next->cached->glyphs.erase(entry);
        bytes_ -= glyph_entry_bytes;
    }
    std::erase_if(fonts_, [](const auto& entry) { return entry.second.glyphs.empty() && entry.second.tiles.empty(); });
}

CachedFont& GlyphCache::font(const Handle<Font>& handle) {
    // A fallback has no life to watch, so its glyphs last for one frame.
    CachedFont& cached = fonts_[handle.get_or_fallback()];
    if (handle.ready() && cached.version != handle.version()) {
        drop_all(cached);
        cached.lifetime = watch_asset(handle);
        cached.version = handle.version();
    }
    return cached;
}

Glyph& GlyphCache::glyph(CachedFont& cached, const Font& font, const GlyphForm& form) {
    const auto [found, added] = cached.glyphs.try_emplace(form.key());
    Glyph& glyph = found->second;
    if (added) {
        bytes_ += glyph_entry_bytes;
        glyph.bounds = estimated_bounds(font, form);
    }
    glyph.last_asked = frame_;
    return glyph;
}

Image GlyphCache::rasterise(Glyph& glyph, const Font& font, const GlyphForm& form) {
    GlyphBitmap bitmap = is_as_loaded(form)
                             ? font.bitmap(form.id)
                             : font.scaled_bitmap(form.id, form.scale, static_cast<float>(form.quarter) / 4);
    if (const Result<void> sound = check_pixels(bitmap.image); !sound) {
        log_.write(LogLevel::error, "A glyph cannot be drawn: " + sound.error().message);
        bitmap = {};
    }
    if (form.border) bitmap = border_of(bitmap, text_unit(form.scale));
    const Rect bounds{static_cast<float>(bitmap.left), static_cast<float>(bitmap.top),
                      static_cast<float>(bitmap.image.width), static_cast<float>(bitmap.image.height)};
    // A face that gives another bitmap this time must not leave coverage of the wrong size.
    if (std::exchange(glyph.bounds, bounds) != bounds) drop_coverage(glyph);
    glyph.colored = std::ranges::any_of(
        bitmap.image.pixels, [](Color pixel) { return pixel.a != 0 && (pixel.r & pixel.g & pixel.b) != 255; });
    return std::move(bitmap.image);
}

void GlyphCache::upload(Glyph& glyph, Image bitmap, bool with_silhouette) {
    if (glyph.region.empty()) glyph.region = upload(bitmap);
    if (glyph.region.empty()) glyph.bounds = {};
    if (glyph.region.empty() || !with_silhouette || !glyph.colored || !glyph.silhouette.empty()) return;
    for (Color& pixel : bitmap.pixels) pixel = {255, 255, 255, pixel.a};
    glyph.silhouette = upload(bitmap);
    // Its own colours must then do, or it would be tried again in every frame.
    if (glyph.silhouette.empty()) glyph.colored = false;
}

void GlyphCache::keep_coverage(Glyph& glyph, const Image& bitmap) {
    glyph.coverage.resize(bitmap.pixels.size());
    std::ranges::transform(bitmap.pixels, glyph.coverage.begin(), &Color::a);
    if (glyph.colored) glyph.colors = bitmap.pixels;
    bytes_ += glyph.coverage.size() + glyph.colors.size() * sizeof(Color);
}

const Region* GlyphCache::find_tile(CachedFont& cached, const std::u32string& key) const {
    const auto found = cached.tiles.find(key);
    if (found == cached.tiles.end()) return nullptr;
    found->second.last_drawn = frame_;
    return &found->second.region;
}

const Region& GlyphCache::add_tile(CachedFont& cached, const std::u32string& key, const Image& image) {
    return (cached.tiles[key] = {upload(image), frame_}).region;
}

Region GlyphCache::upload(const Image& image) {
    const Result<Region> made = atlas_.upload(image);
    if (!made) log_.write(LogLevel::error, "A glyph cannot be drawn: " + made.error().message);
    if (!made || made->empty()) return {};
    ++stats_.glyph_uploads;
    bytes_ += bytes_in(*made);
    return *made;
}

void GlyphCache::release(Region& region) {
    bytes_ -= bytes_in(region);
    atlas_.release(std::exchange(region, {}));
}

void GlyphCache::drop_coverage(Glyph& glyph) {
    bytes_ -= std::exchange(glyph.coverage, {}).size() + std::exchange(glyph.colors, {}).size() * sizeof(Color);
}

void GlyphCache::drop_pixels(Glyph& glyph) {
    release(glyph.region);
    release(glyph.silhouette);
    drop_coverage(glyph);
}

void GlyphCache::drop_tiles(CachedFont& cached, std::uint64_t unless_drawn_in_last) {
    for (auto entry = cached.tiles.begin(); entry != cached.tiles.end();) {
        if (frame_ - entry->second.last_drawn < unless_drawn_in_last) {
            ++entry;
        } else {
            release(entry->second.region);
            entry = cached.tiles.erase(entry);
        }
    }
}

void GlyphCache::drop_all(CachedFont& cached) {
    for (auto& [key, glyph] : cached.glyphs) drop_pixels(glyph);
    bytes_ -= cached.glyphs.size() * glyph_entry_bytes;
    cached.glyphs.clear();
    drop_tiles(cached, 0);
}

}  // namespace kitloft::detail::inline drawing

#include "draw/texture_cache.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <kitloft/assets/detail/watch.hpp>

#include "draw/asset_view.hpp"

namespace kitloft::detail::inline drawing {
namespace {

Image silhouette_of(Image image) {
    for (Color& pixel : image.pixels) pixel = {255, 255, 255, pixel.a};
    return image;
}

}  // namespace

TextureCache::TextureCache(RenderDevice& device, const RendererOptions& options, RenderStats& stats)
    : atlas_(device, options.atlas_size, stats), log_(options.log), stats_(stats) {}

void TextureCache::reserve_pages(std::size_t pages) {
    const Result<void> made = atlas_.reserve(pages);
    if (!made) log_.write(LogLevel::error, "Not all atlas pages could be reserved: " + made.error().message);
}

void TextureCache::start_frame(std::chrono::microseconds allowance) {
    allowance_ = allowance;
    atlas_.set_allowance(allowance);
    may_upload_ = true;
    sweep(false);
    glyphs_.start_frame();
    for (Fallback& fallback : fallbacks_) fallback.seen_this_frame = nullptr;
}

void TextureCache::end_frame() {
    glyphs_.end_frame();
    release_replaced();
    atlas_.trim();
}

void TextureCache::release_replaced() {
    for (const Region& region : replaced_) atlas_.release(region);
    replaced_.clear();
}

void TextureCache::sweep(bool everything) {
    const auto drop_freed = [&](auto& entries, auto drop_uploaded) {
        for (auto entry = entries.begin(); entry != entries.end();) {
            if (everything || entry->second.lifetime.expired()) {
                drop_uploaded(entry->second.uploaded);
                entry = entries.erase(entry);
            } else {
                ++entry;
            }
        }
    };
    drop_freed(images_, [&](const Region& region) {
        if (!region.empty()) --stats_.images;
        atlas_.release(region);
    });
    drop_freed(targets_, [&](const Region& region) { atlas_.release(region); });
    std::erase_if(fallbacks_, [&](const Fallback& fallback) {
        const bool unwanted = everything || fallback.seen_this_frame == nullptr;
        if (unwanted) atlas_.release(fallback.region);
        return unwanted;
    });
}

void TextureCache::forget(const RenderTarget& target) {
    if (const auto entry = targets_.extract(DrawAccess::token(target).get())) atlas_.release(entry.mapped().uploaded);
}

void TextureCache::clear() {
    sweep(true);
    release_replaced();
    glyphs_.clear();
    reserve_pages(0);
    atlas_.trim();
}

void TextureCache::refresh(const Handle<Image>& handle, ImageForm form, Entry& entry) {
    const auto start = std::chrono::steady_clock::now();
    const Result<Region> made = form == ImageForm::silhouette
                                    ? atlas_.upload(silhouette_of(*handle), entry.uploaded)
                                    : atlas_.upload(*handle, entry.uploaded, form == ImageForm::mipmapped);
    if (!made) log_.write(LogLevel::error, std::string{handle.path()} + " cannot be drawn: " + made.error().message);

    const Region old = std::exchange(entry.uploaded, made ? *made : Region{});
    entry.version = handle.version();
    entry.charge = {handle, bytes_of(entry.uploaded)};
    if (old.box.size != entry.uploaded.box.size) replaced_.push_back(old);
    if (!old.empty()) --stats_.images;
    if (!entry.uploaded.empty()) {
        ++stats_.images;
        ++stats_.uploads;
    }
    count_upload_since(start);
}

void TextureCache::count_upload_since(std::chrono::steady_clock::time_point start) {
    stats_.upload_time += std::chrono::steady_clock::now() - start;
    may_upload_ = is_within_allowance(stats_.upload_time);
}

bool TextureCache::is_within_allowance(std::chrono::nanoseconds time) const noexcept {
    return std::chrono::duration_cast<std::chrono::microseconds>(time) < allowance_;
}

bool TextureCache::must_wait(const Image& image, ImageForm form, const Region& old) {
    const glm::ivec2 size{image.width, image.height};
    // A frame's first upload never waits, and a slow page is left to be the next frame's first.
    if (may_upload_ && stats_.upload_time.count() > 0 && form != ImageForm::mipmapped && old.box.size != size) {
        may_upload_ = is_within_allowance(stats_.upload_time + atlas_.time_to_make_room(size));
    }
    return !may_upload_;
}

Drawable TextureCache::image(const Handle<Image>& handle, ImageForm form, bool may_wait) {
    const Image* image = handle.get();
    if (image == nullptr) {
        const Image* other = fallback_for(handle);
        return other != nullptr ? upload_fallback(*other) : Drawable{};
    }
    // Each form is known by another of the image's bytes.
    const auto [found, added] = images_.try_emplace(reinterpret_cast<const char*>(image) + static_cast<int>(form));
    Entry& entry = found->second;
    if (added) entry.lifetime = watch_asset(handle);
    if (entry.version != handle.version()) {
        if (may_wait && must_wait(*image, form, entry.uploaded)) {
            ++stats_.waiting;
            return {entry.uploaded};
        }
        refresh(handle, form, entry);
    }
    const bool refused = entry.uploaded.empty() && image->width != 0 && image->height != 0;
    return refused ? upload_fallback(placeholder()) : Drawable{entry.uploaded};
}

Drawable TextureCache::upload_fallback(const Image& image) {
    auto found = std::ranges::find(fallbacks_, &image, &Fallback::seen_this_frame);
    if (found == fallbacks_.end()) found = std::ranges::find(fallbacks_, image, &Fallback::image);
    if (found == fallbacks_.end()) {
        const Result<Region> made = atlas_.upload(image);
        if (!made) log_.write(LogLevel::error, "The fallback image cannot be drawn: " + made.error().message);
        found = fallbacks_.insert(found, {image, made ? *made : Region{}, nullptr});
    }
    found->seen_this_frame = &image;
    return {found->region, true};
}

Result<Region> TextureCache::target(const RenderTarget& target) {
    const auto& token = DrawAccess::token(target);
    if (const auto found = targets_.find(token.get()); found != targets_.end()) return found->second.uploaded;
    const Result<Region> made = atlas_.take_target(target.size());
    if (!made) return Error{"A render target cannot be made: " + made.error().message, made.error().code};
    targets_[token.get()] = {.lifetime = token, .uploaded = *made};
    return *made;
}

}  // namespace kitloft::detail::inline drawing

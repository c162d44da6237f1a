#pragma once

#include <chrono>
#include <memory>
#include <unordered_map>
#include <vector>

#include <kitloft/assets/handle.hpp>

#include "assets/cache/device_charge.hpp"
#include "draw/atlas.hpp"
#include "draw/glyph_cache.hpp"

namespace kitloft::detail::inline drawing {

/// What to draw for an image.
struct Drawable {
    Region region{};           ///< Empty for nothing.
    bool is_fallback = false;  ///< It is not the image asked for, so a source rectangle means nothing in it.
};

/// An image is uploaded once in each form that is drawn.
enum class ImageForm : std::uint8_t {
    plain,
    mipmapped,   ///< On a texture of its own.
    silhouette,  ///< White, with the image's alpha.
};

/// The GPU textures of images and render targets, each kept until its asset or target is freed, and the glyphs.
/// A region that it returns stays good until the next `start_frame`.
class TextureCache {
public:
    TextureCache(RenderDevice& device, const RendererOptions& options, RenderStats& stats);

    /// Makes so many atlas pages now, and keeps them while empty. Logs a failure.
    void reserve_pages(std::size_t pages);
    /// Drops what has been freed, and starts a new allowance.
    void start_frame(std::chrono::microseconds allowance);
    /// Evicts glyphs over their budget, and lets go of the pages that the frame did not fill again.
    void end_frame();
    /// Frees the pixels of a target at once.
    void forget(const RenderTarget& target);
    void clear();

    /// Whether any of the frame's allowance is left.
    [[nodiscard]] bool may_upload() const noexcept { return may_upload_; }
    void count_upload_since(std::chrono::steady_clock::time_point start);

    /// A fallback is always plain. Unless it `may_wait`, the image is uploaded even past the allowance.
    Drawable image(const Handle<Image>& handle, ImageForm form = ImageForm::plain, bool may_wait = true);
    Drawable upload_fallback(const Image& image);
    Result<Region> target(const RenderTarget& target);
    GlyphCache& glyphs() noexcept { return glyphs_; }

private:
    /// The same address can be another thing's once `lifetime` has expired, so those are swept before any look-up.
    struct Entry {
        std::weak_ptr<const void> lifetime{};
        std::uint32_t version = 0;
        Region uploaded{};
        DeviceCharge charge{};
    };
    using Entries = std::unordered_map<const void*, Entry>;

    /// Fallbacks have no version or lifetime to watch. They are known by their pixels, and kept while they are drawn.
    struct Fallback {
        Image image;
        Region region;
        const Image* seen_this_frame;
    };

    void release_replaced();
    /// Drops what has been freed, or everything.
    void sweep(bool everything);
    [[nodiscard]] bool is_within_allowance(std::chrono::nanoseconds time) const noexcept;
    [[nodiscard]] bool must_wait(const Image& image, ImageForm form, const Region& old);
    void refresh(const Handle<Image>& handle, ImageForm form, Entry& entry);

    Atlas atlas_;
    Log log_;
    RenderStats& stats_;
    std::chrono::microseconds allowance_{};
    bool may_upload_ = true;

    Entries images_;
    Entries targets_;
    GlyphCache glyphs_{atlas_, log_, stats_};
    std::vector<Fallback> fallbacks_;
    std::vector<Region> replaced_;  ///< What was batched earlier in the frame may still be drawn from these.
};

}  // namespace kitloft::detail::inline drawing

#pragma once

#include <chrono>
#include <vector>

#include <kitloft/draw/renderer.hpp>

#include "draw/device.hpp"
#include "draw/shelf_packer.hpp"

namespace kitloft::detail::inline drawing {

/// Whether a picture of that size can exist on a device with that limit.
Result<void> check_size(glm::ivec2 size, int limit);
/// Whether an image has as many pixels as its size says.
Result<void> check_pixels(const Image& image);

/// The memory of a region's own texels, with its gutter and any mipmaps.
[[nodiscard]] std::size_t bytes_of(const Region& region) noexcept;

/// The device's textures: pages that small pictures share, and one each for large pictures and targets.
/// Pictures are packed with no gap but the device's gutter, since sampling is limited to each one's own texels.
class Atlas {
public:
    /// Keeps `stats.textures` and `stats.texture_bytes` up to date.
    Atlas(RenderDevice& device, int page_side, RenderStats& stats);

    /// A software device clears a new page at once, which takes several times the usual allowance and cannot be spread
    /// over frames. So `take` then makes pages of half or a quarter of the area.
    void set_allowance(std::chrono::microseconds allowance) noexcept { allowance_ = allowance; }
    /// About how long `take` would spend on a new page: 0 if one has room, or the picture is too large to share.
    [[nodiscard]] std::chrono::nanoseconds time_to_make_room(glm::ivec2 size) const;

    /// Room for a picture. Fails if a side is not positive or is past the device's limit, or memory has run out.
    Result<Region> take(glm::ivec2 size);
    /// The same, on a transparent texture that can be drawn into.
    Result<Region> take_target(glm::ivec2 size);
    /// Does nothing for an empty region.
    void release(const Region& region);
    /// Makes pages until there are so many, which `trim` then leaves.
    Result<void> reserve(std::size_t pages);
    /// Destroys the pages that hold nothing. Until then they can be filled again, which is far cheaper than a new one.
    void trim();

    /// Copies an image into `old` if that has its size, or else into a new region. One with no pixels gives an empty
    /// one. A mipmapped image has a texture to itself.
    Result<Region> upload(const Image& image, const Region& old = {}, bool mipmapped = false);

private:
    struct Page {
        Texture texture;
        ShelfPacker packer;
    };

    Result<Region> create(glm::ivec2 size, bool target, bool mipmapped = false);
    [[nodiscard]] bool shares_pages(glm::ivec2 size) const noexcept;
    [[nodiscard]] std::chrono::nanoseconds time_to_make_page(glm::ivec2 size) const noexcept;
    [[nodiscard]] glm::ivec2 next_page_size() const noexcept;
    Result<void> add_page(glm::ivec2 size);
    void fill(const Region& region, const Image& image);
    void destroy(const Texture& texture);

    RenderDevice& device_;
    RenderStats& stats_;
    int page_side_;
    std::chrono::microseconds allowance_ = RendererOptions::unlimited;
    std::size_t reserved_pages_ = 0;
    std::vector<Page> pages_;
    std::vector<Color> strip_;
};

}  // namespace kitloft::detail::inline drawing

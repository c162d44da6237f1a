#include "draw/atlas.hpp"

#include <algorithm>
#include <string>

#include "media/alpha.hpp"

namespace kitloft::detail::inline drawing {
namespace {

std::size_t bytes(const Texture& texture) noexcept {
    const std::size_t largest_level = sizeof(Color) * texture.size.x * texture.size.y;
    return texture.mipmapped ? largest_level + largest_level / 3 : largest_level;
}

}  // namespace

std::size_t bytes_of(const Region& region) noexcept {
    return bytes({region.texture.id, region.box.size + 2 * region.gutter, region.texture.mipmapped});
}

Result<void> check_size(glm::ivec2 size, int limit) {
    const bool positive = size.x > 0 && size.y > 0;
    if (positive && size.x <= limit && size.y <= limit) return {};
    const std::string pixels = std::to_string(size.x) + " x " + std::to_string(size.y) + " pixels ";
    if (!positive) return Error{pixels + "is no picture. Make both sides at least 1."};
    return Error{pixels + "is past this graphics device's limit of " + std::to_string(limit) +
                     " a side. Make it smaller, or split it into parts.",
                 ErrorCode::over_limit};
}

Result<void> check_pixels(const Image& image) {
    const bool negative = image.width < 0 || image.height < 0;
    if (!negative && image.pixels.size() == static_cast<std::size_t>(image.width) * image.height) return {};
    return Error{"it has " + std::to_string(image.pixels.size()) + " pixels, but says it is " +
                 std::to_string(image.width) + " x " + std::to_string(image.height) + ". Make it with Image::filled."};
}

Atlas::Atlas(RenderDevice& device, int page_side, RenderStats& stats)
    : device_(device), stats_(stats), page_side_(std::clamp(page_side, 1, device.size_limit())) {}

Result<Region> Atlas::create(glm::ivec2 size, bool target, bool mipmapped) {
    if (const Result<void> fits = check_size(size, device_.size_limit()); !fits) return fits.error();
    const Result<TextureId> id = device_.create_texture(size, target);
    if (!id) return id.error();
    ++stats_.textures;
    const Texture texture{*id, size, mipmapped};
    stats_.texture_bytes += bytes(texture);
    return Region{texture, {{0, 0}, size}};
}

std::chrono::nanoseconds Atlas::time_to_make_page(glm::ivec2 size) const noexcept {
    // That of taking fresh memory from the system. Timing a page would mislead: one made of freed memory is quick.
    constexpr std::chrono::nanoseconds software_pixel_time{2};
    return device_.is_software() ? software_pixel_time * size.x * size.y : std::chrono::nanoseconds{};
}

glm::ivec2 Atlas::next_page_size() const noexcept {
    const int half = (page_side_ + 1) / 2;
    for (const glm::ivec2 size : {glm::ivec2{page_side_, page_side_}, glm::ivec2{page_side_, half}}) {
        if (std::chrono::duration_cast<std::chrono::microseconds>(time_to_make_page(size)) <= allowance_) return size;
    }
    // This still holds the largest picture that shares pages.
    return {half, half};
}

bool Atlas::shares_pages(glm::ivec2 size) const noexcept {
    return std::min(size.x, size.y) > 0 && std::max(size.x, size.y) <= page_side_ / 2 - 2 * device_.gutter();
}

std::chrono::nanoseconds Atlas::time_to_make_room(glm::ivec2 size) const {
    if (!device_.is_software() || !shares_pages(size)) return {};
    const glm::ivec2 room = size + 2 * device_.gutter();
    if (std::ranges::any_of(pages_, [&](const Page& page) { return page.packer.fits(room); })) return {};
    return time_to_make_page(next_page_size());
}

Result<void> Atlas::add_page(glm::ivec2 size) {
    const Result<Region> whole = create(size, false);
    if (!whole) return whole.error();
    pages_.push_back({whole->texture, ShelfPacker{size}});
    return {};
}

Result<void> Atlas::reserve(std::size_t pages) {
    reserved_pages_ = pages;
    Result<void> added;
    while (added && pages_.size() < pages) added = add_page({page_side_, page_side_});
    return added;
}

Result<Region> Atlas::take(glm::ivec2 size) {
    if (!shares_pages(size)) return create(size, false);
    const int gutter = device_.gutter();
    const glm::ivec2 room = size + 2 * gutter;
    for (Page& page : pages_) {
        if (const auto corner = page.packer.take(room)) return Region{page.texture, {*corner + gutter, size}, gutter};
    }
    if (const Result<void> added = add_page(next_page_size()); !added) return added.error();
    return Region{pages_.back().texture, {*pages_.back().packer.take(room) + gutter, size}, gutter};
}

Result<Region> Atlas::take_target(glm::ivec2 size) {
    return create(size, true);
}

void Atlas::release(const Region& region) {
    if (region.empty()) return;
    if (const auto page = std::ranges::find(pages_, region.texture, &Page::texture); page != pages_.end()) {
        page->packer.release(region.box.corner - region.gutter, region.box.size + 2 * region.gutter);
    } else {
        destroy(region.texture);
    }
}

void Atlas::trim() {
    for (auto page = pages_.end(); page != pages_.begin() && pages_.size() > reserved_pages_;) {
        if (!(--page)->packer.empty()) continue;
        destroy(page->texture);
        page = pages_.erase(page);
    }
}

void Atlas::destroy(const Texture& texture) {
    device_.destroy_texture(texture.id);
    --stats_.textures;
    stats_.texture_bytes -= bytes(texture);
}

Result<Region> Atlas::upload(const Image& image, const Region& old, bool mipmapped) {
    if (const Result<void> sound = check_pixels(image); !sound) return sound.error();
    if (image.pixels.empty()) return Region{};
    const glm::ivec2 size{image.width, image.height};
    Result<Region> region = old.box.size == size ? old : mipmapped ? create(size, false, true) : take(size);
    if (region) fill(*region, image);
    if (region && mipmapped) device_.make_mipmaps(region->texture.id);
    return region;
}

void Atlas::fill(const Region& region, const Image& image) {
    // In strips, so that the premultiplied copy stays in the processor's cache however large the image is.
    constexpr int strip_pixels = 1 << 16;
    const int gutter = region.gutter;
    const glm::ivec2 room = region.box.size + 2 * gutter;
    const int strip_rows = std::max(1, strip_pixels / room.x);
    for (int top = 0; top < room.y; top += strip_rows) {
        const glm::ivec2 size{room.x, std::min(strip_rows, room.y - top)};
        const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
        if (strip_.size() < count) strip_.resize(count);
        auto out = strip_.begin();
        for (int row = top; row < top + size.y; ++row) {
            const std::size_t from = std::clamp(row - gutter, 0, image.height - 1);
            const auto straight = std::span{image.pixels}.subspan(from * image.width, image.width);
            out = std::fill_n(out, gutter, premultiplied(straight.front()));
            out = std::ranges::transform(straight, out, [](Color color) { return premultiplied(color); }).out;
            out = std::fill_n(out, gutter, premultiplied(straight.back()));
        }
        device_.upload(region.texture.id, {region.box.corner - gutter + glm::ivec2{0, top}, size},
                       std::span{strip_}.first(count));
    }
}

}  // namespace kitloft::detail::inline drawing

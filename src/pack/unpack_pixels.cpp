#include "pack/unpack_pixels.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

#include <kitloft/assets/detail/cooked_pixels.hpp>

namespace kitloft::detail {
namespace {

SharedBytes read_plain_pixels(CookedReader& in, ChannelOrder order, std::uint64_t limit_bytes) {
    CookedPixelReader reader{in, order};
    const CookedImageHeader& image = reader.header();
    limit_bytes = std::min<std::uint64_t>(limit_bytes, INT32_MAX - sizeof(PixelsHeader));
    if (!in.require_room(image.channels != 0 && image.pixel_count() <= limit_bytes / sizeof(Color))) return {};

    const PixelsHeader header{image.width, image.height, image.channels,
                              static_cast<std::uint32_t>(image.pixel_count() * sizeof(Color))};
    const std::size_t size_bytes = sizeof header + header.size_bytes;
    const std::shared_ptr<std::byte[]> buffer{new std::byte[size_bytes]};
    const std::span<std::byte> whole{buffer.get(), size_bytes};
    std::memcpy(whole.data(), &header, sizeof header);
    for (std::size_t at = sizeof header; at < size_bytes && in.ok(); at += cooked_block_bytes) {
        reader.read_block(whole.subspan(at, std::min(size_bytes - at, cooked_block_bytes)));
    }
    return {whole, buffer};
}

}  // namespace

std::optional<ChannelOrder> order_of_pixels(std::string_view kind) noexcept {
    if (kind == rgba_pixels_kind) return ChannelOrder::rgba;
    if (kind == bgra_pixels_kind) return ChannelOrder::bgra;
    return std::nullopt;
}

Result<std::optional<SharedBytes>> unpack_pixels(std::span<const std::byte> cooked, ChannelOrder order,
                                                 std::uint64_t limit_bytes) {
    CookedReader in{cooked, cooked_image_version};
    if (in.ok() && in.version() != cooked_image_version) return std::nullopt;
    Result<SharedBytes> pixels = in.finish(read_plain_pixels(in, order, limit_bytes));
    if (pixels) return std::move(*pixels);
    if (pixels.error().code == ErrorCode::bad_data) return pixels.error();
    return std::nullopt;
}

}  // namespace kitloft::detail

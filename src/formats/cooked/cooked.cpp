#include "formats/cooked/cooked.hpp"

#include <algorithm>
#include <utility>

#include "cooked/record.hpp"
#include "core/reserve.hpp"
#include "formats/cooked/lists.hpp"

namespace kitloft::detail {
namespace {

constexpr std::size_t least_picture_bytes = 9;

void put_image(CookedWriter& out, const Image& image) {
    out.value<std::int32_t>(image.width);
    out.value<std::int32_t>(image.height);
    out.array<Color>(image.pixels);
}

/// Takes its size from `allowed_bytes`.
Image get_image(CookedReader& in, const FormatLimits& limits, std::uint64_t& allowed_bytes) {
    Image image{in.value<std::int32_t>(), in.value<std::int32_t>()};
    in.require(image.width > 0 && image.height > 0, "a picture has no size");
    if (!in.require_room(std::max(image.width, image.height) <= limits.image_side_pixels)) return {};
    std::uint64_t missing_bytes = static_cast<std::uint64_t>(image.width) * image.height * sizeof(Color);
    if (!in.require_room(missing_bytes <= allowed_bytes)) return {};
    allowed_bytes -= missing_bytes;
    image.pixels = in.array<Color>(missing_bytes);
    in.require(missing_bytes == 0, "a picture lacks pixels");
    return image;
}

Image get_run_coded_image(CookedReader& in, const FormatLimits& limits) {
    CookedPixelReader reader{in};
    const CookedImageHeader& header = reader.header();
    if (!in.require_room(std::max(header.width, header.height) <= limits.image_side_pixels &&
                         header.pixel_count() <= PTRDIFF_MAX / sizeof(Color))) {
        return {};
    }
    Image image{header.width, header.height};
    const auto total = static_cast<std::size_t>(header.pixel_count());
    reserve_to_fill(image.pixels, total);
    while (in.ok() && image.pixels.size() < total) {
        const std::size_t added = std::min(total - image.pixels.size(), cooked_block_pixels);
        image.pixels.resize(image.pixels.size() + added);
        reader.read_block(std::as_writable_bytes(std::span{image.pixels}.last(added)));
    }
    return image;
}

}  // namespace

LoaderOptions with_cooked(std::string_view kind, std::vector<std::string> extensions) {
    return {.extensions = std::move(extensions), .cooked = std::string{can_cook() ? kind : ""}};
}

std::vector<std::byte> cook_image(const Image& image, std::uint8_t channels) {
    return cook_pixels({image.width, image.height, channels}, image.pixels);
}

Result<Image> read_cooked_image(ByteView cooked, const FormatLimits& limits) {
    CookedReader in{cooked, cooked_image_version};
    std::uint64_t allowed_bytes = UINT64_MAX;
    return in.finish(in.version() == 1 ? get_image(in, limits, allowed_bytes) : get_run_coded_image(in, limits));
}

std::vector<std::byte> cook_pictures(const std::vector<EmbeddedPicture>& pictures) {
    const auto is_decoded = [](const EmbeddedPicture& picture) { return picture.decoded.has_value(); };
    const auto is_broken = [](const EmbeddedPicture& picture) {
        return !picture.encoded || (picture.decoded && !*picture.decoded);
    };
    if (std::ranges::none_of(pictures, is_decoded) || std::ranges::any_of(pictures, is_broken)) return {};
    CookedWriter out;
    put_each(out, pictures, [&](const EmbeddedPicture& picture) {
        out.count(picture.image_index);
        out.array(picture.encoded->bytes());
        out.value(static_cast<std::uint8_t>(is_decoded(picture)));
        if (picture.decoded) put_image(out, **picture.decoded);
    });
    return std::move(out).finish();
}

Result<std::vector<EmbeddedPicture>> read_cooked_pictures(ByteView cooked, const FormatLimits& limits) {
    CookedReader in{cooked};
    std::uint64_t allowed_bytes = limits.model_bytes;
    return in.finish(get_each(in, least_picture_bytes, [&] {
        EmbeddedPicture picture{in.value<std::uint32_t>(), SharedBytes::own(in.array<std::byte>(allowed_bytes)), {}};
        if (in.choice(true)) picture.decoded.emplace(get_image(in, limits, allowed_bytes));
        return picture;
    }));
}

}  // namespace kitloft::detail

#include "formats/image/decode.hpp"

#include <algorithm>

#include "formats/errors.hpp"

namespace kitloft::detail {
namespace {

/// TGA has no signature, but its second and third bytes have few valid values.
bool looks_like_tga(std::string_view file) {
    constexpr std::string_view image_types = "\x01\x02\x03\x09\x0A\x0B";
    return file.size() >= 3 && (file[1] == 0 || file[1] == 1) && image_types.find(file[2]) != std::string_view::npos;
}

Result<Image> decode_any(ByteView bytes, const FormatLimits& limits) {
    const std::string_view file = as_text(bytes);
    if (file.starts_with("\x89PNG")) return decode_png(bytes, limits);
    if (file.starts_with("\xFF\xD8")) return decode_jpeg(bytes, limits);
    if (file.starts_with("BM") || looks_like_tga(file)) return decode_bmp_or_tga(bytes, limits);
    return unknown_contents(file, "a PNG, JPEG, BMP or TGA picture");
}

}  // namespace

Result<Image> decode_image(ByteView bytes, const ImageSettings& settings, const FormatLimits& limits) {
    Result<Image> image = decode_any(bytes, limits);
    apply_settings(image, settings);
    return image;
}

Result<Image> read_image(LoadContext& in, const FormatLimits& limits) {
    return decode_any(in.bytes(), limits);
}

Result<void> check_image_size(std::int64_t width, std::int64_t height, const FormatLimits& limits) {
    const std::string size = "the picture is " + std::to_string(width) + " x " + std::to_string(height) + " pixels";
    if (width <= 0 || height <= 0) return Error{size + ". Export one with at least one pixel."};
    if (std::max(width, height) > limits.image_side_pixels) {
        return past_limit(size, "image_side_pixels", limits.image_side_pixels);
    }
    return {};
}

void apply_settings(Result<Image>& image, const ImageSettings& settings) {
    if (image && settings.color_key) std::ranges::replace(image->pixels, *settings.color_key, Color{0, 0, 0, 0});
}

}  // namespace kitloft::detail

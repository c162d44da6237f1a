#include "formats/image/decode.hpp"

#include <algorithm>
#include <utility>

#include "formats/ase/image.hpp"
#include "formats/ase/signature.hpp"
#include "formats/errors.hpp"
#include "media/alpha.hpp"

namespace kitloft::detail {
namespace {

/// TGA has no signature, but its second and third bytes have few valid values.
bool looks_like_tga(std::string_view file) {
    constexpr std::string_view image_types = "\x01\x02\x03\x09\x0A\x0B";
    if (file.size() < 3 || image_types.find(file[2]) == std::string_view::npos) return false;
    // A Windows icon begins like a picture of palette indices that has no palette.
    return file[1] == 1 || (file[1] == 0 && file[2] != 1);
}

}  // namespace

Result<void> ImageDecoding::admit(std::int64_t width, std::int64_t height) const {
    if (Result<void> fits = check_image_size(width, height, limits); !fits || !reserve) return fits;
    return reserve(static_cast<std::uint64_t>(width * height) * sizeof(Color));
}

void ImageDecoding::forgive(const std::string& fault) {
    constexpr std::size_t most_warnings = 4;
    if (warnings.size() == most_warnings) return;
    std::string warning = fault + ". The picture is loaded all the same; export it again to mend that.";
    if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(std::move(warning));
}

Result<Image> decode_image(ByteView bytes, ImageDecoding& decoding) {
    const std::string_view file = as_text(bytes);
    // It starts with its size, which may look like any other signature.
    if (ase::has_signature(file)) return ase::decode_first_frame(bytes, decoding);
    if (file.starts_with("\x89PNG")) return decode_png(bytes, decoding);
    if (file.starts_with("\xFF\xD8")) return decode_jpeg(bytes, decoding);
    if (file.starts_with("BM")) return decode_bmp(bytes, decoding);
    if (file.starts_with("RIFF") && file.size() >= 12 && file.substr(8, 4) == "WEBP")
        return decode_webp(bytes, decoding);
    if (looks_like_tga(file)) return decode_tga(bytes, decoding);
    return unknown_contents(file, "a PNG, JPEG, WebP, BMP or TGA picture");
}

Result<Image> decode_image(ByteView bytes, const ImageSettings& settings, const FormatLimits& limits) {
    ImageDecoding decoding{limits};
    Result<Image> image = decode_image(bytes, decoding);
    apply_settings(image, settings);
    return image;
}

Result<Image> read_image(LoadContext& in, const FormatLimits& limits) {
    ImageDecoding decoding{limits};
    Result<Image> image = decode_image(in.bytes(), decoding);
    if (!image) return image;
    for (std::string& warning : decoding.warnings) in.warn(std::move(warning));
    return image;
}

std::string_view without_zero_fill(std::string_view file) noexcept {
    constexpr std::size_t most_zeros_in_data = 4;
    return file.substr(0, file.find_last_not_of('\0') + 1 + most_zeros_in_data);
}

Result<void> check_image_size(std::int64_t width, std::int64_t height, const FormatLimits& limits) {
    const std::string size = "the picture is " + std::to_string(width) + " x " + std::to_string(height) + " pixels";
    if (width <= 0 || height <= 0) return Error{size + ". Export one with at least one pixel."};
    if (std::max(width, height) > limits.image_side_pixels) {
        return past_limit(size, "image_side_pixels", limits.image_side_pixels);
    }
    return {};
}

void make_opaque_if_all_clear(Image& image) {
    if (std::ranges::any_of(image.pixels, [](Color pixel) { return pixel.a != 0; })) return;
    for (Color& pixel : image.pixels) pixel.a = 255;
}

void apply_settings(Result<Image>& image, const ImageSettings& settings) {
    if (image && settings.premultiplied) std::ranges::transform(image->pixels, image->pixels.begin(), straight);
    if (image && settings.color_key) std::ranges::replace(image->pixels, *settings.color_key, Color{0, 0, 0, 0});
}

}  // namespace kitloft::detail

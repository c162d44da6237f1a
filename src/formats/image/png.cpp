#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <system_error>
#include <utility>

#include <kitloft/formats/png.hpp>

#include "core/files.hpp"
#include "core/reserve.hpp"
#include "formats/bytes.hpp"
#include "formats/errors.hpp"
#include "formats/image/png_library.hpp"
#include "formats/image/png_whole.hpp"

namespace kitloft {

#if KITLOFT_HAS_SPNG || KITLOFT_HAS_LIBPNG

Result<Image> detail::decode_png(ByteView bytes, ImageDecoding& decoding) {
    Result<PngChunks> chunks = PngChunks::pick(as_text(bytes), decoding);
    if (!chunks) return chunks.error();
    // Both decoders may ask, but the memory must be reserved only once.
    bool admitted = false;
    const auto admit = [&](std::uint32_t width, std::uint32_t height, int bit_depth) -> Result<void> {
        if (std::exchange(admitted, true)) return {};
        if (auto fits = decoding.admit(width, height); !fits) return fits;
        const std::uint64_t least_bytes = std::uint64_t{width} * height / 8 * bit_depth;
        if (least_bytes / best_deflate_ratio > bytes.size()) return broken_file("PNG", cut_short);
        return {};
    };
    if (const std::optional<WholePng> png = WholePng::open(*chunks)) {
        if (auto fits = admit(png->width(), png->height(), png->bit_depth()); !fits) return fits.error();
        if (std::optional<Image> image = png->decode()) return std::move(*image);
    }
    return decode_png_chunks(*chunks, [&](std::uint32_t width, std::uint32_t height, int bit_depth) -> Result<Image> {
        if (auto fits = admit(width, height, bit_depth); !fits) return fits.error();
        Image image{static_cast<int>(width), static_cast<int>(height)};
        reserve_to_fill(image.pixels, std::size_t{width} * height);
        return image;
    });
}

Result<std::vector<std::byte>> encode_png(const Image& image) {
    if (image.width <= 0 || image.height <= 0 ||
        image.pixels.size() != static_cast<std::size_t>(image.width) * image.height) {
        return Error{"cannot make a PNG of an image that is " + std::to_string(image.width) + " x " +
                     std::to_string(image.height) + " and holds " + std::to_string(image.pixels.size()) + " pixels."};
    }
    return detail::encode_png_pixels(image);
}

#else

Result<Image> detail::decode_png(ByteView /*bytes*/, ImageDecoding& /*decoding*/) {
    return missing_library("reading PNG", "libspng or libpng");
}

Result<std::vector<std::byte>> encode_png(const Image& /*image*/) {
    return detail::missing_library("writing PNG", "libspng or libpng");
}

#endif

Result<void> save_png(const Image& image, std::string_view path) {
    const auto failed = [&](const std::string& cause, ErrorCode code) {
        return Error{std::string{path} + ": " + cause, code, 0, std::string{path}};
    };
    const Result<std::vector<std::byte>> bytes = encode_png(image);
    if (!bytes) return failed(bytes.error().message, bytes.error().code);

    // An earlier picture stays whole until the new one is. Anything else, such as a pipe, is written to directly.
    const std::filesystem::path target = detail::path_from_utf8(path);
    if (std::error_code not_a_file; std::filesystem::file_size(target, not_a_file) > 0 && !not_a_file) {
        return detail::write_whole_file(path, detail::as_text(*bytes));
    }
    std::ofstream file{target, std::ios::binary};
    file << detail::as_text(*bytes);
    file.close();
    if (file) return {};
    return failed("cannot be written: " + std::generic_category().message(errno) +
                      ". Check that its folder exists, can be written to and has room.",
                  ErrorCode::io);
}

}  // namespace kitloft

#include "formats/errors.hpp"
#include "formats/image/decode.hpp"

#if KITLOFT_HAS_WEBP
#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <webp/decode.h>
#endif

namespace kitloft::detail {

#if KITLOFT_HAS_WEBP

namespace {

constexpr std::size_t riff_chunk_header_bytes = 8;
constexpr std::size_t webp_header_bytes = 12;

Error broken_webp(VP8StatusCode status) {
    if (status == VP8_STATUS_OUT_OF_MEMORY) {
        return {"there is not enough memory to decode this WebP picture. Make it smaller.", ErrorCode::over_limit};
    }
    return broken_file("WebP", status == VP8_STATUS_NOT_ENOUGH_DATA ? cut_short : "its data is damaged");
}

Result<WebPBitstreamFeatures> webp_features(std::string_view data) {
    WebPBitstreamFeatures features{};
    const VP8StatusCode status =
        WebPGetFeatures(reinterpret_cast<const std::uint8_t*>(data.data()), data.size(), &features);
    if (status != VP8_STATUS_OK) return broken_webp(status);
    return features;
}

/// `data` is a still file, the chunks of one frame, or the contents of a VP8 or VP8L chunk. libwebp allocates the
/// pixels, and touches rows only as they arrive, so a header that lies about the size costs no memory.
Result<Image> decode_webp_pixels(std::string_view data) {
    WebPDecoderConfig config{};
    if (WebPInitDecoderConfig(&config) == 0) return missing_library("reading WebP", "a matching version of libwebp");
    config.output.colorspace = MODE_RGBA;
    const std::unique_ptr<WebPDecBuffer, decltype(&WebPFreeDecBuffer)> buffer{&config.output, WebPFreeDecBuffer};
    const VP8StatusCode status = WebPDecode(reinterpret_cast<const std::uint8_t*>(data.data()), data.size(), &config);
    if (status != VP8_STATUS_OK) return broken_webp(status);
    const auto* pixels = reinterpret_cast<const Color*>(buffer->u.RGBA.rgba);
    return Image{
        buffer->width, buffer->height, {pixels, pixels + static_cast<std::size_t>(buffer->width) * buffer->height}};
}

/// The contents of the first chunk that has one of the types, if it is whole.
std::optional<std::string_view> find_webp_chunk(std::string_view chunks,
                                                std::initializer_list<std::string_view> types) {
    while (chunks.size() >= riff_chunk_header_bytes) {
        const std::size_t size = little_endian_at(chunks, 4, 4);
        if (size > chunks.size() - riff_chunk_header_bytes) break;
        if (std::ranges::count(types, chunks.substr(0, 4)) != 0) return chunks.substr(riff_chunk_header_bytes, size);
        chunks.remove_prefix(std::min(chunks.size(), riff_chunk_header_bytes + size + size % 2));
    }
    return std::nullopt;
}

/// Zeros decode as a flat area, and such an area is also encoded as zeros. But an encoder leaves no more of them than
/// the picture needs, so a whole picture cannot do without its last few.
bool is_zero_filled_webp(std::string_view chunks, const WebPBitstreamFeatures& whole) {
    constexpr std::size_t most_spare_zeros = 16;
    const std::string_view pixels = find_webp_chunk(chunks, {"VP8 ", "VP8L"}).value_or(std::string_view{});
    const std::size_t zeros = pixels.size() - (pixels.find_last_not_of('\0') + 1);
    if (zeros <= most_spare_zeros) return false;
    const std::string_view shorter = pixels.substr(0, pixels.size() - most_spare_zeros);
    // Only the picture's own size has been admitted, and this chunk could hold anything.
    const Result<WebPBitstreamFeatures> found = webp_features(shorter);
    return found && found->width == whole.width && found->height == whole.height && decode_webp_pixels(shorter);
}

/// The frame may cover only part of the canvas. As in browsers, the rest is transparent, whatever background colour the
/// file suggests.
Result<Image> decode_first_webp_frame(std::string_view file, int width, int height) {
    constexpr std::size_t frame_header_bytes = 16;
    const std::optional<std::string_view> frame = find_webp_chunk(file.substr(webp_header_bytes), {"ANMF"});
    if (!frame || frame->size() <= frame_header_bytes) return broken_file("WebP", "its animation has no frames");
    const int left = 2 * static_cast<int>(little_endian_at(*frame, 0, 3));
    const int top = 2 * static_cast<int>(little_endian_at(*frame, 3, 3));
    const std::string_view data = frame->substr(frame_header_bytes);

    const Result<WebPBitstreamFeatures> features = webp_features(data);
    if (!features) return features.error();
    if (left + features->width > width || top + features->height > height) {
        return broken_file("WebP", "its first frame reaches outside its canvas");
    }
    if (is_zero_filled_webp(data, *features)) return broken_file("WebP", cut_short);
    Result<Image> part = decode_webp_pixels(data);
    if (!part || (part->width == width && part->height == height)) return part;
    Image canvas = Image::filled(width, height);
    for (int y = 0; y < part->height; ++y) std::copy_n(&part->at(0, y), part->width, &canvas.at(left, top + y));
    return canvas;
}

}  // namespace

Result<Image> decode_webp(ByteView bytes, ImageDecoding& decoding) {
    std::string_view file = as_text(bytes);
    const std::uint64_t stated_bytes = std::uint64_t{little_endian_at(file, 4, 4)} + riff_chunk_header_bytes;
    if (stated_bytes > file.size()) return broken_file("WebP", cut_short);
    if (stated_bytes < webp_header_bytes) return broken_file("WebP", "its header gives no size");
    // A byte of padding may or may not be counted.
    if (file.size() > stated_bytes + stated_bytes % 2) {
        decoding.forgive("it has " + std::to_string(file.size() - stated_bytes) + " bytes after its end");
    }
    file = file.substr(0, static_cast<std::size_t>(stated_bytes));

    const Result<WebPBitstreamFeatures> features = webp_features(file);
    if (!features) return features.error();
    if (const Result<void> fits = decoding.admit(features->width, features->height); !fits) return fits.error();
    if (features->has_animation != 0) return decode_first_webp_frame(file, features->width, features->height);
    if (is_zero_filled_webp(file.substr(webp_header_bytes), *features)) return broken_file("WebP", cut_short);
    return decode_webp_pixels(file);
}

#else

Result<Image> decode_webp(ByteView /*bytes*/, ImageDecoding& /*decoding*/) {
    return missing_library("reading WebP", "libwebp");
}

#endif

}  // namespace kitloft::detail

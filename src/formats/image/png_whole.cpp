#include "formats/image/png_whole.hpp"

#if KITLOFT_HAS_DEFLATE
#include <algorithm>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include <libdeflate.h>

#include "core/reserve.hpp"
#include "formats/bytes.hpp"
#include "formats/image/png_filters.hpp"
#endif

namespace kitloft::detail {

#if KITLOFT_HAS_DEFLATE

namespace {

enum PngColorType { png_grey = 0, png_rgb = 2, png_indexed = 3, png_grey_alpha = 4, png_rgba = 6 };

/// All the memory is touched before the data is known to fill it. So the data must be enough to, and for a picture past
/// 4096 x 4096, in proportion to it.
bool is_worth_unpacking_whole(std::uint64_t pixels, std::size_t pixel_bits, std::uint64_t packed_bytes) {
    constexpr std::uint64_t always_pixels = 1U << 24U;
    constexpr std::uint64_t most_pixels = 1U << 28U;  // So that sizes fit in 32 bits.
    return pixels != 0 && pixels <= std::min(always_pixels + 64 * packed_bytes, most_pixels) &&
           pixels * pixel_bits / 8 <= best_deflate_ratio * packed_bytes;
}

/// False unless the chunks hold one zlib stream that fills `rows` exactly.
bool inflate_png_rows(std::span<const std::string_view> chunks, std::span<std::uint8_t> rows) {
    std::string joined;
    if (chunks.size() > 1)
        joined.reserve(static_cast<std::size_t>(chunks.back().data() - chunks.front().data()) + chunks.back().size());
    for (const std::string_view chunk : chunks) {
        if (!PngChunk{chunk}.is_intact()) return false;
        if (chunks.size() > 1) joined += PngChunk{chunk}.data();
    }
    const std::string_view stream = chunks.size() > 1 ? joined : PngChunk{chunks.front()}.data();

    // Deflate, a window of at most 32 KiB, and no preset dictionary.
    const std::uint32_t header = png_number(stream.substr(0, 2));
    if (stream.size() < 6 || (header & 0x8F20U) != 0x0800 || header % 31 != 0) return false;
    // Each chunk's CRC is checked, so zlib's own checksum would only cover the same bytes again.
    const std::string_view packed = stream.substr(2, stream.size() - 6);
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor{
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
    std::size_t used = 0;
    return decompressor &&
           libdeflate_deflate_decompress_ex(decompressor.get(), packed.data(), packed.size(), rows.data(), rows.size(),
                                            &used, nullptr) == LIBDEFLATE_SUCCESS &&
           used == packed.size();
}

template <unsigned Depth>
bool look_up_png_row(const std::uint8_t* row, std::span<const Color> colors, std::span<Color> pixels) {
    constexpr unsigned per_byte = 8 / Depth;
    for (std::size_t x = 0; x < pixels.size(); ++x) {
        const unsigned index = row[x / per_byte] >> (8 - Depth - x % per_byte * Depth) & ((1U << Depth) - 1);
        if (index >= colors.size()) return false;
        pixels[x] = colors[index];
    }
    return true;
}

}  // namespace

std::optional<WholePng> WholePng::open(const PngChunks& chunks) {
    std::string_view rest = chunks.chunks_before_pixels();
    const std::optional<PngChunk> header = first_png_chunk(rest);
    if (!header || header->type() != "IHDR" || header->data().size() != 13 || !header->is_intact()) return std::nullopt;
    const std::string_view fields = header->data();
    WholePng png;
    png.chunks_ = &chunks;
    png.width_ = png_number(fields);
    png.height_ = png_number(fields.substr(4));
    png.depth_ = static_cast<unsigned char>(fields[8]);
    png.color_type_ = static_cast<unsigned char>(fields[9]);
    const std::size_t samples = png.samples_per_pixel();
    const bool is_packed = samples == 1 && (png.depth_ == 1 || png.depth_ == 2 || png.depth_ == 4);
    if (samples == 0 || (png.depth_ != 8 && !is_packed) || png_number(fields.substr(10)) != 0) return std::nullopt;

    std::uint64_t packed_bytes = 0;
    for (const std::string_view chunk : chunks.pixel_chunks()) packed_bytes += chunk.size();
    if (!is_worth_unpacking_whole(std::uint64_t{png.width_} * png.height_, samples * png.depth_, packed_bytes))
        return std::nullopt;

    std::string_view palette;
    std::optional<std::string_view> transparency;
    rest.remove_prefix(header->whole.size());
    while (const std::optional<PngChunk> chunk = first_png_chunk(rest)) {
        if (!chunk->is_intact()) return std::nullopt;
        if (chunk->type() == "PLTE") palette = chunk->data();
        if (chunk->type() == "tRNS") transparency = chunk->data();
        rest.remove_prefix(chunk->whole.size());
    }
    if (!png.take_colors(palette, transparency)) return std::nullopt;
    return png;
}

std::size_t WholePng::samples_per_pixel() const noexcept {
    switch (color_type_) {
        case png_grey:
        case png_indexed:
            return 1;
        case png_grey_alpha:
            return 2;
        case png_rgb:
            return 3;
        default:
            return color_type_ == png_rgba ? 4 : 0;
    }
}

bool WholePng::take_colors(std::string_view palette, std::optional<std::string_view> transparency) {
    const auto byte = [](std::string_view bytes, std::size_t at) { return static_cast<std::uint8_t>(bytes[at]); };
    const std::string_view alphas = transparency.value_or(std::string_view{});
    if (color_type_ == png_indexed) {
        colors_.resize(palette.size() / 3);
        for (std::size_t index = 0; index < colors_.size(); ++index) {
            colors_[index] = {byte(palette, 3 * index), byte(palette, 3 * index + 1), byte(palette, 3 * index + 2),
                              index < alphas.size() ? byte(alphas, index) : std::uint8_t{255}};
        }
        return !colors_.empty() && (!transparency || !alphas.empty());
    }
    if (color_type_ == png_grey) {
        colors_.resize(std::size_t{1} << depth_);
        for (std::size_t index = 0; index < colors_.size(); ++index) {
            const auto level = static_cast<std::uint8_t>(index * 255 / (colors_.size() - 1));
            colors_[index] = {level, level, level};
        }
        if (!transparency) return true;
        if (alphas.size() != 2 || png_number(alphas) >= colors_.size()) return false;
        colors_[png_number(alphas)].a = 0;
        return true;
    }
    if (!transparency) return true;
    if (color_type_ != png_rgb || alphas.size() != 6 || (alphas[0] | alphas[2] | alphas[4]) != 0) return false;
    color_key_ = Color{byte(alphas, 1), byte(alphas, 3), byte(alphas, 5)};
    return true;
}

bool WholePng::expand_row(const std::uint8_t* row, Color* pixels) const noexcept {
    const std::span out{pixels, width_};
    if (color_type_ == png_rgb) {
        for (Color& pixel : out) {
            // One move of four bytes, of which the last is the next pixel's.
            std::memcpy(static_cast<void*>(&pixel), std::exchange(row, row + 3), sizeof(pixel));
            pixel.a = 255;
        }
        if (color_key_) std::ranges::replace(out, *color_key_, Color{color_key_->r, color_key_->g, color_key_->b, 0});
        return true;
    }
    if (color_type_ == png_grey_alpha) {
        for (std::size_t x = 0; x < out.size(); ++x) out[x] = {row[2 * x], row[2 * x], row[2 * x], row[2 * x + 1]};
        return true;
    }
    if (depth_ == 8) return look_up_png_row<8>(row, colors_, out);
    if (depth_ == 4) return look_up_png_row<4>(row, colors_, out);
    return depth_ == 2 ? look_up_png_row<2>(row, colors_, out) : look_up_png_row<1>(row, colors_, out);
}

std::optional<Image> WholePng::decode() const {
    const std::size_t samples = samples_per_pixel();
    const auto row_bytes = static_cast<std::size_t>((std::uint64_t{width_} * samples * depth_ + 7) / 8);
    const std::size_t count = std::size_t{width_} * height_;

    // The filtered rows lie at the end of the picture's memory, and finished rows fill it from the start. Each row has
    // a byte for its filter, so with that much more memory the one never overtakes the other.
    const std::size_t room = count + height_ / sizeof(Color) + 1;
    Image image{static_cast<int>(width_), static_cast<int>(height_)};
    reserve_to_fill(image.pixels, room + 1);
    image.pixels.resize(room + 1);
    auto* const start = reinterpret_cast<std::uint8_t*>(image.pixels.data());
    const std::size_t filtered_bytes = (row_bytes + 1) * height_;
    std::uint8_t* filtered = start + room * sizeof(Color) - filtered_bytes;
    if (!inflate_png_rows(chunks_->pixel_chunks(), {filtered, filtered_bytes})) return std::nullopt;

    const std::size_t padded_bytes = row_bytes + png_row_padding;
    std::vector<std::uint8_t> two_rows(2 * padded_bytes);
    std::uint8_t* row = two_rows.data();
    std::uint8_t* above = row + padded_bytes;
    for (std::size_t first = 0; first < count; first += width_, filtered += row_bytes + 1) {
        if (!unfilter_png_row(filtered[0], {filtered + 1, row_bytes}, above, samples, row)) return std::nullopt;
        if (color_type_ == png_rgba) {
            std::memcpy(start + first * sizeof(Color), row, row_bytes);
        } else if (!expand_row(row, &image.pixels[first])) {
            return std::nullopt;
        }
        std::swap(row, above);
    }
    image.pixels.resize(count);
    return image;
}

#else

std::optional<WholePng> WholePng::open(const PngChunks& /*chunks*/) {
    return std::nullopt;
}

std::optional<Image> WholePng::decode() const {
    return std::nullopt;
}

#endif

}  // namespace kitloft::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/image/png_chunks.hpp"

namespace kitloft::detail {

/// The quick way to decode a PNG: libdeflate unpacks all of it at once, into the memory of the finished picture. It
/// takes only flawless files of at most 8 bits a sample that are not interlaced, which is nearly all game art. The PNG
/// library reads the rest, and words every error.
class WholePng {
public:
    /// Nothing if the file is not of that kind, or libdeflate is missing. The chunks must outlive the result.
    [[nodiscard]] static std::optional<WholePng> open(const PngChunks& chunks);

    [[nodiscard]] std::uint32_t width() const noexcept { return width_; }
    [[nodiscard]] std::uint32_t height() const noexcept { return height_; }
    [[nodiscard]] int bit_depth() const noexcept { return depth_; }

    /// Nothing if anything is wrong with the pixels. The size must have been admitted.
    [[nodiscard]] std::optional<Image> decode() const;

private:
    [[nodiscard]] bool take_colors(std::string_view palette, std::optional<std::string_view> transparency);
    [[nodiscard]] std::size_t samples_per_pixel() const noexcept;
    /// False if a pixel is past the palette's end.
    [[nodiscard]] bool expand_row(const std::uint8_t* row, Color* pixels) const noexcept;

    const PngChunks* chunks_ = nullptr;
    std::uint32_t width_ = 0;
    std::uint32_t height_ = 0;
    int depth_ = 0;
    int color_type_ = 0;
    std::vector<Color> colors_;       ///< For each index, or level of grey.
    std::optional<Color> color_key_;  ///< The transparent colour of a true-colour picture.
};

}  // namespace kitloft::detail

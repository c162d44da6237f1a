#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <kitloft/media/color.hpp>

namespace kitloft {

/// Pixels in memory: RGBA8 with straight alpha, top row first, with no padding between rows.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Color> pixels{};  ///< `width * height` of them.

    /// An image of one colour; transparent by default. Neither side may be negative.
    [[nodiscard]] static Image filled(int width, int height, Color color = {0, 0, 0, 0});

    /// `x` and `y` must be inside the image; they are not checked.
    [[nodiscard]] Color& at(int x, int y) noexcept { return pixels[static_cast<std::size_t>(y) * width + x]; }
    [[nodiscard]] Color at(int x, int y) const noexcept { return pixels[static_cast<std::size_t>(y) * width + x]; }

    [[nodiscard]] std::span<const std::byte> bytes() const noexcept { return std::as_bytes(std::span{pixels}); }

    friend bool operator==(const Image&, const Image&) = default;
};

/// Settings for loading an `Image`. Different settings give different assets.
struct ImageSettings {
    std::optional<Color> color_key{};  ///< Pixels of exactly this colour, alpha included, become transparent.
    /// The file's colours are multiplied by their alpha, as in an atlas with `pma`. Loading divides that out again.
    bool premultiplied = false;

    friend bool operator==(const ImageSettings&, const ImageSettings&) = default;
};

/// Returns the magenta and black checkerboard that is drawn for a missing or broken image.
[[nodiscard]] Image placeholder_image();

}  // namespace kitloft

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <kitloft/core/color.hpp>

#include "cooked/record.hpp"

// The cooked file of an image. docs/packs.md has the layout.

namespace kitloft::detail {

inline constexpr std::string_view cooked_image_kind = "image";
inline constexpr std::uint32_t cooked_image_version = 2;
/// The pixels come in blocks of this many, and then one of the rest.
inline constexpr std::size_t cooked_block_pixels = cooked_block_bytes / sizeof(Color);

struct CookedImageHeader {
    std::int32_t width = 0;
    std::int32_t height = 0;
    /// The original's: 1 for grey, 2 with alpha, 3 for colour, 4 with alpha. 0 if other libraries may decode it to
    /// other pixels.
    std::uint8_t channels = 0;

    [[nodiscard]] std::uint64_t pixel_count() const noexcept {
        return static_cast<std::uint64_t>(width) * static_cast<std::uint64_t>(height);
    }
};

[[nodiscard]] std::vector<std::byte> cook_pixels(const CookedImageHeader& header, std::span<const Color> pixels);

enum class ChannelOrder { rgba, bgra };

/// Reads what `cook_pixels` wrote. Faults are left in the `CookedReader`.
class CookedPixelReader {
public:
    /// Reads the header, and checks that the file is long enough for so many pixels.
    explicit CookedPixelReader(CookedReader& in, ChannelOrder order = ChannelOrder::rgba);

    [[nodiscard]] const CookedImageHeader& header() const noexcept { return header_; }
    /// `into` has room for exactly the next block's pixels.
    void read_block(std::span<std::byte> into);

private:
    CookedReader* in_;
    ChannelOrder order_;
    CookedImageHeader header_;
    std::vector<std::byte> starts_;
    std::vector<std::byte> colors_;
};

}  // namespace kitloft::detail

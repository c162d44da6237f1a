#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace kitloft::detail {

/// A pixel of three bytes is moved as four, so this many past the end of each row may be read or written.
inline constexpr std::size_t png_row_padding = 1;

/// Undoes the filter of one row, whose pixels have from 1 to 4 bytes. `above` is the finished row before it, or zeros.
/// The three rows must not overlap. False if there is no such filter.
[[nodiscard]] bool unfilter_png_row(int filter, std::span<const std::uint8_t> filtered, const std::uint8_t* above,
                                    std::size_t pixel_bytes, std::uint8_t* row) noexcept;

}  // namespace kitloft::detail

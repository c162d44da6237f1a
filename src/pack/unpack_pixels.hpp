#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <kitloft/assets/shared_bytes.hpp>
#include <kitloft/core/result.hpp>

#include "cooked/pixels.hpp"

namespace kitloft::detail {

/// Nothing unless `kind` is one of those that are made from an image's cooked file.
[[nodiscard]] std::optional<ChannelOrder> order_of_pixels(std::string_view kind) noexcept;

/// Turns an image's cooked file into what `cooked_pixels` reads. Nothing if the original must be loaded: another
/// library may decode that differently, the version is not the present one, or the pixels are over the limit.
[[nodiscard]] Result<std::optional<SharedBytes>> unpack_pixels(std::span<const std::byte> cooked, ChannelOrder order,
                                                               std::uint64_t limit_bytes);

}  // namespace kitloft::detail

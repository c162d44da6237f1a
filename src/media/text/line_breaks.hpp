#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <kitloft/media/text_layout.hpp>

namespace kitloft::detail {

/// Sets each of `breaks` to whether a line may end after that character of a paragraph: by UAX #14, from libunibreak.
/// Without that, and in a paragraph of only ASCII and icons, lines end after spaces and hyphens.
void find_line_breaks(std::span<const std::uint32_t> paragraph, const TextLanguage& language,
                      std::vector<char>& breaks);

}  // namespace kitloft::detail

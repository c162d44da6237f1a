#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include <kitloft/core/result.hpp>

namespace kitloft::detail {

/// Blanks are skipped, and padding may be left out.
Result<std::vector<std::byte>> decode_base64(std::string_view text);

// Each unpacks into `out`, which the data must fill exactly.

/// Takes gzip too.
Result<void> unpack_zlib(std::span<const std::byte> packed, std::span<std::byte> out);
Result<void> unpack_zstd(std::span<const std::byte> packed, std::span<std::byte> out);

}  // namespace kitloft::detail

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bytes.hpp"

namespace kitloft::detail::ase {

[[nodiscard]] inline std::vector<std::string> extensions() {
    return {"aseprite", "ase"};
}

/// The magic number alone would do for one JPEG or WebP file in 65,536, so the colour depth counts too.
[[nodiscard]] inline bool has_signature(std::string_view file) noexcept {
    const std::uint32_t depth = little_endian_at(file, 12, 2);
    return little_endian_at(file, 4, 2) == 0xA5E0 && (file.size() < 14 || depth == 8 || depth == 16 || depth == 32);
}

}  // namespace kitloft::detail::ase

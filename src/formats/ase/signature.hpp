#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/core/error.hpp>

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

/// Two other formats have the extension "ase". Says which this is, if it is either.
[[nodiscard]] inline std::optional<Error> other_format(std::string_view file) {
    if (file.starts_with("ASEF")) {
        return Error{
            "this is an Adobe Swatch Exchange file, a list of colours, and not an Aseprite sprite. "
            "Kitloft does not read it.",
            ErrorCode::unsupported};
    }
    if (file.starts_with("*3DSMAX_ASCIIEXPORT")) {
        return Error{"this is a 3ds Max ASCII scene, and not an Aseprite sprite. Export it as glTF.",
                     ErrorCode::unsupported};
    }
    return std::nullopt;
}

}  // namespace kitloft::detail::ase

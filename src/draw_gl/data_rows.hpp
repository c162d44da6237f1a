#pragma once

#include <cstddef>
#include <string>

namespace kitloft::detail {

/// A list that a vertex shader reads is a texture with rows of this many texels, which every device allows.
/// WebGL2 has no buffer textures.
inline constexpr int data_row_bits = 11;
inline constexpr std::size_t data_row_texels = std::size_t{1} << data_row_bits;

/// GLSL that defines `kitloft_in_rows`, which gives the place of a list's texel in its texture.
[[nodiscard]] inline std::string data_row_code() {
    return "\nivec2 kitloft_in_rows(int at) { return ivec2(at & " + std::to_string(data_row_texels - 1) + ", at >> " +
           std::to_string(data_row_bits) + "); }\n";
}

}  // namespace kitloft::detail

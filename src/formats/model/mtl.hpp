#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/core/result.hpp>
#include <kitloft/media/model.hpp>

namespace kitloft::detail {

struct MtlMaterial {
    ModelMaterial material;  ///< All but its texture's image.
    std::string texture;     ///< The path in `map_Kd`, as written.
    glm::vec2 uv_offset{0};
    glm::vec2 uv_scale{1};
    std::vector<std::string> other_textures;  ///< Bump maps and the like, which are not drawn.
};

[[nodiscard]] Result<std::vector<MtlMaterial>> parse_mtl(std::string_view text);

}  // namespace kitloft::detail

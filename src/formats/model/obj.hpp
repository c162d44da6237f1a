#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/model.hpp>

namespace kitloft::detail {

/// All that an OBJ file says by itself.
struct ObjFile {
    std::vector<ModelMesh> meshes;
    std::vector<ModelNode> nodes;
    std::vector<std::string> material_names;  ///< What the parts' materials index. Empty for faces that name none.
    std::vector<std::string> libraries;       ///< What follows each `mtllib`, as written, each once.
    std::vector<std::string> notes;
    std::vector<Error> warnings;
};

[[nodiscard]] Result<ObjFile> parse_obj(std::string_view text, const FormatLimits& limits);

}  // namespace kitloft::detail

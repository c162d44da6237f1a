#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include <kitloft/assets/load_context.hpp>

namespace kitloft::detail {

/// The code of a shader, for a library that supplies any stage that is left empty.
struct ShaderStages {
    std::string vertex;
    std::string fragment;
};

inline Result<std::string> code_of_stage(const Result<AssetFile>& file) {
    if (!file) return file.error();
    if (file->text().empty()) return Error{.message = "the shader is empty", .file = file->path()};
    return std::string{file->text()};
}

/// With `vertex_file`, the asset's own file is the fragment stage. Otherwise its extension tells which it is, and the
/// other is the file of the same stem, if there is one.
inline Result<ShaderStages> read_shader_stages(LoadContext& in, const std::string& vertex_file) {
    Result<std::string> own = code_of_stage(static_cast<const AssetFile&>(in));
    if (!own) return own.error();

    std::string partner = vertex_file;
    bool own_is_vertex = false;
    if (partner.empty()) {
        const std::string extension = in.extension();
        const std::string stem{in.name().substr(0, in.name().size() - extension.size())};
        for (const auto& [vertex, fragment] : std::array{std::pair{"vert", "frag"}, std::pair{"vs", "fs"}}) {
            if (extension != vertex && extension != fragment) continue;
            own_is_vertex = extension == vertex;
            partner = stem + (own_is_vertex ? fragment : vertex);
            if (!in.exists(partner)) partner.clear();
        }
    }

    Result<std::string> other = partner.empty() ? std::string{} : code_of_stage(in.read(partner));
    if (!other) return other.error();
    if (own_is_vertex) return ShaderStages{std::move(*own), std::move(*other)};
    return ShaderStages{std::move(*other), std::move(*own)};
}

}  // namespace kitloft::detail

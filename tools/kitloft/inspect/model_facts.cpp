#include <set>

#include <kitloft/media.hpp>

#include "assets/paths.hpp"
#include "inspect/asset_facts.hpp"

namespace kitloft::tool {
namespace {

Facts describe_model(const Model& model) {
    std::int64_t vertices = 0;
    std::vector<std::string> mesh_names;
    for (const auto& mesh : model.meshes) {
        vertices += std::ssize(mesh->vertices);
        if (!mesh->name.empty()) mesh_names.push_back(mesh->name);
    }
    std::set<std::string> textures;
    for (const ModelMaterial& material : model.materials) {
        if (!material.texture.image.empty()) textures.emplace(detail::name_of(material.texture.image.path()));
    }
    return {{"kind", "model"},
            {"triangles", static_cast<std::int64_t>(model.triangle_count())},
            {"vertices", vertices},
            {"min", triple(model.bounds.min)},
            {"max", triple(model.bounds.max)},
            {"nodes", std::ssize(model.nodes)},
            {"meshes", std::ssize(model.meshes)},
            {"mesh_names", mesh_names},
            {"materials", std::ssize(model.materials)},
            {"material_names", names_of(model.materials)},
            {"textures", std::vector<std::string>{textures.begin(), textures.end()}},
            {"notes", model.notes}};
}

}  // namespace

Result<Facts> model_facts(Assets& assets, const std::string& path) {
    return load_facts<Model>(assets, path, describe_model);
}

}  // namespace kitloft::tool

#include <set>

#include <kitloft/media.hpp>

#include "assets/paths.hpp"
#include "inspect/asset_facts.hpp"

namespace kitloft::tool {
namespace {

Result<Facts> describe_model(const Model& model, const std::string& path, const PoseChoice& choice) {
    const Result<const ModelClip*> clip = choice.find_clip(model, path);
    if (!clip) return clip.error();
    ModelBounds bounds = model.bounds;
    if (*clip != nullptr) {
        ModelPose pose = model.rig->data().rest;
        model.rig->apply(**clip, choice.seconds.value_or(0), pose);
        bounds = model.rig->posed_mesh(pose).bounds;
    }
    static const RigData no_rig;
    const RigData& rig = model.rig ? model.rig->data() : no_rig;
    std::vector<std::string> joint_names;
    for (const RigNode& node : rig.nodes) {
        if (node.in_skin) joint_names.push_back(node.name);
    }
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
    return Facts{{"kind", "model"},
                 {"triangles", static_cast<std::int64_t>(model.triangle_count())},
                 {"vertices", vertices},
                 {"min", triple(bounds.min)},
                 {"max", triple(bounds.max)},
                 {"nodes", std::ssize(model.nodes)},
                 {"meshes", std::ssize(model.meshes)},
                 {"mesh_names", mesh_names},
                 {"materials", std::ssize(model.materials)},
                 {"material_names", names_of(model.materials)},
                 {"textures", std::vector<std::string>{textures.begin(), textures.end()}},
                 {"joints", std::ssize(joint_names)},
                 {"joint_names", joint_names},
                 {"clips", std::ssize(rig.clips)},
                 {"clip_names", names_of(rig.clips)},
                 {"notes", model.notes}};
}

}  // namespace

Result<Facts> model_facts(Assets& assets, const std::string& path, const PoseChoice& choice) {
    return load_facts<Model>(assets, path, [&](const Model& model) { return describe_model(model, path, choice); });
}

}  // namespace kitloft::tool

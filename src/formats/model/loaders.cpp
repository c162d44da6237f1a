#include "formats/model/loaders.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include <glm/mat3x3.hpp>

#include <kitloft/assets/assets.hpp>

#include "assets/paths.hpp"
#include "formats/cooked/cooked.hpp"
#include "formats/errors.hpp"
#include "formats/model/geometry.hpp"
#include "media/model/rig_index.hpp"

namespace kitloft::detail {
namespace {

/// One for each mesh and then each node, so that its place tells which. It is empty where the name is taken: by a mesh
/// in any letter case, for a node, or exactly by an earlier one.
std::vector<std::string> labels_of(const Model& model) {
    std::vector<std::string> labels;
    std::set<std::string_view> taken;
    std::set<std::string> of_meshes;
    for (const auto& mesh : model.meshes) {
        of_meshes.insert(fold_case(mesh->name));
        labels.push_back(taken.insert(mesh->name).second ? mesh->name : "");
    }
    for (const ModelNode& node : model.nodes) {
        const bool reached = !of_meshes.contains(fold_case(node.name)) && taken.insert(node.name).second;
        labels.push_back(reached ? node.name : "");
    }
    return labels;
}

/// Into the model's coordinates.
glm::mat4 global_transform_of(const std::vector<ModelNode>& nodes, int node) {
    glm::dmat4 global{1};
    for (; node >= 0; node = nodes[node].parent) global = glm::dmat4{nodes[node].transform} * global;
    return global;
}

std::vector<ModelNode> subtree(const std::vector<ModelNode>& nodes, int root) {
    std::vector<ModelNode> kept{{.name = nodes[root].name, .mesh = nodes[root].mesh, .skinned = nodes[root].skinned}};
    std::map<int, int> kept_as{{root, 0}};
    for (std::size_t i = root + 1; i < nodes.size(); ++i) {
        if (nodes[i].parent < root) continue;
        const auto parent = kept_as.find(nodes[i].parent);
        if (parent == kept_as.end()) continue;
        kept_as.emplace(i, kept.size());
        kept.emplace_back(nodes[i]).parent = parent->second;
    }
    if (std::ranges::none_of(kept, &ModelNode::skinned)) return kept;
    // An armature's own transform often converts its joints' units and axes, and without it the character falls over.
    const glm::mat4 global = global_transform_of(nodes, root);
    kept[0].transform = kept[0].skinned ? global : glm::mat4{glm::mat3{global}};
    return kept;
}

/// All but its meshes.
std::size_t own_bytes(const Model& model) {
    std::size_t total = std::span{model.meshes}.size_bytes();
    for (const ModelNode& node : model.nodes) total += sizeof(ModelNode) + node.name.size();
    for (const ModelMaterial& material : model.materials) total += sizeof(ModelMaterial) + material.name.size();
    for (const std::string& note : model.notes) total += sizeof(std::string) + note.size();
    return total;
}

std::size_t mesh_bytes(const ModelMesh& mesh) {
    return sizeof(ModelMesh) + mesh.name.size() + std::span{mesh.parts}.size_bytes() + geometry_bytes(mesh);
}

std::size_t meshes_bytes(const Model& model) {
    std::size_t total = 0;
    for (const auto& mesh : model.meshes) total += mesh_bytes(*mesh);
    return total;
}

/// Shared meshes need the whole's list of materials. Where that is long and outweighs them, as in a kit of many small
/// pieces, the part has copies of its meshes and only their materials, or all the parts would cost the square.
/// Returns whether it has copies.
bool give_materials(const Model& whole, Model& part) {
    constexpr std::size_t few_materials = 32;
    std::size_t geometry = 0;
    for (const auto& mesh : part.meshes) geometry += geometry_bytes(*mesh);
    if (whole.materials.size() <= few_materials || std::span{whole.materials}.size_bytes() <= geometry) {
        part.materials = whole.materials;
        return false;
    }
    std::map<std::uint32_t, std::uint32_t> kept_as;
    for (auto& mesh : part.meshes) {
        ModelMesh copy = *mesh;
        for (MeshPart& run : copy.parts) {
            const auto [kept, is_new] = kept_as.emplace(run.material, part.materials.size());
            if (is_new) part.materials.push_back(whole.materials[run.material]);
            run.material = kept->second;
        }
        mesh = std::make_shared<const ModelMesh>(std::move(copy));
    }
    return true;
}

Result<Model> make_part(LoadContext& in, const Handle<Model>& whole, std::size_t label) {
    Model part{.notes = whole->notes};
    if (label < whole->meshes.size()) {
        part.nodes.push_back({.name = whole->meshes[label]->name, .mesh = static_cast<int>(label)});
    } else {
        part.nodes = subtree(whole->nodes, static_cast<int>(label - whole->meshes.size()));
    }
    std::map<int, int> kept_as;
    for (ModelNode& node : part.nodes) {
        if (node.mesh < 0) continue;
        const auto [kept, is_new] = kept_as.emplace(node.mesh, part.meshes.size());
        if (is_new) part.meshes.push_back(whole->meshes[node.mesh]);
        node.mesh = kept->second;
    }
    const bool owns_meshes = give_materials(*whole, part);
    in.set_size_bytes(own_bytes(part) + (owns_meshes ? meshes_bytes(part) : 0));
    part.update_bounds();
    return part;
}

/// Returns the memory that it adds.
std::size_t give_rig(LoadContext& in, ModelFile::Rig rig, Model& model) {
    std::size_t size_bytes = rig_bytes(rig.data);
    for (const RigMesh& rigged : rig.data.meshes) size_bytes += rigged.mesh ? mesh_bytes(*rigged.mesh) : 0;
    Result<std::shared_ptr<const ModelRig>> made = std::move(rig).finish(model);
    if (!made) {
        in.warn(not_animated(made.error()));
        return 0;
    }
    model.rig = std::move(*made);
    return size_bytes;
}

Result<Model> assemble(LoadContext& in, ModelFile file) {
    Model model{.nodes = std::move(file.nodes), .notes = std::move(file.notes)};
    for (ModelMesh& mesh : file.meshes) model.meshes.push_back(std::make_shared<const ModelMesh>(std::move(mesh)));
    for (ModelFile::Material& stated : file.materials) model.materials.push_back(std::move(stated.material));
    model.update_bounds();
    bool finite = is_finite(model.bounds.min) && is_finite(model.bounds.max);
    for (const glm::mat4& transform : model.node_transforms()) {
        for (int column = 0; column < 4; ++column) finite = finite && is_finite(transform[column]);
    }
    if (!finite) return broken_file("a model", "its nodes' transforms go beyond what a float can hold");
    in.set_size_bytes(own_bytes(model) + meshes_bytes(model) +
                      (file.rig ? give_rig(in, std::move(*file.rig), model) : 0));
    return model;
}

void add_format(Assets& assets, Result<ModelFile> (*read)(LoadContext&, const FormatLimits&),
                Result<void> (*follow_references)(LoadContext&, ModelFile&), const FormatLimits& limits,
                std::vector<std::string> extensions) {
    assets.add_loader<Model>(
        [read, follow_references, limits](LoadContext& in) -> Result<Model> {
            Result<ModelFile> file = cooked_or_original(in, limits, read_cooked_model, read);
            if (!file) return file.error();
            if (file->outdated && in.read_original()) {
                // A pack must go on opening, so what its cooked file has is better than an error.
                if (Result<ModelFile> fresh = read(in, limits)) file = std::move(fresh);
            }
            for (Error& warning : file->warnings) in.warn(std::move(warning));
            if (const Result<void> followed = follow_references(in, *file); !followed) return followed.error();
            return assemble(in, std::move(*file));
        },
        with_cooked(cooked_model_kind, std::move(extensions)));
}

}  // namespace

#if !KITLOFT_HAS_TINYGLTF || !KITLOFT_HAS_JSON
Result<ModelFile> read_gltf(LoadContext& /*in*/, const FormatLimits& /*limits*/) {
    return missing_library("Reading glTF", KITLOFT_HAS_JSON ? "tinygltf" : "nlohmann-json");
}

Result<void> find_gltf_textures(LoadContext& in, ModelFile& /*file*/) {
    return read_gltf(in, {}).error();
}

Result<std::vector<EmbeddedPicture>> read_gltf_pictures(LoadContext& in, const FormatLimits& limits) {
    return read_gltf(in, limits).error();
}

void add_gltf_picture_loaders(Assets& /*assets*/, const FormatLimits& /*limits*/) {}
#endif

Error not_animated(const Error& fault) {
    return {"it stays in its rest pose, and cannot be animated: " + fault.message, fault.code};
}

void expect_texture(LoadContext& in, const std::string& path) {
    if (in.exists(path)) return;
    if (const Result<AssetFile> file = in.read(path); !file) in.warn(file.error());
}

void add_model_loaders(Assets& assets, const FormatLimits& limits) {
    add_format(assets, read_obj, find_obj_materials, limits, {"obj"});
    add_format(assets, read_gltf, find_gltf_textures, limits, {"gltf", "glb"});
    assets.add_part_loader<Model, Model>(labels_of, make_part);
    add_gltf_picture_loaders(assets, limits);
}

}  // namespace kitloft::detail

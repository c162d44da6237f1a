#include "formats/model/loaders.hpp"

#include <map>
#include <set>
#include <vector>

#include <kitloft/assets/assets.hpp>

#include "assets/paths.hpp"
#include "formats/cooked/cooked.hpp"
#include "formats/errors.hpp"
#include "formats/model/geometry.hpp"

namespace kitloft::detail {
namespace {

/// A mesh or a node that a label reaches.
struct NamedPart {
    std::string_view name;
    bool is_node;
    int index;
};

/// Meshes, then the nodes whose names no mesh has. Of several with exactly one name, the first is reached.
std::vector<NamedPart> named_parts(const Model& model) {
    std::vector<NamedPart> parts;
    std::set<std::string_view> taken{""};
    std::set<std::string> of_meshes;
    for (std::size_t i = 0; i < model.meshes.size(); ++i) {
        const std::string& name = model.meshes[i]->name;
        of_meshes.insert(fold_case(name));
        if (taken.insert(name).second) parts.push_back({name, false, static_cast<int>(i)});
    }
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const std::string& name = model.nodes[i].name;
        if (of_meshes.contains(fold_case(name))) continue;
        if (taken.insert(name).second) parts.push_back({name, true, static_cast<int>(i)});
    }
    return parts;
}

std::vector<std::string> labels_of(const Model& model) {
    std::vector<std::string> labels;
    for (const NamedPart& part : named_parts(model)) labels.emplace_back(part.name);
    return labels;
}

std::vector<ModelNode> subtree(const std::vector<ModelNode>& nodes, int root) {
    std::vector<ModelNode> kept{{.name = nodes[root].name, .mesh = nodes[root].mesh}};
    std::map<int, int> kept_as{{root, 0}};
    for (std::size_t i = root + 1; i < nodes.size(); ++i) {
        const auto parent = kept_as.find(nodes[i].parent);
        if (parent == kept_as.end()) continue;
        kept_as.emplace(i, kept.size());
        kept.emplace_back(nodes[i]).parent = parent->second;
    }
    return kept;
}

Result<Model> make_part(LoadContext& /*in*/, const Handle<Model>& whole, std::size_t label) {
    const NamedPart named = named_parts(*whole)[label];
    Model part{.materials = whole->materials, .notes = whole->notes};
    if (named.is_node) {
        part.nodes = subtree(whole->nodes, named.index);
    } else {
        part.nodes.push_back({.name = std::string{named.name}, .mesh = named.index});
    }
    std::map<int, int> kept_as;
    for (ModelNode& node : part.nodes) {
        if (node.mesh < 0) continue;
        const auto [kept, is_new] = kept_as.emplace(node.mesh, part.meshes.size());
        if (is_new) part.meshes.push_back(whole->meshes[node.mesh]);
        node.mesh = kept->second;
    }
    part.update_bounds();
    return part;
}

std::size_t size_bytes(const Model& model) {
    std::size_t total = model.nodes.size() * sizeof(ModelNode) + model.materials.size() * sizeof(ModelMaterial);
    for (const auto& mesh : model.meshes) total += geometry_bytes(*mesh);
    return total;
}

Result<Model> assemble(ModelFile file) {
    Model model{.nodes = std::move(file.nodes), .notes = std::move(file.notes)};
    for (ModelMesh& mesh : file.meshes) model.meshes.push_back(std::make_shared<const ModelMesh>(std::move(mesh)));
    for (ModelFile::Material& stated : file.materials) model.materials.push_back(std::move(stated.material));
    model.update_bounds();
    bool finite = is_finite(model.bounds.min) && is_finite(model.bounds.max);
    for (const glm::mat4& transform : model.node_transforms()) {
        for (int column = 0; column < 4; ++column) finite = finite && is_finite(transform[column]);
    }
    if (!finite) return broken_file("a model", "its nodes' transforms go beyond what a float can hold");
    return model;
}

void add_format(Assets& assets, Result<ModelFile> (*read)(LoadContext&, const FormatLimits&),
                Result<void> (*follow_references)(LoadContext&, ModelFile&), const FormatLimits& limits,
                std::vector<std::string> extensions) {
    assets.add_loader<Model>(
        [read, follow_references, limits](LoadContext& in) -> Result<Model> {
            Result<ModelFile> file = cooked_or_original(in, limits, read_cooked_model, read);
            if (!file) return file.error();
            for (Error& warning : file->warnings) in.warn(std::move(warning));
            if (const Result<void> followed = follow_references(in, *file); !followed) return followed.error();
            Result<Model> model = assemble(std::move(*file));
            if (model) in.set_size_bytes(size_bytes(*model));
            return model;
        },
        with_cooked(cooked_model_kind, std::move(extensions)));
}

}  // namespace

#if !KITLOFT_HAS_FAST_FLOAT
Result<ModelFile> read_obj(LoadContext& /*in*/, const FormatLimits& /*limits*/) {
    return missing_library("Reading OBJ", "fast_float");
}

Result<void> find_obj_materials(LoadContext& in, ModelFile& /*file*/) {
    return read_obj(in, {}).error();
}
#endif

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

std::string find_reference(LoadContext& in, const AssetFile& file, std::string_view written) {
    std::string path = file.resolve(written);
    if (in.exists(path)) return path;
    // What an exporter writes is often a path on the artist's disk, of which only the end means anything here.
    const std::string normal = normalise(written);
    const std::string_view name = name_of(normal);
    const std::string_view folder = name_of(without_last_slash(folder_of(normal)));
    if (folder.empty()) return path;
    for (const std::string& place : {file.resolve(name), file.resolve(std::string{folder} + '/' + std::string{name})}) {
        if (in.exists(place)) return place;
    }
    return is_absolute(written) ? file.resolve(name) : path;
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

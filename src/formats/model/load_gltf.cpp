#include <algorithm>
#include <cmath>

#include "formats/model/geometry.hpp"
#include "formats/model/gltf_document.hpp"
#include "formats/model/gltf_meshes.hpp"
#include "formats/model/gltf_nodes.hpp"
#include "formats/model/gltf_poses.hpp"
#include "formats/model/gltf_rig.hpp"
#include "formats/model/loaders.hpp"

namespace kitloft::detail {
namespace {

const tinygltf::Value& member(const tinygltf::Value& object, const char* name) {
    static const tinygltf::Value none;
    return object.Has(name) ? object.Get(name) : none;
}

float number_or(const tinygltf::Value& value, float otherwise) {
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : otherwise;
}

glm::vec2 pair_or(const tinygltf::Value& value, float otherwise) {
    if (value.ArrayLen() != 2) return glm::vec2{otherwise};
    return {number_or(value.Get(0), otherwise), number_or(value.Get(1), otherwise)};
}

UvMapping mapping_of(const tinygltf::TextureInfo& texture) {
    const auto extension = texture.extensions.find("KHR_texture_transform");
    if (extension == texture.extensions.end()) return {.set = texture.texCoord};
    const tinygltf::Value& set = member(extension->second, "texCoord");
    const glm::vec2 scale = pair_or(member(extension->second, "scale"), 1);
    const float angle = number_or(member(extension->second, "rotation"), 0);
    return {.set = set.IsInt() ? set.GetNumberAsInt() : texture.texCoord,
            .transform = {glm::vec2{std::cos(angle), -std::sin(angle)} * scale.x,
                          glm::vec2{std::sin(angle), std::cos(angle)} * scale.y,
                          pair_or(member(extension->second, "offset"), 0)}};
}

TextureWrap wrap_of(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return TextureWrap::clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? TextureWrap::mirror : TextureWrap::repeat;
}

MinFilter min_filter_of(int filter) {
    switch (filter) {
        case TINYGLTF_TEXTURE_FILTER_NEAREST:
            return MinFilter::nearest;
        case TINYGLTF_TEXTURE_FILTER_LINEAR:
            return MinFilter::linear;
        case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST:
            return MinFilter::nearest_mipmap_nearest;
        case TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST:
            return MinFilter::linear_mipmap_nearest;
        case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR:
            return MinFilter::nearest_mipmap_linear;
        default:
            return MinFilter::linear_mipmap_linear;
    }
}

class GltfReader {
public:
    explicit GltfReader(const GltfDocument& document) : document_(&document), tables_(&document.tables) {}

    Result<ModelFile> read(const FormatLimits& limits) && {
        file_.warnings = document_->warnings;
        Result<GltfScene> scene = read_gltf_scene(*tables_);
        if (!scene) return scene.error();
        GltfBudget budget{"the model's vertices and indices", limits, document_->file_bytes};
        const Result<GltfPoses> poses = find_gltf_poses(*document_, *scene, budget, file_.warnings);
        if (!poses) return poses.error();
        file_.nodes = scene->nodes;
        if (const auto read = read_meshes(*poses, budget); !read) return read.error();
        if (!document_->skins.empty() || !document_->animations.empty()) {
            Result<ModelFile::Rig> rig =
                read_gltf_rig(*document_, {*scene, *poses, mesh_of_pose_, mappings_}, limits, file_.warnings);
            if (rig) {
                file_.rig = std::move(*rig);
            } else {
                file_.warnings.push_back(not_animated(rig.error()));
            }
        }
        for (const tinygltf::Material& material : tables_->materials) {
            if (const auto read = read_material(material); !read) return read.error();
        }
        if (uses_default_material()) file_.materials.emplace_back();
        for (const GltfPicture& picture : document_->pictures) file_.references.push_back(picture.path);
        add_notes();
        return std::move(file_);
    }

private:
    Result<void> read_meshes(const GltfPoses& poses, GltfBudget& budget) {
        mappings_.reserve(tables_->materials.size() + 1);
        for (const tinygltf::Material& material : tables_->materials) {
            mappings_.push_back(mapping_of(material.pbrMetallicRoughness.baseColorTexture));
        }
        mappings_.emplace_back();
        Result<std::vector<ModelMesh>> meshes = read_gltf_meshes(*document_, mappings_, poses, budget, file_.warnings);
        if (!meshes) return meshes.error();

        for (ModelMesh& mesh : *meshes) {
            mesh_of_pose_.push_back(mesh.parts.empty() ? -1 : static_cast<int>(file_.meshes.size()));
            if (!mesh.parts.empty()) file_.meshes.push_back(std::move(mesh));
        }
        place_gltf_poses(poses, mesh_of_pose_, file_.meshes, file_.nodes);
        return {};
    }

    Result<void> read_material(const tinygltf::Material& source) {
        ModelMaterial& material = file_.materials.emplace_back().material;
        material.name = source.name;
        material.alpha_cutoff = static_cast<float>(std::clamp(source.alphaCutoff, 0.0, 2.0));
        material.double_sided = source.doubleSided;
        material.unlit = source.extensions.contains("KHR_materials_unlit");
        if (const std::vector<double>& factor = source.pbrMetallicRoughness.baseColorFactor; factor.size() == 4) {
            material.base_color = color_from_linear({factor[0], factor[1], factor[2], factor[3]});
        }
        if (source.alphaMode == "MASK") material.alpha_mode = AlphaMode::mask;
        if (source.alphaMode == "BLEND") material.alpha_mode = AlphaMode::blend;

        const auto picture = document_->base_picture(source);
        if (!picture) return picture.error();
        if (picture->has_value()) {
            const int index = tables_->textures[source.pbrMetallicRoughness.baseColorTexture.index].sampler;
            if (index != -1) {
                const auto sampler = gltf_item(tables_->samplers, index, "sampler");
                if (!sampler) return sampler.error();
                material.texture.wrap_u = wrap_of((*sampler)->wrapS);
                material.texture.wrap_v = wrap_of((*sampler)->wrapT);
                material.texture.smooth = (*sampler)->magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
                material.texture.min_filter = min_filter_of((*sampler)->minFilter);
            }
            file_.materials.back().picture = static_cast<int>(**picture);
        }
        return {};
    }

    [[nodiscard]] bool uses_default_material() const {
        return std::any_of(file_.meshes.begin(), file_.meshes.end(),
                           [&](const auto& mesh) { return mesh.parts.back().material == tables_->materials.size(); });
    }

    void add_notes() {
        bool points_or_lines = false;
        for (const tinygltf::Mesh& mesh : tables_->meshes) {
            for (const tinygltf::Primitive& primitive : mesh.primitives) {
                points_or_lines = points_or_lines || primitive.mode < TINYGLTF_MODE_TRIANGLES;
            }
        }
        std::vector<std::string>& notes = file_.notes;
        if (points_or_lines) notes.emplace_back(points_and_lines_note);
        if (tables_->scenes.size() > 1) notes.emplace_back("Only the default scene is placed.");
        for (const std::string& extension : tables_->extensionsUsed) {
            if (!knows_gltf_extension(extension)) notes.push_back("The extension " + extension + " is ignored.");
        }
    }

    const GltfDocument* document_;
    const tinygltf::Model* tables_;
    std::vector<UvMapping> mappings_;
    std::vector<int> mesh_of_pose_;
    ModelFile file_;
};

}  // namespace

Result<ModelFile> read_gltf(LoadContext& in, const FormatLimits& limits) {
    const Result<GltfDocument> document = open_gltf(in, limits);
    if (!document) return document.error();
    return GltfReader{*document}.read(limits);
}

Result<void> find_gltf_textures(LoadContext& in, ModelFile& file) {
    std::vector<Handle<Image>> images(file.references.size());
    for (auto& [material, picture] : file.materials) {
        if (picture < 0) continue;
        const std::string& path = file.references[picture];
        if (images[picture].empty()) {
            images[picture] =
                in.load_optional<Image>(path.empty() ? std::string{in.name()} + '#' + gltf_picture_label(picture)
                                                     : find_reference(in, in, path));
        }
        material.texture.image = images[picture];
    }
    for (std::size_t i = 0; i < images.size(); ++i) {
        const std::string& path = file.references[i];
        if (images[i].empty() && !path.empty()) expect_texture(in, find_reference(in, in, path));
    }
    return {};
}

}  // namespace kitloft::detail

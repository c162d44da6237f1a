#include <map>
#include <set>
#include <string>
#include <vector>

#include "assets/paths.hpp"
#include "formats/document/document.hpp"
#include "formats/model/geometry.hpp"
#include "formats/model/loaders.hpp"
#include "formats/model/mtl.hpp"
#include "formats/model/obj.hpp"
#include "formats/model/statements.hpp"

namespace kitloft::detail {
namespace {

std::string unquoted(std::string_view path) {
    const bool quoted = path.size() >= 2 && path.front() == '"' && path.back() == '"';
    return std::string{quoted ? path.substr(1, path.size() - 2) : path};
}

/// Spaces separate the files after `mtllib`, but many files have spaces in their names: a name runs to its ".mtl".
std::vector<std::string> library_names(std::string_view written) {
    std::vector<std::string> names(1);
    for (std::size_t i = 0; i < written.size(); ++i) {
        std::string& name = names.back();
        if (written[i] == '"' || written.substr(i, 2) == "\\ ") continue;
        const bool blank = StatementCursor::is_blank(written[i]);
        if (blank && name.size() >= 4 && fold_case(name.substr(name.size() - 4)) == ".mtl") {
            names.emplace_back();
        } else if (!blank || !name.empty()) {
            name += written[i];
        }
    }
    std::erase(names, "");
    return names;
}

/// OBJ's v runs up the picture and ours runs down it, so the file's offset and scale are applied the file's way up.
void move_uvs(ModelMesh& mesh, const std::vector<MtlMaterial>& materials) {
    std::vector<bool> moved;
    for (const MeshPart& part : mesh.parts) {
        const MtlMaterial& material = materials[part.material];
        if (material.uv_offset == glm::vec2{0} && material.uv_scale == glm::vec2{1}) continue;
        moved.resize(mesh.vertices.size());
        for (const std::uint32_t index : std::span{mesh.indices}.subspan(part.first_index, part.index_count)) {
            if (moved[index]) continue;
            moved[index] = true;
            glm::vec2& uv = mesh.vertices[index].uv;
            const glm::vec2 upright = glm::vec2{uv.x, 1 - uv.y} * material.uv_scale + material.uv_offset;
            uv = finite_or_zero({upright.x, 1 - upright.y});
        }
    }
}

/// Fills in the materials that an OBJ file uses, from its libraries. Only their textures are loaded.
class MaterialFinder {
public:
    MaterialFinder(LoadContext& in, const ModelFile& obj) : in_(&in), materials_(obj.materials.size()) {
        for (std::size_t i = 0; i < materials_.size(); ++i) {
            const std::string& name = obj.materials[i].material.name;
            materials_[i].material.name = name;
            if (!name.empty()) wanted_.emplace(name, i);
        }
    }

    Result<std::vector<MtlMaterial>> find(const std::vector<std::string>& libraries) && {
        for (const std::string& written : libraries) {
            for (const std::string& name : library_names(written)) {
                if (const auto read = read_library(find_reference(*in_, *in_, name)); !read) return read.error();
            }
        }
        // These two are what Blender writes for faces that have no material.
        wanted_.erase("(null)");
        wanted_.erase("None");
        if (libraries.empty() && !wanted_.empty()) {
            const std::string own = std::string{in_->name().substr(0, in_->name().rfind('.'))} + ".mtl";
            if (const auto read = in_->exists(own) ? read_library(own) : Result<void>{}; !read) return read.error();
        }
        if (!wanted_.empty() && !library_missing_) warn_of_undefined();
        return std::move(materials_);
    }

private:
    Result<void> read_library(const std::string& path) {
        if (!tried_.insert(path).second) return {};
        const Result<AssetFile> file = in_->read(path);
        if (!file) {
            in_->warn(file.error());
            library_missing_ = true;
            return {};
        }
        Result<std::vector<MtlMaterial>> library = parse_mtl(file->text());
        if (!library) {
            Error error = library.error();
            error.file = file->path();
            return error;
        }
        for (MtlMaterial& material : *library) {
            const auto slot = wanted_.extract(material.material.name);
            if (slot.empty()) continue;
            load_textures(*file, material);
            materials_[slot.mapped()] = std::move(material);
        }
        return {};
    }

    void load_textures(const AssetFile& library, MtlMaterial& material) {
        if (!material.texture.empty()) {
            material.material.texture.image = in_->load_optional<Image>(find_texture(library, material.texture));
        }
        for (const std::string& written : material.other_textures) {
            const std::string path = find_texture(library, written);
            if (tried_.insert(path).second) expect_texture(*in_, path);
        }
    }

    /// Exporters disagree on whether a texture's path starts from the library or from the model.
    std::string find_texture(const AssetFile& library, std::string_view written) {
        std::string from_library = find_reference(*in_, library, unquoted(written));
        if (in_->exists(from_library)) return from_library;
        std::string from_model = find_reference(*in_, *in_, unquoted(written));
        return in_->exists(from_model) ? from_model : from_library;
    }

    void warn_of_undefined() {
        const std::size_t others = wanted_.size() - 1;
        in_->warn(Error{"no material library defines " + in_quotes(wanted_.begin()->first) +
                            (others > 0 ? " or " + std::to_string(others) + " more" : "") +
                            ", so plain white is used. Check the `mtllib` line.",
                        ErrorCode::not_found});
    }

    LoadContext* in_;
    std::vector<MtlMaterial> materials_;
    std::map<std::string, std::size_t> wanted_;  ///< Those not found yet. The first definition of a name counts.
    std::set<std::string> tried_;
    bool library_missing_ = false;
};

}  // namespace

Result<ModelFile> read_obj(LoadContext& in, const FormatLimits& limits) {
    return parse_obj(in.text(), limits);
}

Result<void> find_obj_materials(LoadContext& in, ModelFile& file) {
    Result<std::vector<MtlMaterial>> materials = MaterialFinder{in, file}.find(file.references);
    if (!materials) return materials.error();
    for (ModelMesh& mesh : file.meshes) move_uvs(mesh, *materials);
    for (std::size_t i = 0; i < materials->size(); ++i)
        file.materials[i].material = std::move((*materials)[i].material);
    return {};
}

}  // namespace kitloft::detail

#pragma once

#include <cstddef>
#include <limits>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <raylib.h>
#include <rlgl.h>

#include <kitloft/mesh/detail/uri.hpp>
#include <kitloft/raylib/detail/gltf_files.hpp>
#include <kitloft/raylib/detail/graphics.hpp>
#include <kitloft/raylib/detail/owned.hpp>

namespace kitloft::raylib::detail {

/// A model with the textures that came with it, which `UnloadModel` leaves behind. Any that the game has put in its
/// materials since are the game's.
struct WholeModel final : ::Model {
    explicit WholeModel(const ::Model& model) noexcept : ::Model(model) {}
    ~WholeModel() {
        if (!IsWindowReady()) return;
#if RAYLIB_VERSION_MAJOR >= 6
        // UnloadModel leaves these behind too.
        MemFree(std::exchange(currentPose, nullptr));
        MemFree(std::exchange(boneMatrices, nullptr));
#endif
        UnloadModel(*this);
    }
    WholeModel(const WholeModel&) = delete;
    WholeModel& operator=(const WholeModel&) = delete;

    std::vector<Owned<::Texture2D>> textures;
};

/// The copy in memory, and as much again on the device.
inline std::size_t model_bytes(const WholeModel& model) {
    std::size_t bytes = 0;
    for (const ::Mesh& mesh : std::span{model.meshes, static_cast<std::size_t>(model.meshCount)}) {
        const std::size_t per_vertex =
            12U + (mesh.normals != nullptr ? 12U : 0U) + (mesh.texcoords != nullptr ? 8U : 0U);
        bytes += 2 * per_vertex * static_cast<std::size_t>(mesh.vertexCount);
        if (mesh.indices != nullptr) bytes += std::size_t{12} * static_cast<std::size_t>(mesh.triangleCount);
    }
    for (const Owned<::Texture2D>& texture : model.textures) bytes += picture_bytes(*texture);
    return bytes;
}

/// A reload keeps the model's `transform`.
template <class Source>
void add_model_loader(Assets& assets, Result<Source> (*read)(LoadContext&),
                      Result<std::shared_ptr<WholeModel>> (*build)(LoadContext&, Source&),
                      const LoaderOptions& options) {
    const auto reload = [build](LoadContext& in, Source& source, ::Model& model) -> Result<void> {
        const Result<std::shared_ptr<WholeModel>> built = build(in, source);
        if (!built) return built.error();
        WholeModel& other = **built;
        other.transform = model.transform;
        std::swap<::Model>(model, other);
        std::swap(static_cast<WholeModel&>(model).textures, other.textures);
        return {};
    };
    assets.add_in_place_loader<::Model>(read, build, reload, options);
}

/// The files that raylib will ask for, by the names it will use. One with no bytes is known to be missing.
using ModelFiles = std::map<std::string, SharedBytes, std::less<>>;

enum class Pictures { read, skip };

inline Result<ModelFiles> read_model_files(LoadContext& in, Pictures pictures) {
    if (const Result<RawFile> file = raw_file(in); !file) return file.error();
    const std::string extension = in.extension();
    ModelFiles files;
    // The context keeps its text until the load ends.
    const SharedBytes own_file =
        extension == "gltf" ? SharedBytes{std::as_bytes(std::span{in.text()}), nullptr} : in.share_bytes();
    files.emplace(in.name(), own_file);
    if (extension != "gltf" && extension != "glb") return files;

    const std::string_view contents{reinterpret_cast<const char*>(own_file.data()), own_file.size()};
    for (const GltfFile& named : files_named_by(gltf_json(contents))) {
        if (!named.is_buffer && pictures == Pictures::skip) continue;
        const std::string path = kitloft::detail::percent_decoded(named.uri);
        const Result<AssetFile> file = in.read(path);
        if (!named.is_buffer) {
            if (!file) in.warn(file.error());
            files.emplace(named.uri, file ? file->share_bytes() : SharedBytes{});
            continue;
        }
        // raylib would read a buffer that is missing or short all the same.
        if (!file) return file.error();
        if (file->bytes().size() < named.size_bytes || file->bytes().empty()) {
            return Error{.message = "the buffer is cut short. Export the model again", .file = file->path()};
        }
        files.emplace(path, file->share_bytes());
    }
    return files;
}

inline Result<ModelFiles> read_model(LoadContext& in) {
    return read_model_files(in, Pictures::read);
}

/// Answers raylib's requests for files, on this thread, while it lives.
class FileServer {
public:
    FileServer(LoadContext& in, const ModelFiles& files) noexcept : in_(&in), files_(&files) {
        current() = this;
        SetLoadFileDataCallback(serve);
    }
    ~FileServer() {
        SetLoadFileDataCallback(nullptr);
        current() = nullptr;
    }
    FileServer(const FileServer&) = delete;
    FileServer& operator=(const FileServer&) = delete;

private:
    /// raylib passes its callback nothing of ours.
    static const FileServer*& current() noexcept {
        thread_local const FileServer* server = nullptr;
        return server;
    }

    static unsigned char* serve(const char* name, int* size) noexcept {
        const SharedBytes file = current() != nullptr ? current()->find(name) : SharedBytes{};
        *size = 0;
        if (file.size() == 0 || file.size() > std::size_t{(std::numeric_limits<int>::max)()}) return nullptr;
        *size = static_cast<int>(file.size());
        return reinterpret_cast<unsigned char*>(copy_for_raylib(file.bytes()));
    }

    [[nodiscard]] SharedBytes find(std::string_view name) const {
        // What raylib puts before the name of a picture that is beside the model.
        if (name.starts_with(".//")) name.remove_prefix(3);
        if (const auto found = files_->find(name); found != files_->end()) return found->second;
        const Result<AssetFile> file = in_->read(name);
        return file ? file->share_bytes() : SharedBytes{};
    }

    LoadContext* in_;
    const ModelFiles* files_;
};

inline Result<std::shared_ptr<WholeModel>> build_model(LoadContext& in, ModelFiles& files) {
    if (!IsWindowReady()) return no_window();
    const FileServer server(in, files);
    auto model = std::make_shared<WholeModel>(LoadModel(std::string{in.name()}.c_str()));
    for (const ::Material& material : std::span{model->materials, static_cast<std::size_t>(model->materialCount)}) {
        if (material.maps == nullptr) continue;
        for (const MaterialMap& map : std::span{material.maps, std::size_t{MATERIAL_MAP_BRDF} + 1}) {
            if (map.texture.id != 0 && map.texture.id != rlGetTextureIdDefault()) {
                model->textures.push_back(own(map.texture));
            }
        }
    }
    if (model->meshCount == 0) {
        return Error{"raylib finds no mesh in it. Export it again, as plain triangles without compression"};
    }
    in.set_size_bytes(model_bytes(*model));
    return model;
}

}  // namespace kitloft::raylib::detail

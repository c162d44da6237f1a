#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <kitloft/assets/shared_bytes.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/media/model_rig.hpp>

namespace kitloft::detail {

/// All that a model's file says by itself, before the files it refers to are looked for. This is what gets cooked, so
/// a material library or a texture that changes, or that a mod overrides, never makes a cooked file stale.
struct ModelFile {
    struct Material {
        ModelMaterial material{};  ///< Without an image. In OBJ, only a name, which is empty for faces that give none.
        int picture = -1;          ///< In glTF, an index into `references`.
    };

    struct Rig {
        RigData data{};  ///< It has not been checked.
        /// For each of its meshes, which of the file's `meshes` it shares, or -1. One that shares is null until then.
        std::vector<int> shared_meshes{};

        /// `model` has the file's meshes.
        [[nodiscard]] Result<std::shared_ptr<const ModelRig>> finish(const Model& model) && {
            for (std::size_t i = 0; i < shared_meshes.size(); ++i) {
                if (shared_meshes[i] >= 0) data.meshes[i].mesh = model.meshes[shared_meshes[i]];
            }
            return ModelRig::create(std::move(data));
        }
    };

    std::vector<ModelMesh> meshes;
    std::vector<ModelNode> nodes;
    std::vector<Material> materials;
    /// In OBJ, what follows each `mtllib`, as written, each once. In glTF, each picture's path; empty if embedded.
    std::vector<std::string> references;
    std::vector<std::string> notes;
    std::vector<Error> warnings;
    std::optional<Rig> rig;
    /// It was cooked by a release that left out something which its original may have.
    bool outdated = false;
};

/// A picture inside a glTF file.
struct EmbeddedPicture {
    std::size_t image_index;
    Result<SharedBytes> encoded;
    /// Parts are made on the owning thread, so those that a model will ask for are decoded beforehand, on a worker. The
    /// part then takes the pixels away, and they are in memory once.
    std::optional<Result<Image>> decoded;
    std::vector<std::string> warnings{};  ///< From that decoding. They are not cooked.
};

}  // namespace kitloft::detail

#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include <kitloft/media/model.hpp>

#include "draw/texture_cache.hpp"

namespace kitloft::detail::inline drawing {

struct DeviceMesh {
    MeshId id = 0;
    std::vector<MeshPart> parts{};
    std::size_t size_bytes = 0;
};

/// The GPU meshes and textures of models, each kept until its asset is freed.
/// What it returns stays good until the next `start_frame`.
class ModelCache {
public:
    /// It shares the upload allowance of `textures`.
    ModelCache(RenderDevice& device, TextureCache& textures, Log log, RenderStats& stats);

    void start_frame() { sweep(false); }
    void clear();

    /// The GPU mesh of `model`, which `model_drawn_for(handle)` gave. It has no parts while it waits, or if it was
    /// refused. With `posed` it is that of the model's rig.
    const DeviceMesh& mesh(const Handle<Model>& handle, const Model& model, bool posed);
    /// The texture of one of the model's materials, with an id of 0 for none. Nothing while it loads or waits.
    std::optional<Texture> surface(const Model& model, const ModelMaterial& material);

private:
    template <class Uploaded>
    struct Watched {
        std::weak_ptr<const void> lifetime{};
        std::uint32_t version = 0;
        bool waiting = false;  ///< It has been counted as that in this frame.
        Uploaded uploaded{};
        DeviceCharge charge{};
    };

    void sweep(bool everything);
    bool must_wait(bool& counted);
    Result<DeviceMesh> upload(const Model& model, bool posed);
    Result<Texture> upload(const Image& image);
    Texture placeholder_surface();
    void drop(DeviceMesh& mesh);
    void drop(Texture& surface);
    void destroy(Texture& surface);

    RenderDevice& device_;
    TextureCache& textures_;
    Log log_;
    RenderStats& stats_;
    std::unordered_map<const Model*, Watched<DeviceMesh>> meshes_;
    std::unordered_map<const Model*, Watched<DeviceMesh>> rigged_meshes_;
    std::unordered_map<const Image*, Watched<Texture>> surfaces_;
    Texture placeholder_;
};

}  // namespace kitloft::detail::inline drawing

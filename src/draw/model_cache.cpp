#include "draw/model_cache.hpp"

#include <span>
#include <string>
#include <utility>

#include <kitloft/assets/detail/watch.hpp>

#include "draw/asset_view.hpp"
#include "draw/placeholder_model.hpp"

namespace kitloft::detail::inline drawing {
namespace {

std::size_t bytes_with_mipmaps(glm::ivec2 size) noexcept {
    return sizeof(Color) * size.x * size.y * 4 / 3;
}

}  // namespace

ModelCache::ModelCache(RenderDevice& device, TextureCache& textures, Log log, RenderStats& stats)
    : device_(device), textures_(textures), log_(std::move(log)), stats_(stats) {}

void ModelCache::sweep(bool everything) {
    const auto sweep_one = [&](auto& entries) {
        for (auto at = entries.begin(); at != entries.end();) {
            at->second.waiting = false;
            const bool gone = everything || at->second.lifetime.expired();
            if (gone) this->drop(at->second.uploaded);
            at = gone ? entries.erase(at) : std::next(at);
        }
    };
    sweep_one(meshes_);
    sweep_one(rigged_meshes_);
    sweep_one(surfaces_);
}

void ModelCache::clear() {
    sweep(true);
    destroy(placeholder_);
}

void ModelCache::drop(DeviceMesh& mesh) {
    if (mesh.id != 0) device_.destroy_mesh(mesh.id);
    mesh = {};
}

void ModelCache::drop(Texture& surface) {
    if (surface.id != 0) --stats_.images;
    destroy(surface);
}

void ModelCache::destroy(Texture& surface) {
    if (surface.id == 0) return;
    device_.destroy_surface(surface.id);
    --stats_.textures;
    stats_.texture_bytes -= bytes_with_mipmaps(surface.size);
    surface = {};
}

bool ModelCache::must_wait(bool& counted) {
    if (textures_.may_upload()) return false;
    if (!std::exchange(counted, true)) ++stats_.waiting;
    return true;
}

Result<DeviceMesh> ModelCache::upload(const Model& model, bool posed) {
    const RiggedMesh rigged = posed ? merge_rig(model.rig->data()) : RiggedMesh{};
    const std::shared_ptr<const ModelMesh> still = posed ? nullptr : model.merged_mesh();
    const ModelMesh& mesh = posed ? rigged.mesh : *still;
    if (mesh.indices.empty()) return DeviceMesh{};
    const Result<MeshId> made = posed ? device_.create_rigged_mesh(rigged) : device_.create_mesh(mesh);
    if (!made) return made.error();
    const std::size_t size_bytes = std::span{mesh.vertices}.size_bytes() + std::span{mesh.indices}.size_bytes() +
                                   std::span{rigged.deformation.vertices}.size_bytes() +
                                   std::span{rigged.deformation.extras}.size_bytes();
    return DeviceMesh{*made, mesh.parts, size_bytes};
}

const DeviceMesh& ModelCache::mesh(const Handle<Model>& handle, const Model& model, bool posed) {
    Watched<DeviceMesh>& entry = (posed ? rigged_meshes_ : meshes_)[&model];
    const std::uint32_t version = handle.ready() ? handle.version() : 1;
    if (entry.version == version) return entry.uploaded;
    if (handle.ready()) {
        entry.lifetime = watch_asset(handle);
    } else if (!model.meshes.empty()) {
        // A fallback is not an asset, but its meshes are freed with it.
        entry.lifetime = model.meshes.front();
    }
    // A reload does not wait, since the parts of the old mesh would not suit the new materials. Nor does a model that
    // has been drawn, and now starts or stops moving, since it would blink.
    const auto& other_form = posed ? meshes_ : rigged_meshes_;
    const auto other = other_form.find(&model);
    const bool is_new = entry.version == 0 && (other == other_form.end() || other->second.version == 0);
    if (is_new && must_wait(entry.waiting)) return entry.uploaded;

    const auto start = std::chrono::steady_clock::now();
    drop(entry.uploaded);
    entry.version = version;
    if (Result<DeviceMesh> made = upload(model, posed)) {
        entry.uploaded = std::move(*made);
        if (handle.ready() && entry.uploaded.id != 0) ++stats_.model_uploads;
    } else {
        log_.write(LogLevel::error, std::string{handle.path()} + " cannot be drawn: " + made.error().message);
    }
    entry.charge = {handle, entry.uploaded.size_bytes};
    textures_.count_upload_since(start);
    return entry.uploaded;
}

Result<Texture> ModelCache::upload(const Image& image) {
    const glm::ivec2 size{image.width, image.height};
    if (const Result<void> fits = check_size(size, device_.size_limit()); !fits) return fits.error();
    const Result<TextureId> id = device_.create_surface(image);
    if (!id) return id.error();
    ++stats_.textures;
    stats_.texture_bytes += bytes_with_mipmaps(size);
    return Texture{*id, size};
}

Texture ModelCache::placeholder_surface() {
    if (placeholder_.id == 0) {
        if (const Result<Texture> made = upload(placeholder())) placeholder_ = *made;
    }
    return placeholder_;
}

std::optional<Texture> ModelCache::surface(const Model& model, const ModelMaterial& material) {
    const Handle<Image>& handle = material.texture.image;
    if (&model == &placeholder_model() || handle.failed()) return placeholder_surface();
    if (handle.empty()) return Texture{};
    if (!handle.ready()) return std::nullopt;

    Watched<Texture>& entry = surfaces_[handle.get()];
    if (entry.version == 0) entry.lifetime = watch_asset(handle);
    if (entry.version != handle.version() && !must_wait(entry.waiting)) {
        const auto start = std::chrono::steady_clock::now();
        drop(entry.uploaded);
        entry.version = handle.version();
        if (const Result<Texture> made = upload(*handle)) {
            entry.uploaded = *made;
            ++stats_.images;
            ++stats_.uploads;
        } else {
            log_.write(LogLevel::error, std::string{handle.path()} + " cannot be drawn: " + made.error().message);
        }
        entry.charge = {handle, bytes_with_mipmaps(entry.uploaded.size)};
        textures_.count_upload_since(start);
    }
    if (entry.version == 0) return std::nullopt;
    return entry.uploaded.id != 0 ? entry.uploaded : placeholder_surface();
}

}  // namespace kitloft::detail::inline drawing

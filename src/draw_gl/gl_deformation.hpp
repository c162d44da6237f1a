#pragma once

#include <span>

#include "draw/skinning.hpp"
#include "gl/context.hpp"

namespace kitloft::detail {

/// A list of `vec4`s that a vertex shader reads, in rows of `data_row_texels`.
class GlDataTexture {
public:
    GlDataTexture() noexcept = default;
    GlDataTexture(const GlDataTexture&) = delete;
    GlDataTexture& operator=(const GlDataTexture&) = delete;
    ~GlDataTexture() { glDeleteTextures(1, &id_); }

    /// Binds it to the active unit and replaces its contents. False if the device has no room.
    [[nodiscard]] bool store(std::span<const glm::vec4> texels, int size_limit) noexcept;
    [[nodiscard]] GLuint id() const noexcept { return id_; }

private:
    GLuint id_ = 0;
    GLsizei rows_ = 0;
};

/// What a mesh has on the device for the sake of its rig.
class GlDeformation {
public:
    GlDeformation() noexcept = default;
    GlDeformation(const GlDeformation&) = delete;
    GlDeformation& operator=(const GlDeformation&) = delete;
    ~GlDeformation() { glDeleteBuffers(1, &vertices_); }

    /// Uploads it, and gives the mesh's vertex array its attributes. Call it once.
    Result<void> add_to(GLuint vertex_array, const MeshDeformation& deformation, int size_limit);
    [[nodiscard]] GLuint extras() const noexcept { return extras_.id(); }

private:
    GLuint vertices_ = 0;
    GlDataTexture extras_;
};

}  // namespace kitloft::detail

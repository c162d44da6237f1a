#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

#include "draw/device.hpp"
#include "draw_gl/programs.hpp"
#include "gl/context.hpp"

namespace kitloft::detail {

/// Sends a frame's quads and triangles to the GPU, as a texture that the vertex shader reads, and draws their batches.
class GlPrimitives {
public:
    /// `framebuffers` has that of each render target.
    GlPrimitives(BatchPrograms& programs, const std::unordered_map<TextureId, GLuint>& framebuffers,
                 int size_limit) noexcept;
    GlPrimitives(const GlPrimitives&) = delete;
    GlPrimitives& operator=(const GlPrimitives&) = delete;
    ~GlPrimitives();

    Result<void> stream(const Frame& frame);
    /// Draws a batch of the frame that was last streamed, on the framebuffer that is bound.
    Result<void> draw(const PrimitiveBatch& batch, glm::ivec2 target_size);

private:
    struct FrameTexture {
        GLuint id = 0;
        std::size_t rows = 0;
    };

    Result<void> make_room(std::size_t primitives);
    void number_vertices(std::size_t primitives) const;
    /// Appends texels to the bound texture.
    void write(std::span<const std::byte> bytes);
    void flush();
    /// `bytes` starts a row.
    void upload(std::span<const std::byte> bytes);

    BatchPrograms& programs_;
    const std::unordered_map<TextureId, GLuint>& framebuffers_;
    int size_limit_;
    GLuint vertex_array_ = 0;
    GLuint number_buffer_ = 0;  ///< Each vertex's own number.
    GLuint index_buffer_ = 0;
    std::size_t indexed_primitives_ = 0;
    /// The first is this frame's. The GPU may still be reading the other, which a driver would wait for.
    std::array<FrameTexture, 2> textures_{};
    std::size_t first_texel_ = 0;  ///< Of the primitives.
    int next_row_ = 0;
    std::vector<std::array<std::uint32_t, 4>> regions_;
    std::vector<std::byte> staged_;  ///< Short runs, which are uploaded together.
};

}  // namespace kitloft::detail

#include "draw_gl/gl_deformation.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "draw_gl/data_rows.hpp"

namespace kitloft::detail {

bool GlDataTexture::store(std::span<const glm::vec4> texels, int size_limit) noexcept {
    const std::size_t whole_rows = texels.size() / data_row_texels;
    if (std::cmp_greater_equal(whole_rows, size_limit)) return false;
    if (id_ == 0) glGenTextures(1, &id_);
    glBindTexture(GL_TEXTURE_2D, id_);
    set_gl_sampling(GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE);
    // New storage each time, so that nothing waits for the device to finish with the old.
    const auto rows = static_cast<GLsizei>(whole_rows);
    const std::span<const glm::vec4> rest = texels.subspan(whole_rows * data_row_texels);
    const auto width = static_cast<GLsizei>(std::clamp<std::size_t>(texels.size(), 1, data_row_texels));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, rows + 1, 0, GL_RGBA, GL_FLOAT, nullptr);
    // Asking makes some drivers wait, which a frame must not. Only a texture that has grown can have failed.
    if (std::exchange(rows_, rows + 1) < rows + 1 && glGetError() == GL_OUT_OF_MEMORY) {
        rows_ = 0;
        return false;
    }
    if (rows > 0) glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, rows, GL_RGBA, GL_FLOAT, texels.data());
    if (!rest.empty())
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, static_cast<GLsizei>(rest.size()), 1, GL_RGBA, GL_FLOAT,
                        rest.data());
    return true;
}

Result<void> GlDeformation::add_to(GLuint vertex_array, const MeshDeformation& deformation, int size_limit) {
    constexpr GLuint joints = 10;
    constexpr GLuint weights = 11;
    constexpr GLuint extras = 12;
    const std::span vertices{deformation.vertices};
    glGenBuffers(1, &vertices_);
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size_bytes()), vertices.data(), GL_STATIC_DRAW);
    set_gl_integer_attribute(joints, 4, sizeof(DeformedVertex), offsetof(DeformedVertex, joints));
    set_gl_attribute(weights, 4, GL_FLOAT, sizeof(DeformedVertex), offsetof(DeformedVertex, weights));
    set_gl_integer_attribute(extras, 3, sizeof(DeformedVertex), offsetof(DeformedVertex, first_extra));
    glBindVertexArray(0);
    if (glGetError() != GL_OUT_OF_MEMORY && extras_.store(deformation.extras, size_limit)) return {};
    return Error{"the graphics device has no room for its joints and morph targets. Use a simpler model.",
                 ErrorCode::device};
}

}  // namespace kitloft::detail

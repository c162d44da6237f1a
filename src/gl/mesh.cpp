#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include <kitloft/gl/mesh.hpp>

#include "gl/context.hpp"

namespace kitloft::gl {
namespace {

bool stays_in_range(const ModelMesh& mesh) {
    return std::ranges::all_of(mesh.indices, [&](std::uint32_t index) { return index < mesh.vertices.size(); }) &&
           std::ranges::all_of(mesh.parts, [&](const MeshPart& part) {
               return std::uint64_t{part.first_index} + part.index_count <= mesh.indices.size();
           });
}

/// False if memory has run out.
bool make_buffer(GLuint& buffer, GLenum use, std::span<const std::byte> bytes) noexcept {
    glGenBuffers(1, &buffer);
    glBindBuffer(use, buffer);
    glBufferData(use, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
    return glGetError() != GL_OUT_OF_MEMORY;
}

}  // namespace

Result<Mesh> Mesh::create(const ModelMesh& mesh) {
    if (const Result<void> context = detail::check_gl_context(); !context) return context.error();
    if (!stays_in_range(mesh)) {
        return Error{"an index of the mesh is past its last vertex, or a part is past its last index."};
    }
    Mesh made;
    made.parts_ = mesh.parts;
    if (mesh.parts.empty()) made.parts_.push_back({.index_count = static_cast<std::uint32_t>(mesh.indices.size())});

    const GLint bound_array = detail::gl_integer(GL_VERTEX_ARRAY_BINDING);
    const GLint bound_buffer = detail::gl_integer(GL_ARRAY_BUFFER_BINDING);
    glGenVertexArrays(1, &made.id_);
    glBindVertexArray(made.id_);
    const bool stored = make_buffer(made.vertices_, GL_ARRAY_BUFFER, std::as_bytes(std::span{mesh.vertices})) &&
                        make_buffer(made.indices_, GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span{mesh.indices}));
    detail::set_gl_attribute(0, 3, GL_FLOAT, sizeof(ModelVertex), offsetof(ModelVertex, position));
    detail::set_gl_attribute(1, 3, GL_FLOAT, sizeof(ModelVertex), offsetof(ModelVertex, normal));
    detail::set_gl_attribute(2, 2, GL_FLOAT, sizeof(ModelVertex), offsetof(ModelVertex, uv));
    detail::set_gl_attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(ModelVertex), offsetof(ModelVertex, color));
    glBindVertexArray(bound_array);
    glBindBuffer(GL_ARRAY_BUFFER, bound_buffer);
    if (stored) return made;
    return Error{"the graphics device has no memory left for " + std::to_string(mesh.vertices.size()) +
                     " vertices. Use fewer or simpler models.",
                 ErrorCode::device};
}

Mesh::Mesh(Mesh&& other) noexcept {
    *this = std::move(other);
}

Mesh& Mesh::operator=(Mesh&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(vertices_, other.vertices_);
    std::swap(indices_, other.indices_);
    parts_.swap(other.parts_);
    return *this;
}

Mesh::~Mesh() {
    if (id_ == 0) return;
    glDeleteVertexArrays(1, &id_);
    glDeleteBuffers(1, &vertices_);
    glDeleteBuffers(1, &indices_);
}

void Mesh::draw(const MeshPart& part, int copies) const noexcept {
    glBindVertexArray(id_);
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(part.index_count), GL_UNSIGNED_INT,
                            detail::buffer_offset(part.first_index * sizeof(std::uint32_t)), copies);
}

}  // namespace kitloft::gl

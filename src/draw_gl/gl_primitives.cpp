#include "draw_gl/gl_primitives.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "draw_gl/data_rows.hpp"
#include "draw_gl/saved_state.hpp"

namespace kitloft::detail {
namespace {

constexpr std::size_t frame_texel_bytes = 16;
constexpr std::size_t texels_per_primitive = sizeof(Primitive) / frame_texel_bytes;
constexpr std::size_t frame_row_bytes = data_row_texels * frame_texel_bytes;
constexpr std::size_t indices_per_primitive = 6;

std::uint32_t in_halves(glm::ivec2 pair) noexcept {
    return static_cast<std::uint32_t>(pair.x) | static_cast<std::uint32_t>(pair.y) << 16U;
}

void set_blending(Blend blend) noexcept {
    glBlendFunc(blend == Blend::multiply ? GL_DST_COLOR : GL_ONE,
                blend == Blend::screen ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace

GlPrimitives::GlPrimitives(BatchPrograms& programs, const std::unordered_map<TextureId, GLuint>& framebuffers,
                           int size_limit) noexcept
    : programs_(programs), framebuffers_(framebuffers), size_limit_(size_limit) {
    glGenVertexArrays(1, &vertex_array_);
    glGenBuffers(1, &number_buffer_);
    glGenBuffers(1, &index_buffer_);
    for (FrameTexture& texture : textures_) glGenTextures(1, &texture.id);
}

GlPrimitives::~GlPrimitives() {
    glDeleteVertexArrays(1, &vertex_array_);
    glDeleteBuffers(1, &number_buffer_);
    glDeleteBuffers(1, &index_buffer_);
    for (const FrameTexture& texture : textures_) glDeleteTextures(1, &texture.id);
}

Result<void> GlPrimitives::make_room(std::size_t primitives) {
    const auto most_rows = static_cast<std::size_t>(size_limit_);
    const std::size_t rows = (first_texel_ + primitives * texels_per_primitive - 1) / data_row_texels + 1;
    if (rows > most_rows) {
        return Error{"This graphics device can draw about " +
                         std::to_string(most_rows * data_row_texels / texels_per_primitive) +
                         " quads and triangles in a frame. Draw fewer, or in several calls to render.",
                     ErrorCode::over_limit};
    }
    FrameTexture& texture = textures_[0];
    if (rows <= texture.rows && primitives <= indexed_primitives_) return {};
    if (rows > texture.rows) {
        texture.rows = std::min(rows + rows / 2, most_rows);
        set_gl_sampling(GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, data_row_texels, static_cast<GLsizei>(texture.rows), 0,
                     GL_RGBA_INTEGER, GL_UNSIGNED_INT, nullptr);
    }
    if (primitives > indexed_primitives_) number_vertices(indexed_primitives_ = primitives + primitives / 2);
    if (glGetError() != GL_OUT_OF_MEMORY) return {};
    texture.rows = indexed_primitives_ = 0;
    return Error{"The graphics device has no room for this frame's quads and triangles. Draw fewer.",
                 ErrorCode::device};
}

void GlPrimitives::number_vertices(std::size_t primitives) const {
    std::vector<std::uint32_t> numbers(4 * primitives);
    const auto store = [&numbers](GLenum use, GLuint buffer) {
        glBindBuffer(use, buffer);
        glBufferData(use, static_cast<GLsizeiptr>(std::span{numbers}.size_bytes()), numbers.data(), GL_STATIC_DRAW);
    };
    glBindVertexArray(vertex_array_);
    std::iota(numbers.begin(), numbers.end(), 0U);
    store(GL_ARRAY_BUFFER, number_buffer_);
    glEnableVertexAttribArray(0);
    glVertexAttribIPointer(0, 1, GL_INT, 0, nullptr);

    numbers.clear();
    for (std::uint32_t first = 0; first < 4 * primitives; first += 4) {
        numbers.insert(numbers.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    store(GL_ELEMENT_ARRAY_BUFFER, index_buffer_);
}

void GlPrimitives::upload(std::span<const std::byte> bytes) {
    const auto send = [&](std::size_t width, std::size_t height, const std::byte* texels) {
        if (width == 0 || height == 0) return;
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, next_row_, static_cast<GLsizei>(width), static_cast<GLsizei>(height),
                        GL_RGBA_INTEGER, GL_UNSIGNED_INT, texels);
        next_row_ += static_cast<int>(height);
    };
    const std::size_t rest = bytes.size() % frame_row_bytes;
    send(data_row_texels, bytes.size() / frame_row_bytes, bytes.data());
    send(rest / frame_texel_bytes, 1, bytes.last(rest).data());
}

void GlPrimitives::flush() {
    upload(staged_);
    staged_.clear();
}

void GlPrimitives::write(std::span<const std::byte> bytes) {
    constexpr std::size_t worth_a_call = 8 * frame_row_bytes;
    while (!bytes.empty()) {
        const std::size_t in_row = staged_.size() % frame_row_bytes;
        const bool direct = in_row == 0 && bytes.size() >= worth_a_call;
        if (direct || staged_.size() == worth_a_call) flush();
        const auto part = bytes.first(direct ? bytes.size() / frame_row_bytes * frame_row_bytes
                                             : std::min(bytes.size(), frame_row_bytes - in_row));
        if (direct) {
            upload(part);
        } else {
            staged_.insert(staged_.end(), part.begin(), part.end());
        }
        bytes = bytes.subspan(part.size());
    }
}

Result<void> GlPrimitives::stream(const Frame& frame) {
    std::size_t primitives = 0;
    for (const std::span<const Primitive> run : frame.runs) primitives += run.size();
    if (primitives == 0) return {};

    regions_.clear();
    for (const auto& [texture, box, gutter] : frame.regions) {
        regions_.push_back(
            {in_halves(box.corner), in_halves(box.size), static_cast<std::uint32_t>(gutter), texture.id});
    }
    first_texel_ = regions_.size();
    std::swap(textures_[0], textures_[1]);
    glActiveTexture(GL_TEXTURE0 + primitives_texture_unit);
    glBindTexture(GL_TEXTURE_2D, textures_[0].id);
    Result<void> made = make_room(primitives);
    if (made) {
        next_row_ = 0;
        write(std::as_bytes(std::span{regions_}));
        for (const std::span<const Primitive> run : frame.runs) write(std::as_bytes(run));
        flush();
    }
    glActiveTexture(GL_TEXTURE0);
    return made;
}

Result<void> GlPrimitives::draw(const PrimitiveBatch& batch, glm::ivec2 target_size) {
    const Result<const BatchProgram*> found = programs_.use(batch);
    if (!found) return found.error();
    const BatchProgram& program = **found;

    glActiveTexture(GL_TEXTURE0 + primitives_texture_unit);
    glBindTexture(GL_TEXTURE_2D, textures_[0].id);
    std::array<glm::vec4, max_batch_textures> to_uv{};
    std::array<GLuint, max_batch_textures> ids{};
    ids.fill(~GLuint{0});
    GLint mipmapped = 0;
    for (int unit = 0; unit < program.texture_count; ++unit) {
        const Texture& texture = batch.textures[unit];
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, texture.id);
        if (texture.id == 0) continue;
        const glm::vec2 texel = 1.F / glm::vec2{texture.size};
        to_uv[unit] = framebuffers_.contains(texture.id) ? glm::vec4{texel.x, -texel.y, 0, 1} : glm::vec4{texel, 0, 0};
        ids[unit] = texture.id;
        if (texture.mipmapped) mipmapped |= 1 << unit;
    }
    glUniform4fv(program.to_uv, program.texture_count, &to_uv[0].x);
    glUniform4uiv(program.texture_ids, 2, ids.data());
    glUniform1i(program.mipmapped, mipmapped);
    glUniform1i(program.first_texel, static_cast<GLint>(first_texel_));
    glUniform1f(program.target_height, static_cast<float>(target_size.y));

    // The viewport reaches past the target, so that sprites across its edge are cut by the scissor. A software
    // rasteriser that has to clip one triangle takes a slow path for thousands around it.
    const int margin = std::clamp((size_limit_ - std::max(target_size.x, target_size.y)) / 2, 0, 512);
    const glm::ivec2 viewport = target_size + 2 * margin;
    glViewport(-margin, -margin, viewport.x, viewport.y);
    const glm::vec2 scale = glm::vec2{2, -2} / glm::vec2{viewport};
    const glm::vec2 offset = -scale * glm::vec2{target_size} / 2.F;
    glUniform4f(program.to_clip, scale.x, scale.y, offset.x, offset.y);

    glBindVertexArray(vertex_array_);
    if (batch.blend != Blend::alpha) set_blending(batch.blend);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(batch.count * indices_per_primitive), GL_UNSIGNED_INT,
                   buffer_offset(batch.first * indices_per_primitive * sizeof(std::uint32_t)));
    if (batch.blend != Blend::alpha) set_blending(Blend::alpha);
    return {};
}

}  // namespace kitloft::detail

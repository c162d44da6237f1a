#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/core/result.hpp>
#include <kitloft/media/color.hpp>

#include "draw/extension.hpp"

namespace kitloft::detail::inline drawing {

/// A device's name for a texture, which is never 0.
using TextureId = std::uint32_t;

struct Texture {
    TextureId id = 0;  ///< As a target, 0 is the screen.
    glm::ivec2 size{0, 0};

    friend bool operator==(const Texture&, const Texture&) noexcept = default;
};

/// Pixels counted from the top left corner.
struct PixelBox {
    glm::ivec2 corner{0, 0};
    glm::ivec2 size{0, 0};

    friend bool operator==(const PixelBox&, const PixelBox&) noexcept = default;
};

/// Filter and blending travel with each vertex, so a device that can follow them need not end a draw call for them.
struct Vertex {
    glm::vec2 position;  ///< In the target's pixels.
    glm::vec2 texel;     ///< In the texture's pixels.
    /// The left, top, right and bottom edges of the texels that may be sampled.
    std::array<std::uint16_t, 4> limits;
    Color color;  ///< Straight alpha.
    struct Mode {
        std::uint8_t textured;
        std::uint8_t linear;
        std::uint8_t additive;
        std::uint8_t texture;  ///< Indexes its batch's `textures`.
    } mode;
};

inline constexpr std::size_t max_batch_textures = 8;

/// One draw call.
struct TriangleBatch {
    std::size_t first_index = 0;
    std::size_t index_count = 0;
    std::array<Texture, max_batch_textures> textures{};
    std::size_t texture_count = 0;  ///< At most 1 with an effect.
    const EffectState* effect = nullptr;
};

struct ClearStep {
    Color color;  ///< Premultiplied.
};

struct NativeStep {
    const Extension* call = nullptr;
};

struct Step {
    Texture target;
    PixelBox clip;  ///< Inside the target, and not empty.
    std::variant<TriangleBatch, ClearStep, NativeStep> work;
};

/// A list made ready for a device: culled, with its images uploaded, and in as few draw calls as its order allows.
struct Frame {
    std::span<const Vertex> vertices;
    std::span<const std::uint32_t> indices;
    std::span<const Step> steps;
};

/// All that a back end has to supply. Its pixels are RGBA8 with premultiplied alpha, top row first.
/// Every call but `size_limit` comes between `begin` and `end`; it is told to destroy each texture that it made.
class RenderDevice {
public:
    RenderDevice() = default;
    RenderDevice(const RenderDevice&) = delete;
    RenderDevice& operator=(const RenderDevice&) = delete;
    virtual ~RenderDevice() = default;

    [[nodiscard]] virtual int size_limit() const noexcept = 0;

    /// The place to save and put back the state of a device that is shared with the user.
    virtual void begin() noexcept = 0;
    virtual void end() noexcept = 0;

    /// A target starts transparent; another texture's pixels are unknown. The size is within the limit.
    virtual Result<TextureId> create_texture(glm::ivec2 size, bool target) = 0;
    virtual void destroy_texture(TextureId texture) noexcept = 0;
    virtual void upload(TextureId texture, PixelBox box, std::span<const Color> pixels) = 0;

    virtual Result<void> draw(const Frame& frame) = 0;
    virtual void read(Texture target, std::span<Color> pixels) = 0;
};

}  // namespace kitloft::detail::inline drawing

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/core/result.hpp>
#include <kitloft/draw/view3d.hpp>
#include <kitloft/media/color.hpp>
#include <kitloft/media/model.hpp>

#include "draw/effect_state.hpp"
#include "draw/primitive.hpp"
#include "draw/shadow_volume.hpp"
#include "draw/skinning.hpp"

namespace kitloft::detail::inline drawing {

/// A device's name for a texture, which is never 0.
using TextureId = std::uint32_t;
/// The same for a mesh.
using MeshId = std::uint32_t;

struct Texture {
    TextureId id = 0;  ///< As a target, 0 is the screen.
    glm::ivec2 size{0, 0};
    bool mipmapped = false;

    friend bool operator==(const Texture&, const Texture&) noexcept = default;
};

/// Pixels counted from the top left corner.
struct PixelBox {
    glm::ivec2 corner{0, 0};
    glm::ivec2 size{0, 0};

    friend bool operator==(const PixelBox&, const PixelBox&) noexcept = default;
};

/// Where a picture is on the device.
struct Region {
    Texture texture{};
    PixelBox box{};
    int gutter = 0;  ///< So many texels around the box are its own too, and repeat its edge.

    [[nodiscard]] bool empty() const noexcept { return texture.id == 0; }
};

inline constexpr std::size_t max_batch_textures = 8;

/// One draw call, for a device that can follow each primitive's texture and filter.
struct PrimitiveBatch {
    std::size_t first_run = 0;  ///< Of `Frame::runs`.
    std::size_t run_count = 0;
    std::size_t first = 0;  ///< Of the primitives of all runs, end to end.
    std::size_t count = 0;
    std::array<Texture, max_batch_textures> textures{};
    std::size_t texture_count = 0;  ///< At most 1 with an effect.
    const EffectState* effect = nullptr;
    Blend blend = Blend::alpha;  ///< The `batch_blend` of each.
};

/// For each effect that has textures: those, in the order of its uniforms. The id is 0 for one that is not ready.
using EffectTextures = std::unordered_map<const EffectState*, std::array<Texture, max_effect_textures>>;

struct ClearStep {
    Color color;  ///< Premultiplied.
};

struct NativeStep {
    const Extension* call = nullptr;
};

struct DeviceInstance {
    glm::mat4 placement{1};
    Color tint{};
    std::uint32_t pose = 0;  ///< Its first texel in `Frame::poses`, if its batch is posed.
};

/// Some of `Frame::instances`.
struct InstanceRange {
    std::size_t first = 0;
    std::size_t count = 0;
    bool any_mirrored = false;  ///< By its placement, or by a joint.
    float farthest = 0;         ///< The first one's depth. Those that are blended run from far to near.
};

/// One instanced draw call.
struct ModelBatch {
    MeshId mesh = 0;
    MeshPart part{};
    const ModelMaterial* material = nullptr;
    TextureId surface = 0;  ///< 0 for none.
    const EffectState* effect = nullptr;
    bool blended = false;  ///< Then it writes no depth.
    bool posed = false;    ///< The mesh was made with a deformation.
    InstanceRange instances{};
};

/// Some of `Frame::model_batches`, drawn with fresh depth.
struct SceneStep {
    const View3d* view = nullptr;
    glm::mat4 to_clip{1};   ///< From the world to a clip space that fills the step's clip.
    bool mirrored = false;  ///< The view reverses the winding.
    std::size_t first_batch = 0;
    std::size_t batch_count = 0;
    /// So many batches follow those, and are drawn first, into the map of `shadows`.
    std::size_t caster_count = 0;
    ShadowVolume shadows{};
};

struct Step {
    Texture target;
    PixelBox clip;  ///< Inside the target, and not empty.
    std::variant<PrimitiveBatch, ClearStep, NativeStep, SceneStep> work;
};

/// A list made ready for a device: culled, with its images uploaded, and in as few draw calls as its order allows.
struct Frame {
    /// In drawing order. Each quad's source is inside its picture, and may be sampled up to the texels that it touches.
    std::span<const std::span<const Primitive>> runs;
    std::span<const Region> regions;  ///< By `PictureIndex`.
    std::span<const Step> steps;
    std::span<const DeviceInstance> instances;
    std::span<const ModelBatch> model_batches;
    const EffectTextures* effect_textures = nullptr;
    std::span<const glm::vec4> poses{};
};

/// Whether `GL_RENDERER`, which may be null, names one of the software rasterisers.
[[nodiscard]] inline bool is_software_gl(const unsigned char* renderer) noexcept {
    const std::string_view name = renderer != nullptr ? reinterpret_cast<const char*>(renderer) : "";
    return name.find("llvmpipe") != name.npos || name.find("softpipe") != name.npos ||
           name.find("SwiftShader") != name.npos;
}

/// All that a back end has to supply. Its pixels are RGBA8 with premultiplied alpha, top row first.
/// Every call that is not const comes between `begin` and `end`; it is told to destroy each thing that it made.
class RenderDevice {
public:
    RenderDevice() = default;
    RenderDevice(const RenderDevice&) = delete;
    RenderDevice& operator=(const RenderDevice&) = delete;
    virtual ~RenderDevice() = default;

    [[nodiscard]] virtual int size_limit() const noexcept = 0;
    /// How many copies of its edge's texels a picture gets on each side in an atlas page. They may be sampled, which
    /// saves work for a device that has no cheap way to keep inside a source.
    [[nodiscard]] virtual int gutter() const noexcept { return 0; }
    /// A device without shaders is given no flash to draw, no mipmaps and no textures for effects.
    [[nodiscard]] virtual bool has_shaders() const noexcept { return true; }
    /// Whether the processor does the drawing, on textures in main memory. Those are slow to make: see `Atlas`.
    [[nodiscard]] virtual bool is_software() const noexcept { return false; }

    /// The place to save and put back the state of a device that is shared with the user.
    virtual void begin() noexcept = 0;
    virtual void end() noexcept = 0;

    /// A target starts transparent; another texture's pixels are unknown. The size is within the limit.
    virtual Result<TextureId> create_texture(glm::ivec2 size, bool target) = 0;
    virtual void destroy_texture(TextureId texture) noexcept = 0;
    virtual void upload(TextureId texture, PixelBox box, std::span<const Color> pixels) = 0;
    /// Makes the smaller levels from the pixels that the texture has now.
    virtual void make_mipmaps(TextureId /*texture*/) {}

    virtual Result<MeshId> create_mesh(const ModelMesh& mesh) = 0;
    virtual Result<MeshId> create_rigged_mesh(const RiggedMesh& rigged) { return create_mesh(rigged.mesh); }
    virtual void destroy_mesh(MeshId mesh) noexcept = 0;
    /// A texture for models: sRGB with straight alpha and mipmaps. The size is within the limit.
    virtual Result<TextureId> create_surface(const Image& image) = 0;
    virtual void destroy_surface(TextureId surface) noexcept = 0;

    virtual Result<void> draw(const Frame& frame) = 0;
    virtual void read(Texture target, std::span<Color> pixels) = 0;
};

}  // namespace kitloft::detail::inline drawing

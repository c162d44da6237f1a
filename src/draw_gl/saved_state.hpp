#pragma once

#include <array>
#include <optional>

#include "draw/device.hpp"
#include "gl/context.hpp"

namespace kitloft::detail {

/// A batch's textures, or its one and its effect's, come first.
inline constexpr GLuint primitives_texture_unit = max_batch_textures;
inline constexpr GLuint used_texture_units = primitives_texture_unit + 1;

/// These are beyond `used_texture_units`, and are kept by a `ModelUnitsScope`.
inline constexpr GLuint poses_texture_unit = used_texture_units;
inline constexpr GLuint deformation_texture_unit = poses_texture_unit + 1;
inline constexpr GLuint shadow_texture_unit = poses_texture_unit + 2;

/// The state that only 3D drawing changes. As it starts out, it is that of a new context.
struct GlDepthState {
    [[nodiscard]] static GlDepthState query() noexcept;
    void restore() const noexcept;

    GLint function = GL_LESS;
    GLint culled = GL_BACK;
    GLint front = GL_CCW;
    bool writes = true;
    bool offset = false;
    std::array<GLfloat, 2> range{0, 1};

    friend bool operator==(const GlDepthState&, const GlDepthState&) = default;
};

/// The rest of the state that drawing changes. As it starts out, it is that of a new context, but for the two boxes.
struct GlState {
    [[nodiscard]] static GlState query(bool desktop) noexcept;
    void restore(bool desktop) const noexcept;
    /// Whether nobody has changed anything, but perhaps the two boxes.
    [[nodiscard]] bool is_initial() const noexcept;

    GlPixelStorage storage{};
    std::array<bool, 13> switches{true};  ///< The first is dithering.
    GLint program = 0;
    GLint vertex_array = 0;
    GLint array_buffer = 0;
    GLint draw_framebuffer = 0;
    GLint read_framebuffer = 0;
    GLint active_texture = GL_TEXTURE0;
    std::array<GLint, used_texture_units> textures{};
    std::array<GLint, used_texture_units> samplers{};
    std::array<GLint, 4> viewport{};
    std::array<GLint, 4> scissor{};
    std::array<GLint, 4> blend_factors{GL_ONE, GL_ZERO, GL_ONE, GL_ZERO};
    std::array<GLint, 2> blend_equations{GL_FUNC_ADD, GL_FUNC_ADD};
    std::array<GLboolean, 4> color_mask{GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE};
    std::array<GLfloat, 4> clear_color{};
    std::optional<GLint> polygon_mode{};  ///< Unless it fills.

    friend bool operator==(const GlState&, const GlState&) = default;
};

/// Puts the user's state back when it goes.
class SavedGlState {
public:
    explicit SavedGlState(bool desktop) noexcept : SavedGlState(desktop, GlState::query(desktop)) {}
    /// For a state that is known without asking.
    SavedGlState(bool desktop, const GlState& state) noexcept : desktop_(desktop), state_(state) {}
    SavedGlState(const SavedGlState&) = delete;
    SavedGlState& operator=(const SavedGlState&) = delete;
    ~SavedGlState() { state_.restore(desktop_); }

    /// Sets the switches, blending, masks, samplers and pixel storage as 2D drawing needs them.
    void prepare_for_drawing() const noexcept;

    /// For a callback, which may rely on what it bound to the units that batches do not use.
    void give_back_primitives_unit() const noexcept;

    /// What the user was drawing into.
    [[nodiscard]] GLuint screen() const noexcept { return state_.draw_framebuffer; }

private:
    bool desktop_;
    GlState state_;
};

/// Turns on the depth test and clears the depth inside the scissor. When it goes it puts back `before`, which a frame
/// with no 3D then does not pay for.
class DepthScope {
public:
    /// In a `mirrored` view, fronts wind clockwise.
    DepthScope(const GlDepthState& before, bool mirrored) noexcept;
    DepthScope(const DepthScope&) = delete;
    DepthScope& operator=(const DepthScope&) = delete;
    ~DepthScope() { before_.restore(); }

private:
    GlDepthState before_;
};

/// Frees the texture units of poses and shadows, and puts back what the user had there when it goes.
class ModelUnitsScope {
public:
    ModelUnitsScope() noexcept;
    ModelUnitsScope(const ModelUnitsScope&) = delete;
    ModelUnitsScope& operator=(const ModelUnitsScope&) = delete;
    ~ModelUnitsScope();

private:
    std::array<GLint, 3> textures_{};
    std::array<GLint, 3> samplers_{};
};

/// It leaves unit 0 active.
void bind_to_unit(GLuint unit, GLuint texture) noexcept;

}  // namespace kitloft::detail

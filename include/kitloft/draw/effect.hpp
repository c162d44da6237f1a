#pragma once

#include <concepts>
#include <memory>
#include <span>
#include <string_view>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/core/detail/intrusive_ptr.hpp>
#include <kitloft/draw/render_target.hpp>
#include <kitloft/draw/style.hpp>
#include <kitloft/media/image.hpp>

namespace kitloft {

namespace detail::inline drawing {
struct DrawAccess;
struct EffectState;
}  // namespace detail::inline drawing

/// How an effect samples one of its textures.
struct EffectSampling {
    Filter filter = Filter::linear;
    bool repeat = false;  ///< Otherwise coordinates are clamped to the edge.

    friend bool operator==(const EffectSampling&, const EffectSampling&) noexcept = default;
};

/// A custom fragment shader with values for its uniforms, for `DrawList::set_effect`. A back end makes it
/// (`gl::make_effect`); other back ends ignore it.
///
/// It has value semantics: setting a uniform changes neither its copies nor what a list has already been given.
/// Copies are cheap. Effects with the same code and the same values share draw calls, however they were made.
class Effect {
public:
    /// No effect. Setting its uniforms does nothing.
    Effect() noexcept = default;

    explicit operator bool() const noexcept { return static_cast<bool>(state_); }

    /// Sets a `float`, `int`, `uint` or `bool` uniform, or a vector of those. Elements and members are named as in
    /// GLSL: "weights[2]", "lamps[0].color". Numbers are converted to the declared type, so 1 sets a `float` and 1.0 an
    /// `int`. A name that the shader does not declare, or a value that does not fit its type, is left out, and the
    /// renderer logs one warning. A uniform that is not set has its initial value from the shader, or zero.
    Effect& set(std::string_view uniform, float value);
    Effect& set(std::string_view uniform, glm::vec2 value);
    Effect& set(std::string_view uniform, glm::vec3 value);
    Effect& set(std::string_view uniform, glm::vec4 value);
    template <std::integral T>
    Effect& set(std::string_view uniform, T value) {
        return store(uniform, {static_cast<double>(value), 0, 0, 0}, 1);
    }
    template <glm::length_t Size, std::integral T, glm::qualifier Qualifier>
    Effect& set(std::string_view uniform, const glm::vec<Size, T, Qualifier>& value) {
        glm::dvec4 wide{0};
        for (glm::length_t at = 0; at < Size; ++at) wide[at] = static_cast<double>(value[at]);
        return store(uniform, wide, Size);
    }
    /// Sets a `mat2`, `mat3` or `mat4`.
    template <glm::length_t Size, glm::qualifier Qualifier>
    Effect& set(std::string_view uniform, const glm::mat<Size, Size, float, Qualifier>& value) {
        float numbers[16]{};
        for (glm::length_t at = 0; at < Size * Size; ++at) numbers[at] = value[at / Size][at % Size];
        return store_matrix(uniform, numbers, Size);
    }

    /// Sets a `sampler2D`, of which an effect may have seven, and keeps a reference to the image. The shader sees the
    /// whole image, with (0, 0) at its top left and with premultiplied alpha. One that is not ready is opaque black.
    Effect& set_texture(std::string_view uniform, const Handle<Image>& image, const EffectSampling& sampling = {});
    /// The same for a render target, as it is when the effect is drawn. It may be the one that is being drawn into,
    /// but then whether one quad sees another with the same effect depends on how they are batched.
    Effect& set_texture(std::string_view uniform, const RenderTarget& target, const EffectSampling& sampling = {});

    /// True for unchanged copies of one another.
    friend bool operator==(const Effect&, const Effect&) noexcept = default;

private:
    friend detail::DrawAccess;
    Effect& store(std::string_view uniform, const glm::dvec4& value, int components);
    Effect& store_matrix(std::string_view uniform, std::span<const float, 16> numbers, int size);

    detail::IntrusivePtr<detail::EffectState> state_;
};

}  // namespace kitloft

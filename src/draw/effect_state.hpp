#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <kitloft/draw/effect.hpp>

#include "draw/extension.hpp"

namespace kitloft::detail::inline drawing {

inline constexpr std::size_t max_effect_textures = 7;

/// An array's name stands for its first element, and is the one spelling that is kept.
inline std::string_view without_first_index(std::string_view uniform) noexcept {
    if (uniform.ends_with("[0]")) uniform.remove_suffix(3);
    return uniform;
}

/// A scalar or a vector.
struct UniformNumbers {
    glm::dvec4 value{0};  ///< A double holds any `float`, `int` or `uint` exactly.
    int components = 0;

    friend bool operator==(const UniformNumbers&, const UniformNumbers&) noexcept = default;
};

struct UniformMatrix {
    std::array<float, 16> columns{};  ///< With no gaps between them.
    int size = 0;

    friend bool operator==(const UniformMatrix&, const UniformMatrix&) noexcept = default;
};

struct UniformTexture {
    Handle<Image> image;
    RenderTarget target;  ///< Instead of the image.
    EffectSampling sampling;

    friend bool operator==(const UniformTexture&, const UniformTexture&) noexcept = default;
};

using UniformValue = std::variant<UniformNumbers, UniformMatrix, UniformTexture>;

struct EffectUniform {
    std::string name;
    UniformValue value{};

    friend bool operator==(const EffectUniform&, const EffectUniform&) = default;
};

struct EffectState final : RefCounted {
    /// `identity` is the same for shaders that have the same code.
    EffectState(std::shared_ptr<const Extension> made, const void* identity) noexcept;

    void set(std::string_view uniform, UniformValue value);
    [[nodiscard]] bool draws_like(const EffectState& other) const {
        return code == other.code && uniforms == other.uniforms;
    }

    std::shared_ptr<const Extension> shader;
    const void* code;
    std::vector<EffectUniform> uniforms;  ///< Sorted by name.
    std::size_t hash;                     ///< Of what `draws_like` compares.
};

}  // namespace kitloft::detail::inline drawing

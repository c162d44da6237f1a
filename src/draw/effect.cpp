#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include <kitloft/draw/effect.hpp>

#include "draw/effect_state.hpp"
#include "draw/recording.hpp"

namespace kitloft {
namespace {

using detail::EffectState;

template <class Numbers>
std::size_t hash_of_bytes(const Numbers& numbers) noexcept {
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(&numbers), sizeof numbers});
}

std::size_t hash_of_uniform(const detail::EffectUniform& uniform) noexcept {
    std::size_t hash = 0;
    if (const auto* numbers = std::get_if<detail::UniformNumbers>(&uniform.value)) {
        hash = hash_of_bytes(numbers->value);
    } else if (const auto* matrix = std::get_if<detail::UniformMatrix>(&uniform.value)) {
        hash = hash_of_bytes(matrix->columns);
    } else if (const auto* texture = std::get_if<detail::UniformTexture>(&uniform.value)) {
        const auto target = reinterpret_cast<std::uintptr_t>(detail::DrawAccess::token(texture->target).get());
        hash = hash_of_bytes(std::array<std::size_t, 4>{std::hash<AnyHandle>{}(texture->image), target,
                                                        static_cast<std::size_t>(texture->sampling.filter),
                                                        texture->sampling.repeat});
    }
    return hash_of_bytes(std::array{hash, std::hash<std::string>{}(uniform.name)});
}

void set_on_own_copy(detail::IntrusivePtr<EffectState>& state, std::string_view uniform, detail::UniformValue value) {
    if (!state) return;
    if (!state.unique()) state = detail::IntrusivePtr<EffectState>::make(*state.get());
    state->set(uniform, std::move(value));
}

}  // namespace

EffectState::EffectState(std::shared_ptr<const Extension> made, const void* identity) noexcept
    : shader(std::move(made)), code(identity), hash(hash_of_bytes(reinterpret_cast<std::uintptr_t>(identity))) {}

void EffectState::set(std::string_view uniform, UniformValue value) {
    const std::string_view name = without_first_index(uniform);
    auto found = std::ranges::lower_bound(uniforms, name, {},
                                          [](const EffectUniform& given) -> std::string_view { return given.name; });
    if (found == uniforms.end() || found->name != name) {
        found = uniforms.insert(found, {std::string{name}});
    } else {
        hash -= hash_of_uniform(*found);
    }
    found->value = std::move(value);
    hash += hash_of_uniform(*found);
}

Effect& Effect::set(std::string_view uniform, float value) {
    return store(uniform, {value, 0, 0, 0}, 1);
}
Effect& Effect::set(std::string_view uniform, glm::vec2 value) {
    return store(uniform, {value, 0, 0}, 2);
}
Effect& Effect::set(std::string_view uniform, glm::vec3 value) {
    return store(uniform, {value, 0}, 3);
}
Effect& Effect::set(std::string_view uniform, glm::vec4 value) {
    return store(uniform, glm::dvec4{value}, 4);
}

Effect& Effect::set_texture(std::string_view uniform, const Handle<Image>& image, const EffectSampling& sampling) {
    set_on_own_copy(state_, uniform, detail::UniformTexture{image, {}, sampling});
    return *this;
}

Effect& Effect::set_texture(std::string_view uniform, const RenderTarget& target, const EffectSampling& sampling) {
    set_on_own_copy(state_, uniform, detail::UniformTexture{{}, target, sampling});
    return *this;
}

Effect& Effect::store(std::string_view uniform, const glm::dvec4& value, int components) {
    set_on_own_copy(state_, uniform, detail::UniformNumbers{value, components});
    return *this;
}

Effect& Effect::store_matrix(std::string_view uniform, std::span<const float, 16> numbers, int size) {
    detail::UniformMatrix matrix{.size = size};
    std::ranges::copy(numbers, matrix.columns.begin());
    set_on_own_copy(state_, uniform, matrix);
    return *this;
}

}  // namespace kitloft

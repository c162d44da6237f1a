#include <algorithm>

#include <kitloft/draw/effect.hpp>

#include "draw/extension.hpp"

namespace kitloft {

Effect& Effect::set(std::string_view uniform, float value) {
    return set(uniform, {value, 0, 0, 0}, 1);
}
Effect& Effect::set(std::string_view uniform, glm::vec2 value) {
    return set(uniform, {value, 0, 0}, 2);
}
Effect& Effect::set(std::string_view uniform, glm::vec3 value) {
    return set(uniform, {value, 0}, 3);
}
Effect& Effect::set(std::string_view uniform, glm::vec4 value) {
    return set(uniform, value, 4);
}

Effect& Effect::set(std::string_view uniform, glm::vec4 value, int components) {
    if (!state_) return *this;
    if (state_.use_count() > 1) state_ = std::make_shared<detail::EffectState>(*state_);
    auto& uniforms = state_->uniforms;
    auto found = std::ranges::find(uniforms, uniform, &detail::EffectUniform::name);
    if (found == uniforms.end()) found = uniforms.insert(found, {std::string{uniform}});
    found->value = value;
    found->components = components;
    return *this;
}

}  // namespace kitloft

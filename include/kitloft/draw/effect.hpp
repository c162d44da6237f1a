#pragma once

#include <memory>
#include <string_view>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace kitloft {

namespace detail::inline drawing {
struct DrawAccess;
struct EffectState;
}  // namespace detail::inline drawing

/// A user's shader with values for its uniforms, for `DrawList::set_effect`. A back end makes it (`gl::make_effect`);
/// other back ends draw as if it were not there.
///
/// It is a value: setting a uniform changes neither its copies nor what a list has already been given.
/// Copies are cheap, and until one is changed they share draw calls.
class Effect {
public:
    /// No effect. Setting its uniforms does nothing.
    Effect() noexcept = default;

    explicit operator bool() const noexcept { return state_ != nullptr; }

    /// A uniform that the shader lacks, or declares with another type, is passed over.
    /// One never set has the value that the shader gives it, or zero.
    Effect& set(std::string_view uniform, float value);
    Effect& set(std::string_view uniform, glm::vec2 value);
    Effect& set(std::string_view uniform, glm::vec3 value);
    Effect& set(std::string_view uniform, glm::vec4 value);

    /// True for unchanged copies of one another.
    friend bool operator==(const Effect&, const Effect&) noexcept = default;

private:
    friend detail::DrawAccess;
    Effect& set(std::string_view uniform, glm::vec4 value, int components);

    std::shared_ptr<detail::EffectState> state_;
};

}  // namespace kitloft

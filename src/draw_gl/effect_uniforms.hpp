#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec4.hpp>

#include <kitloft/gl/shader.hpp>

#include "draw/effect_state.hpp"
#include "draw_gl/declared_uniforms.hpp"

namespace kitloft::detail {

/// A uniform of a linked program, or one element or member of one.
struct ProgramUniform {
    /// The first four are scalars and vectors.
    enum class Kind : std::uint8_t { real, integer, natural, boolean, matrix, sampler, unsupported };

    int location = -1;
    Kind kind = Kind::unsupported;
    int components = 0;  ///< Of a matrix: of each column.
    UniformValue initial{};
    std::uint64_t set_in_use = 0;  ///< Which `EffectUniforms::apply` last set it; 0 while it has its initial value.
};

/// The uniforms that an effect's own code adds to a program.
class EffectUniforms {
public:
    EffectUniforms() = default;
    /// `code` is the effect's, without comments.
    EffectUniforms(const gl::Shader& shader, std::string_view code);

    /// Gives the program, which must be current, the effect's values, and the initial values where it has none.
    /// Returns a message for each value that had to be left out, the first time that its name is.
    std::vector<std::string> apply(const EffectState& effect);

private:
    /// Empty if the name is no mistake.
    [[nodiscard]] std::string explain_missing(const std::string& name) const;

    std::map<std::string, std::size_t, std::less<>> index_;  ///< Into `uniforms_`.
    std::vector<ProgramUniform> uniforms_;
    DeclaredUniforms declared_;
    std::set<std::string> left_out_;
    std::vector<std::size_t> changed_;  ///< Those that do not have their initial values.
    std::uint64_t uses_ = 0;
};

}  // namespace kitloft::detail

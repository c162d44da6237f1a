#include "draw_gl/effect_uniforms.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <epoxy/gl.h>

#include "core/quote.hpp"

namespace kitloft::detail {
namespace {

using UniformKind = ProgramUniform::Kind;

struct UniformFamily {
    std::array<GLenum, 4> types;  ///< By number of components.
    const char* scalar_name;
    const char* vector_name;
    const char* takes;
};

/// In the order of `ProgramUniform::Kind`.
constexpr std::array<UniformFamily, 4> uniform_families{{
    {{GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4}, "float", "vec", "numbers"},
    {{GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4}, "int", "ivec", "whole numbers of 32 bits"},
    {{GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4},
     "uint",
     "uvec",
     "whole numbers of 32 bits, from 0 up"},
    {{GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4}, "bool", "bvec", "true, false or whole numbers"},
}};

ProgramUniform read_uniform(GLuint program, GLint location, GLenum type) {
    if (location < 0) return {};
    if (type == GL_SAMPLER_2D) return {location, UniformKind::sampler, 1, UniformTexture{}};
    constexpr std::array<GLenum, 3> matrices{GL_FLOAT_MAT2, GL_FLOAT_MAT3, GL_FLOAT_MAT4};
    if (const auto found = std::ranges::find(matrices, type); found != matrices.end()) {
        UniformMatrix initial{.size = static_cast<int>(found - matrices.begin()) + 2};
        glGetUniformfv(program, location, initial.columns.data());
        return {location, UniformKind::matrix, initial.size, initial};
    }
    ProgramUniform uniform{location};
    for (std::size_t family = 0; family < uniform_families.size(); ++family) {
        const auto& types = uniform_families[family].types;
        const auto found = std::ranges::find(types, type);
        if (found == types.end()) continue;
        uniform.kind = static_cast<UniformKind>(family);
        uniform.components = static_cast<int>(found - types.begin()) + 1;
    }
    const auto read = [&](auto get, auto value) {
        get(program, location, value.data());
        uniform.initial = UniformNumbers{{value[0], value[1], value[2], value[3]}, uniform.components};
    };
    if (uniform.kind == UniformKind::real) {
        read(glGetUniformfv, std::array<GLfloat, 4>{});
    } else if (uniform.kind == UniformKind::natural) {
        read(glGetUniformuiv, std::array<GLuint, 4>{});
    } else if (uniform.kind != UniformKind::unsupported) {
        read(glGetUniformiv, std::array<GLint, 4>{});
    }
    return uniform;
}

/// `unit` is where the value is bound, if it is a texture.
bool uniform_takes(const ProgramUniform& uniform, const UniformValue& value, std::size_t unit) noexcept {
    if (const auto* matrix = std::get_if<UniformMatrix>(&value)) {
        return uniform.kind == UniformKind::matrix && uniform.components == matrix->size;
    }
    const auto* given = std::get_if<UniformNumbers>(&value);
    if (given == nullptr) return uniform.kind == UniformKind::sampler && unit <= max_effect_textures;
    if (uniform.kind > UniformKind::boolean || uniform.components != given->components) return false;
    if (uniform.kind == UniformKind::real) return true;
    const auto fits = [&](double number) {
        if (number != std::floor(number)) return false;
        if (uniform.kind == UniformKind::integer) return number >= INT32_MIN && number <= INT32_MAX;
        return uniform.kind == UniformKind::boolean || (number >= 0 && number <= UINT32_MAX);
    };
    return fits(given->value.x) && fits(given->value.y) && fits(given->value.z) && fits(given->value.w);
}

void write_uniform(const ProgramUniform& uniform, const UniformValue& value, std::size_t unit) {
    const auto* numbers = std::get_if<UniformNumbers>(&value);
    const auto write = [&](const auto& converted, auto... calls) {
        std::array{calls...}[uniform.components - 1](uniform.location, 1, &converted.x);
    };
    if (const auto* matrix = std::get_if<UniformMatrix>(&value)) {
        const std::array calls{glUniformMatrix2fv, glUniformMatrix3fv, glUniformMatrix4fv};
        calls[matrix->size - 2](uniform.location, 1, GL_FALSE, matrix->columns.data());
    } else if (numbers == nullptr) {
        glUniform1i(uniform.location, static_cast<GLint>(unit));
    } else if (uniform.kind == UniformKind::integer) {
        write(glm::ivec4{numbers->value}, glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv);
    } else if (uniform.kind == UniformKind::natural) {
        write(glm::uvec4{numbers->value}, glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv);
    } else {
        // OpenGL makes a bool of a float as C++ does.
        write(glm::vec4{numbers->value}, glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv);
    }
}

std::string explain_mismatch(const ProgramUniform& uniform, const EffectUniform& given) {
    const std::string start = "the uniform " + in_quotes(given.name);
    if (uniform.kind == UniformKind::unsupported) {
        return start +
               " has a type that an Effect cannot set, or is in a block. Use scalars, vectors, square matrices and "
               "sampler2D.";
    }
    const auto left_out = [&](const std::string& type) {
        return start + " has the type " + type + ", so the value given is left out. Give it ";
    };
    const std::string count = std::to_string(uniform.components);
    if (uniform.kind == UniformKind::matrix) return left_out("mat" + count) + "a matrix of that size.";
    if (uniform.kind == UniformKind::sampler) {
        return std::holds_alternative<UniformTexture>(given.value)
                   ? start + " is left out, since an effect can have seven textures. Give it fewer."
                   : left_out("sampler2D") + "an image with set_texture.";
    }
    const UniformFamily& family = uniform_families[static_cast<std::size_t>(uniform.kind)];
    const std::string advice = left_out(uniform.components == 1 ? family.scalar_name : family.vector_name + count);
    const auto* numbers = std::get_if<UniformNumbers>(&given.value);
    if (numbers == nullptr || uniform.components == numbers->components) return advice + family.takes + ".";
    return advice + count + (uniform.components == 1 ? " number" : " numbers") + ", not " +
           std::to_string(numbers->components) + ".";
}

}  // namespace

EffectUniforms::EffectUniforms(const gl::Shader& shader, std::string_view code) : declared_(code) {
    GLint count = 0;
    GLint longest = 0;
    glGetProgramiv(shader.id(), GL_ACTIVE_UNIFORMS, &count);
    glGetProgramiv(shader.id(), GL_ACTIVE_UNIFORM_MAX_LENGTH, &longest);
    for (GLint active = 0; active < count; ++active) {
        std::string name(longest, '\0');
        GLsizei length = 0;
        GLint elements = 0;
        GLenum type = 0;
        glGetActiveUniform(shader.id(), active, longest, &length, &elements, &type, name.data());
        name.resize(without_first_index({name.data(), static_cast<std::size_t>(length)}).size());
        if (name.starts_with("kitloft_")) continue;
        for (GLint element = 0; element < elements; ++element) {
            std::string full = element == 0 ? name : name + '[' + std::to_string(element) + ']';
            uniforms_.push_back(read_uniform(shader.id(), shader.location(full.c_str()), type));
            index_.emplace(std::move(full), uniforms_.size() - 1);
        }
    }
}

std::vector<std::string> EffectUniforms::apply(const EffectState& effect) {
    std::vector<std::string> problems;
    ++uses_;
    std::size_t unit = 0;
    for (const EffectUniform& given : effect.uniforms) {
        if (std::holds_alternative<UniformTexture>(given.value)) ++unit;
        const auto found = index_.find(given.name);
        ProgramUniform* uniform = found != index_.end() ? &uniforms_[found->second] : nullptr;
        if (uniform != nullptr && uniform_takes(*uniform, given.value, unit)) {
            write_uniform(*uniform, given.value, unit);
            if (std::exchange(uniform->set_in_use, uses_) == 0) changed_.push_back(found->second);
        } else if (left_out_.insert(given.name).second) {
            std::string problem = uniform != nullptr ? explain_mismatch(*uniform, given) : explain_missing(given.name);
            if (!problem.empty()) problems.push_back(std::move(problem));
        }
    }
    std::erase_if(changed_, [&](std::size_t at) {
        ProgramUniform& uniform = uniforms_[at];
        if (uniform.set_in_use == uses_) return false;
        write_uniform(uniform, uniform.initial, 0);
        uniform.set_in_use = 0;
        return true;
    });
    return problems;
}

std::string EffectUniforms::explain_missing(const std::string& name) const {
    if (declared_.contains(name)) return {};
    constexpr int most_listed = 12;
    std::string message = "there is no uniform " + in_quotes(name) + ", so the value given is left out. It uses:";
    int listed = 0;
    for (const auto& [used, at] : index_) {
        if (used.ends_with(']')) continue;
        if (++listed > most_listed) return message + " ...";
        message += " " + used;
    }
    return listed > 0 ? message : message + " none";
}

}  // namespace kitloft::detail

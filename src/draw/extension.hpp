#pragma once

#include <memory>
#include <string>
#include <vector>

#include <glm/vec4.hpp>

namespace kitloft::detail::inline drawing {

/// Something that a list carries for one back end, which knows it by its derived type. The others pass over it.
struct Extension {
    Extension() = default;
    Extension(const Extension&) = delete;
    Extension& operator=(const Extension&) = delete;
    virtual ~Extension() = default;
};

struct EffectUniform {
    std::string name;
    glm::vec4 value{0};
    int components = 0;
};

struct EffectState {
    std::shared_ptr<const Extension> shader;
    std::vector<EffectUniform> uniforms{};
};

}  // namespace kitloft::detail::inline drawing

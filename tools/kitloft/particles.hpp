#pragma once

#include <string>

#include <kitloft/assets/assets.hpp>

#include "facts.hpp"

namespace kitloft::tool {

void add_particle_reading(Assets& assets);

/// Starts loading a particle effect. In a build that cannot read one, the handle fails and says why.
[[nodiscard]] AnyHandle load_particles(Assets& assets, const std::string& path);

[[nodiscard]] Result<Facts> particle_facts(Assets& assets, const std::string& path);

}  // namespace kitloft::tool

#pragma once

#include <memory>

#include "scene/world_effects.hpp"

namespace kitloft::detail {

[[nodiscard]] std::unique_ptr<EffectsPainter> make_effects_painter();

}  // namespace kitloft::detail

#pragma once

#include <kitloft/fwd.hpp>

namespace kitloft::detail {

void step_tweens(World& world, const Schema& schema, float seconds, const Log& log);

}  // namespace kitloft::detail

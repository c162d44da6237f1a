#pragma once

namespace kitloft {

class World;

/// Call before a fixed step's systems. Drawing will interpolate from where things are now.
void begin_step(World& world);

/// Call after them. Advances animations and animated tiles, updates transforms and moves the cameras that follow.
void end_step(World& world, float step_seconds);

}  // namespace kitloft

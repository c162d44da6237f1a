#pragma once

namespace kitloft {

class World;

/// Call before the systems of each fixed timestep. Drawing will interpolate from the current world transforms.
void begin_step(World& world);

/// Call after those systems. Advances animations and animated tiles, puts attachments on their joints, updates
/// transforms and moves following cameras.
void end_step(World& world, float step_seconds);

}  // namespace kitloft

#pragma once

namespace kitloft {
class World;
}

namespace kitloft::detail {

/// Tells `scene` that the world has effects to draw. Until then, painting and stepping it do not look for any.
void attach_effects(World& world);

}  // namespace kitloft::detail

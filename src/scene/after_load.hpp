#pragma once

namespace kitloft {
class World;
}

namespace kitloft::detail {

/// Recomputes every world transform, which saved games do not hold. Unlike `update_transforms`, it includes those of
/// disabled entities, since lookups still find them.
void place_loaded_world(World& world);

}  // namespace kitloft::detail

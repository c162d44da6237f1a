#pragma once

#include <kitloft/ecs/world.hpp>
#include <kitloft/scene/transform.hpp>

namespace kitloft {
struct Transform3d;
class WorldTransform3d;
}  // namespace kitloft

namespace kitloft::detail {

class Scenery;

/// Visits `top` and then its descendants, parents first, going below only those for which `visit` returns true.
/// It follows the links and keeps no stack, so depth costs nothing.
template <class Visit>
void descend(const World& world, Entity top, Visit visit) {
    for (Entity at = top;;) {
        Entity next = visit(at) ? world.first_child(at) : Entity{};
        while (!next && at != top) {
            next = world.next_sibling(at);
            if (!next) at = world.parent(at);
        }
        if (!next) return;
        at = next;
    }
}

/// Everything that writes a world transform.
template <class Local, class Placed>
struct Placer {
    /// `update_transforms` has brought the scenery up to date with the write log.
    static void update(World& world, Scenery& scenery);
    /// Brings one entity and its descendants up to date, given that its parent is.
    static void update_below(World& world, Entity top);
    static void begin_step(World& world, Scenery& scenery);
    static void skip_interpolation(World& world, Entity top);
    /// When it is next placed, it appears where it is, with no interpolation. `placed` may be null.
    static void unplace(Placed* placed) noexcept {
        if (placed != nullptr) placed->state_.placed = placed->state_.moved = false;
    }
    [[nodiscard]] static const auto& state(const Placed& placed) noexcept { return placed.state_; }

private:
    class Pass;

    /// `above` is the parent's, if that has a transform. Returns whether anything changed.
    KITLOFT_ALWAYS_INLINE static bool place(Placed& placed, const Local& local, const Placed* above) noexcept;
};

using Placer2d = Placer<Transform, WorldTransform>;
using Placer3d = Placer<Transform3d, WorldTransform3d>;

}  // namespace kitloft::detail

#pragma once

#include <vector>

#include <kitloft/scene/transform.hpp>

namespace kitloft::detail {

/// Everything that writes a `WorldTransform`.
struct TransformAccess {
    static void update(World& world);
    /// Brings one entity and its descendants up to date, given that its parent is.
    static void update_below(World& world, Entity top);
    static void begin_step(World& world);
    static void skip_interpolation(World& world, Entity top);
    [[nodiscard]] static bool slides(const WorldTransform& placed) noexcept { return placed.moved_; }

private:
    static void place(WorldTransform& placed, const Transform& local, Entity parent, const Affine* above) noexcept;
    static void update_families(World& world, std::vector<Entity> stale);
};

}  // namespace kitloft::detail

#pragma once

#include <glm/vec2.hpp>

#include <kitloft/draw/affine.hpp>
#include <kitloft/ecs/entity.hpp>
#include <kitloft/ecs/traits.hpp>
#include <kitloft/scene/detail/placement.hpp>

namespace kitloft {

class World;
class WorldTransform;

/// Where an entity is, within its parent if that has a `Transform` too. y grows downwards.
struct Transform {
    using required = Requires<WorldTransform>;

    glm::vec2 position{0, 0};
    float rotation = 0;  ///< In radians, clockwise.
    glm::vec2 scale{1, 1};

    friend bool operator==(const Transform&, const Transform&) noexcept = default;
};

/// Where an entity was in the world at the last `update_transforms`. It comes with the `Transform`.
class WorldTransform {
public:
    [[nodiscard]] const Affine& affine() const noexcept { return state_.now; }
    [[nodiscard]] glm::vec2 position() const noexcept { return state_.now.translation; }

    /// The place that far from the start of the step (0) to now (1). A mirroring, or a turn of over 30 degrees in one
    /// step, shows at once.
    [[nodiscard]] Affine between_steps(float fraction) const noexcept {
        return state_.moved && fraction < 1 ? interpolate(fraction) : state_.now;
    }

private:
    friend detail::Placer<Transform, WorldTransform>;
    [[nodiscard]] Affine interpolate(float fraction) const noexcept;

    detail::Placement<Transform, Affine> state_{};
};

/// Brings every world transform, 2D and 3D, up to date. `end_step` and `Painter::paint` call it; call it yourself to
/// read a child's place in the step in which its parent moved. Only entities that moved, and their descendants, are
/// recomputed.
void update_transforms(World& world);

/// Has the entity and its descendants drawn at their new place at once, rather than sliding there from where the step
/// began. Call it in the step in which one is teleported.
void skip_interpolation(World& world, Entity entity);

}  // namespace kitloft

#pragma once

#include <glm/vec2.hpp>

#include <kitloft/draw/affine.hpp>
#include <kitloft/ecs/entity.hpp>
#include <kitloft/ecs/traits.hpp>
#include <kitloft/scene/detail/placement.hpp>

namespace kitloft {

class World;
class WorldTransform;

namespace detail {
struct CachedRotation {
    float radians = 0;
    glm::vec2 direction{1, 0};  ///< Its cosine and sine.
};
}  // namespace detail

/// An entity's local transform: relative to its parent if that has a `Transform` too, else to the world. y grows down.
struct Transform {
    using required = Requires<WorldTransform>;

    glm::vec2 position{0, 0};
    float rotation = 0;  ///< In radians, clockwise.
    glm::vec2 scale{1, 1};

    friend bool operator==(const Transform&, const Transform&) noexcept = default;
};

/// An entity's transform in world space, as of the last `update_transforms`. Adding a `Transform` adds one.
class WorldTransform {
public:
    [[nodiscard]] const Affine& affine() const noexcept { return state_.now; }
    [[nodiscard]] glm::vec2 position() const noexcept { return state_.now.translation; }

    /// Returns the transform interpolated between the start of the step (0) and now (1). A mirroring, or a rotation of
    /// over 30 degrees in one step, is not interpolated.
    [[nodiscard]] Affine between_steps(float fraction) const noexcept {
        return state_.moved && fraction < 1 ? interpolate(fraction) : state_.now;
    }

private:
    friend detail::Placer<Transform, WorldTransform>;
    [[nodiscard]] Affine interpolate(float fraction) const noexcept;

    detail::Placement<detail::CachedRotation, Affine> state_{};
};

template <>
inline constexpr bool detail::logs_writes<Transform> = true;
template <>
inline constexpr bool detail::logs_writes<WorldTransform> = true;

/// Brings every world transform, 2D and 3D, up to date. `end_step` and `Painter::paint` call it; call it yourself to
/// read a `WorldTransform` in the step in which it moved. It skips large tables whose transforms nothing has had write
/// access to, and uses the threads of the last `Schedule` with workers to run the world.
void update_transforms(World& world);

/// Turns off interpolation for the entity and its descendants in this step, so that they are drawn at their new
/// position at once. Call it when you teleport the entity.
void skip_interpolation(World& world, Entity entity);

}  // namespace kitloft

#pragma once

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <kitloft/ecs/traits.hpp>
#include <kitloft/scene/detail/placement.hpp>

namespace kitloft {

class WorldTransform3d;

namespace detail {
struct CachedRotation3d {
    glm::quat rotation{1, 0, 0, 0};
    glm::mat3 axes{1};
};
}  // namespace detail

/// An entity's local 3D transform: relative to its parent if that has a `Transform3d` too. As in glTF, y is up and the
/// axes are right-handed. `update_transforms` and `skip_interpolation` work on it as on a `Transform`.
struct Transform3d {
    using required = Requires<WorldTransform3d>;

    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    /// Sets `rotation` from Euler angles in radians: left by `yaw`, then up by `pitch`, then leaning left by `roll`.
    void set_angles(float yaw, float pitch = 0, float roll = 0) noexcept;
    /// Sets `rotation` so that `forward` points at `target`, in the parent's coordinates, with no roll.
    /// Does nothing if `target` equals `position`.
    void look_at(glm::vec3 target) noexcept;

    /// Its own -z, along which a camera looks.
    [[nodiscard]] glm::vec3 forward() const noexcept { return rotation * glm::vec3{0, 0, -1}; }
    [[nodiscard]] glm::vec3 right() const noexcept { return rotation * glm::vec3{1, 0, 0}; }
    /// Returns the matrix that scales, rotates, then translates.
    [[nodiscard]] glm::mat4 matrix() const noexcept;

    friend bool operator==(const Transform3d&, const Transform3d&) noexcept = default;
};

/// An entity's 3D transform in world space, as of the last `update_transforms`. Adding a `Transform3d` adds one.
class WorldTransform3d {
public:
    [[nodiscard]] const glm::mat4& matrix() const noexcept { return state_.now; }
    [[nodiscard]] glm::vec3 position() const noexcept { return state_.now[3]; }

    /// As `WorldTransform::between_steps`.
    [[nodiscard]] glm::mat4 between_steps(float fraction) const noexcept {
        return state_.moved && fraction < 1 ? interpolate(fraction) : state_.now;
    }

private:
    friend detail::Placer<Transform3d, WorldTransform3d>;
    [[nodiscard]] glm::mat4 interpolate(float fraction) const noexcept;

    detail::Placement<detail::CachedRotation3d, glm::mat4> state_{glm::mat4{1}, glm::mat4{1}};
};

template <>
inline constexpr bool detail::logs_writes<Transform3d> = true;
template <>
inline constexpr bool detail::logs_writes<WorldTransform3d> = true;

}  // namespace kitloft

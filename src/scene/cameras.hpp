#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <kitloft/scene/camera.hpp>

namespace kitloft::detail {

/// The entity that a camera moves with. To hold still on the screen it is drawn, with its descendants, less than a
/// pixel from where the view puts it.
struct ScreenPin {
    Entity top{};              ///< None if nothing is pinned.
    glm::vec2 position{0, 0};  ///< This point, from the shot's `origin`,
    glm::vec2 pixel{0, 0};     ///< goes here.
};

/// One camera's view for one frame.
struct CameraShot {
    const Camera* camera = nullptr;
    View view{};
    glm::vec2 origin{0, 0};  ///< The camera's `local_origin`.
    View local_view{};       ///< For positions measured from that.
    Rect local_visible{};    ///< What that shows.
    ScreenPin pin{};
};

/// The pixels of `area` that a camera's viewport names.
[[nodiscard]] Rect viewport_pixels(const Rect& fractions, const Rect& area) noexcept;

/// The active cameras in drawing order, with defaults for a missing world or HUD camera. They point into the world.
void collect_shots(World& world, const Canvas& canvas, float fraction, std::vector<CameraShot>& shots);

/// The view through which the world reaches the screen: the main camera's, or, if no active camera shows the world on
/// the screen, that of the first one with a target. The target is taken to be stretched over the canvas's area, or to
/// cover the screen if it has that size.
[[nodiscard]] View screen_view(const World& world, const Canvas& canvas, float fraction);

/// The same for game logic: at the end of the step, and with the scroll rounded by itself, which is within a pixel of
/// what is drawn. Recordings depend on every bit of it.
[[nodiscard]] View aiming_view(const World& world, const Canvas& canvas);

/// The target that those two go through, if any.
[[nodiscard]] RenderTarget screen_target(const World& world);

/// From that target's pixels to the screen's.
[[nodiscard]] Affine target_to_screen(const RenderTarget& target, const Canvas& canvas) noexcept;

/// The ways in which cameras have changed that game logic can see, since it may read any world's `camera_view`.
enum class CameraChange {
    /// Before it, each camera rounded its scroll by itself, none with a target stood in for the main one, and a
    /// follower was started by painting rather than by `begin_step`.
    steady,
    /// Before it, `camera_view` had no `local_origin`, and smoothing stopped short of a target that was far out.
    far_out,
};
inline constexpr std::array camera_changes{CameraChange::steady, CameraChange::far_out};

/// While one exists, all cameras are as before a change. Recordings that were made then need it.
class PlainCameras {
public:
    explicit PlainCameras(CameraChange without = CameraChange::steady) noexcept;
    PlainCameras(const PlainCameras&) = delete;
    PlainCameras& operator=(const PlainCameras&) = delete;
    ~PlainCameras();

    /// Call it before doing what a plain camera would not. Returns false if one exists, and otherwise counts the call.
    [[nodiscard]] static bool may_depart(CameraChange change = CameraChange::steady) noexcept;
    /// A run during which this count did not change would have been the same with plain cameras.
    [[nodiscard]] static std::uint64_t departures(CameraChange change = CameraChange::steady) noexcept;

private:
    CameraChange without_;
};

/// Moves the cameras that follow, given that transforms are up to date. With 0 seconds, only places those that are new.
void follow_targets(World& world, float seconds);

/// Puts the cameras that have not begun to follow on their targets.
void start_followers(World& world);

/// Updates transforms, and gives a camera that has not begun to follow the world transform that it will begin with.
void place_for_painting(World& world);

}  // namespace kitloft::detail

#pragma once

// What the `effects` module adds to stepping and painting a world. A world without a `WorldEffects` pays one look-up.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "scene/cameras.hpp"
#include "scene/painting/draw_key.hpp"

namespace kitloft::detail {

/// Something to draw among the sprites.
struct EffectsItem {
    DrawKey key{};
    int layer = 0;
    std::uint32_t slot = 0;   ///< The entity whose groups it is in, and which has a `WorldTransform`; or 0.
    std::uint32_t index = 0;  ///< For the painter's own use. It settles ties.
};

/// Where an item is drawn.
struct EffectsPlacing {
    View view{};
    glm::dvec2 origin{0, 0};  ///< The point of the world that `view` and `placed` are measured from.
    Affine placed{};          ///< The item's entity, if it has one.
    Color tint{};             ///< From that entity's groups.
};

struct EffectsJob {
    const World& world;
    DrawList& list;
    float fraction;
    /// Returns the tint that an entity has from its groups, or nothing if they hide it.
    std::function<std::optional<Color>(Entity)> group_tint;
};

/// A `Painter` keeps one from the first world with effects that it paints.
class EffectsPainter {
public:
    EffectsPainter() = default;
    EffectsPainter(const EffectsPainter&) = delete;
    EffectsPainter& operator=(const EffectsPainter&) = delete;
    virtual ~EffectsPainter() = default;

    /// The job lasts until the painting ends.
    virtual void begin(const EffectsJob& job) = 0;
    /// Appends what the last of `shots` may see. Items on layers that it does not draw are dropped.
    virtual void list_items(std::span<const CameraShot> shots, std::vector<EffectsItem>& items) = 0;
    /// Called with the placing's view and no effect set.
    virtual void draw(std::uint32_t index, const EffectsPlacing& placing) = 0;
};

/// How far a camera's view is from where it would be.
struct CameraJolt {
    glm::vec2 offset{0, 0};  ///< In logical units, along the screen's axes.
    float rotation = 0;
};

/// A resource.
struct WorldEffects {
    std::unique_ptr<EffectsPainter> (*make_painter)() = nullptr;
    CameraJolt (*jolt)(const World& world, Entity camera, float fraction) = nullptr;
    /// Called last in `end_step`, when all is in place.
    void (*end_step)(World& world) = nullptr;
};

/// Returns the shot of a camera, as far out of place as the world's effects and the camera's bounds make it.
[[nodiscard]] CameraShot jolted(const CameraShot& shot, const World& world, Entity camera, const Canvas& canvas,
                                float fraction);

}  // namespace kitloft::detail

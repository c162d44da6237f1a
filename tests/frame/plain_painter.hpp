#pragma once

#include <array>
#include <map>
#include <ostream>
#include <string>
#include <vector>

#include <kitloft/draw.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/scene.hpp>

namespace frame_test {

using namespace kitloft;

struct DrawnQuad {
    std::array<glm::vec2, 4> corners;
    Rect source;
    Handle<Image> image;
    Color tint;
    Color flash;
    Blend blend;
    bool misses_view = false;  ///< Only its bounding box touches the view, so a painter may leave it out.

    /// Corners may differ by the rounding of a fused multiply-add.
    bool operator==(const DrawnQuad& other) const;
};

std::ostream& operator<<(std::ostream& out, const DrawnQuad& quad);

/// The quads that a list draws, in order.
std::vector<DrawnQuad> quads_of(const DrawList& list);

/// Multiplies the transforms of the entity and its ancestors.
Affine placed_anew(const World& world, Entity entity);
glm::mat4 placed_anew_3d(const World& world, Entity entity);

/// Looks at every entity in every frame, and keeps only what a sprite shows while its next image loads.
class PlainPainter {
public:
    /// The world must have one camera for the HUD, and others for the rest, with none following.
    std::vector<DrawnQuad> quads(const World& world, const Canvas& canvas, float fraction);
    static void add_models(const World& world, DrawList& list, const Canvas& canvas, float fraction);

private:
    struct Shown {
        Handle<Image> image;
        Rect source;
        Rect area;
    };

    /// Null for nothing.
    const Shown* shown_by(Entity entity, const Sprite& sprite);

    std::map<Entity, Shown> shown_;
};

}  // namespace frame_test

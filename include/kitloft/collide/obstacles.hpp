#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <glm/ext/vector_float2.hpp>

#include <kitloft/collide/sweep.hpp>
#include <kitloft/core/rect.hpp>

namespace kitloft {

namespace detail {
class ObstacleTree;
struct ObstacleOutlines;

struct PlacedObstacleTree {
    std::shared_ptr<const ObstacleTree> tree;
    glm::vec2 offset;
};
}  // namespace detail

struct CollisionCircle {
    glm::vec2 center{0, 0};
    float radius = 0;
};

enum class ObstacleKind {
    solid,
    one_way,  ///< A one-way platform: stops only what comes down onto one of its floors from outside.
    sealed,   ///< Solid, and holds still whatever has its centre inside: for ground that has not loaded yet.
};

/// How `Obstacles::move` treats what it meets. The defaults suit a top-down game.
struct SlideOptions {
    /// Gravity is downwards (+y). It then stands still on a sloped floor, walks up and down one at its full horizontal
    /// speed, keeps to the ground unless it moves upwards, and cannot climb what is too steep.
    bool platformer = false;
    float steepest_floor = 1.25F;  ///< As rise over run: 1 is 45 degrees. Anything steeper is a wall.
    float step_height = 0;         ///< With `platformer`: it walks up and down steps as high as this.
    bool drop_through = false;     ///< One-way obstacles are ignored.
};

/// The result of `Obstacles::move`. The `hit_` flags name the sides that were stopped.
struct SlideResult {
    Rect box{};              ///< Where the box ended; for a circle, its bounding box.
    glm::vec2 center{0, 0};  ///< Where the centre ended.
    bool hit_left = false;
    bool hit_right = false;
    bool hit_top = false;
    bool hit_bottom = false;       ///< It landed on a floor, or is pressed to one.
    bool started_inside = false;   ///< It overlapped a solid obstacle before it moved.
    glm::vec2 floor_normal{0, 0};  ///< Of the last floor that it touched; zero without `hit_bottom`.
    int contact_count = 0;
    /// The first `contact_count` are the unit normals of the surfaces that it touched, in order, pointing out of them.
    /// Of more than four, the last four are kept.
    std::array<glm::vec2, 4> normals{};
};

/// Static shapes that stop boxes, circles and rays. Make them with an `ObstacleBuilder`, or from a tile map with
/// `map_obstacles`. Copies are cheap, and share the shapes.
///
/// Any threads may query it at once. No query allocates, and each takes time logarithmic in the number of shapes, plus
/// that for the shapes nearby. The results are the same on every system. An overlap as small as float rounding counts
/// as touching, and a size of 0 as 1/64. A box or circle that is not finite hits nothing and does not move; a NaN in a
/// motion counts as 0.
class Obstacles {
public:
    /// Adds the shapes of `other`, moved by `offset`, without copying them. There is no seam between the two.
    /// Each set that is added costs every query one more bounding box test.
    void add(const Obstacles& other, glm::vec2 offset = {0, 0});

    /// Whether it overlaps a solid obstacle. Touching is not overlapping, and one-way obstacles do not count.
    [[nodiscard]] bool overlaps(const Rect& box) const noexcept;
    [[nodiscard]] bool overlaps(CollisionCircle circle) const noexcept;

    /// Move and slide: moves in a straight line until an obstacle stops it, then along that surface with the rest of
    /// the motion. It never tunnels at any speed, nor snags on the seams between shapes.
    ///
    /// One that starts inside is first pushed out the shortest way, if that is no more than twice its width or height,
    /// whichever is larger. Buried deeper, it can leave the shapes that it is in, but enter no others.
    [[nodiscard]] SlideResult move(const Rect& box, glm::vec2 motion, const SlideOptions& options = {}) const noexcept;
    [[nodiscard]] SlideResult move(CollisionCircle circle, glm::vec2 motion,
                                   const SlideOptions& options = {}) const noexcept;

    /// A shape cast: returns the first contact with a solid obstacle along `motion`, with `time` from 0 to 1, or
    /// nothing. Sliding along a surface or leaving it is not a hit.
    [[nodiscard]] std::optional<SweepHit> sweep(const Rect& box, glm::vec2 motion) const noexcept;
    [[nodiscard]] std::optional<SweepHit> sweep(CollisionCircle circle, glm::vec2 motion) const noexcept;

    /// A ray cast from `from` (time 0) to `to` (time 1) against the solid obstacles; nothing means a clear line of
    /// sight. Grazing a surface is a hit, so no ray slips between two shapes that touch. Leaving one is not.
    [[nodiscard]] std::optional<SweepHit> cast_segment(glm::vec2 from, glm::vec2 to) const noexcept;

    /// One of the convex parts into which the shapes were cut or merged: a polygon, or a line of two points.
    struct Part {
        std::vector<glm::vec2> points{};
        ObstacleKind kind = ObstacleKind::solid;
    };
    /// Returns the parts whose bounding boxes touch `area`, to draw them when debugging. It allocates.
    [[nodiscard]] std::vector<Part> parts(const Rect& area) const;

private:
    friend class ObstacleBuilder;
    std::vector<detail::PlacedObstacleTree> trees_;
};

/// Collects shapes for `Obstacles`. They may overlap. One with a coordinate that is not finite is left out.
class ObstacleBuilder {
public:
    ObstacleBuilder();
    ObstacleBuilder(const ObstacleBuilder&) = delete;
    ObstacleBuilder& operator=(const ObstacleBuilder&) = delete;
    ~ObstacleBuilder();

    void add_box(const Rect& box, ObstacleKind kind = ObstacleKind::solid);
    /// The ellipse that fits in `box`, as a polygon of 32 sides.
    void add_ellipse(const Rect& box, ObstacleKind kind = ObstacleKind::solid);
    /// Convex or concave, in either winding order. Where it crosses itself, the even-odd rule says what is inside.
    /// One so intricate that cutting it into convex parts would be slow (thousands of teeth or crossings) is hollow.
    /// A spike of no area may be left out.
    void add_polygon(std::span<const glm::vec2> points, ObstacleKind kind = ObstacleKind::solid);
    /// A wall of no thickness, which is not closed.
    void add_polyline(std::span<const glm::vec2> points, ObstacleKind kind = ObstacleKind::solid);

    /// Returns the shapes added so far, and leaves the builder empty. It takes O(n log n) time.
    [[nodiscard]] Obstacles build();

private:
    std::unique_ptr<detail::ObstacleOutlines> outlines_;
};

}  // namespace kitloft

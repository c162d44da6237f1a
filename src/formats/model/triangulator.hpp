#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace kitloft::detail {

/// Points to the side from which the outline runs anticlockwise; its length is twice the area.
[[nodiscard]] glm::dvec3 polygon_normal(std::span<const glm::vec3> outline) noexcept;

/// Cuts polygons into triangles by clipping ears. It keeps its memory from one polygon to the next.
class Triangulator {
public:
    /// Three corner numbers for each of exactly n - 2 triangles, wound as the outline is; good until the next call.
    /// They cover the inside of any outline that does not cross itself, though it may touch itself to make holes.
    [[nodiscard]] std::span<const std::uint32_t> cut(std::span<const glm::vec3> outline);

private:
    using Triangle = std::array<glm::dvec2, 3>;

    struct Corner {
        glm::dvec2 point{};
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
        std::uint32_t leaf = 0;
        std::size_t place = 0;  ///< Its latest entry in `queue_`; earlier ones are stale.
        bool blocks = false;    ///< It is not convex. Only such a corner can lie inside an ear.
        bool clipped = false;
    };

    /// A node of a k-d tree over the corners, which spares each ear a test against all of them.
    struct Box {
        glm::dvec2 low{};
        glm::dvec2 high{};
        std::uint32_t first = 0;  ///< Into `sorted_`.
        std::uint32_t count = 0;
        std::uint32_t blockers = 0;
    };

    /// How particular a round is. Only an outline that crosses itself or has no area needs the later ones.
    enum class Demand { ear, convex, any };

    void flatten(std::span<const glm::vec3> outline);
    [[nodiscard]] Triangle triangle_at(std::uint32_t corner) const noexcept;
    void build_tree(std::uint32_t box, std::uint32_t first, std::uint32_t count);
    void set_blocks(std::uint32_t corner, bool blocks) noexcept;
    [[nodiscard]] bool blocked(std::uint32_t box, const Triangle& ear) const noexcept;
    [[nodiscard]] bool may_clip(std::uint32_t corner, Demand demand) const noexcept;
    void enqueue(std::uint32_t corner);
    void clip_round(Demand demand);

    std::vector<Corner> corners_;
    std::vector<std::uint32_t> sorted_;
    std::vector<Box> boxes_;  ///< The root is 1, and the children of n are 2n and 2n + 1.
    std::vector<std::uint32_t> queue_;
    std::vector<std::uint32_t> triangles_;
};

}  // namespace kitloft::detail

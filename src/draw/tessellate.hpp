#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <kitloft/draw/draw_list.hpp>
#include <kitloft/mesh/detail/triangulator.hpp>

namespace kitloft::detail::inline drawing {

/// Fills empty arrays with one shape's white vertices and their indices.
class Tessellator {
public:
    Tessellator(std::vector<DrawVertex>& vertices, std::vector<std::uint32_t>& indices) noexcept
        : vertices_(vertices), indices_(indices) {}

    void polygon(std::span<const glm::vec2> points, Triangulator& triangulator);
    void stroke(std::span<const glm::vec2> points, float thickness, bool closed);
    /// The band between two rectangles; all of `outer` when the band is thick enough to fill it.
    void frame(const Rect& outer, float thickness);
    /// Likewise for circles. `scale` is the pixels to a unit, which decides how many sides it needs.
    void ring(glm::vec2 center, float radius, float thickness, float scale);

private:
    /// The two vertices across a line.
    struct CrossSection {
        std::uint32_t left;
        std::uint32_t right;
    };
    /// Where the segment before a point ends, and where the one after it starts.
    struct Joint {
        CrossSection in;
        CrossSection out;
    };

    std::uint32_t vertex(glm::vec2 position);
    void triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c);
    void quad(CrossSection from, CrossSection to);
    CrossSection cross_section(glm::vec2 point, glm::vec2 reach);
    Joint joint(glm::vec2 before, glm::vec2 point, glm::vec2 after, float half);
    /// Joins the last `count` pairs of vertices into a closed band.
    void band(std::uint32_t count);

    std::vector<DrawVertex>& vertices_;
    std::vector<std::uint32_t>& indices_;
};

}  // namespace kitloft::detail::inline drawing

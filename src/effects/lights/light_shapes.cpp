#include "effects/lights/light_shapes.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>

#include "effects/noise.hpp"

namespace kitloft::detail {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

glm::vec2 towards(float angle) noexcept {
    return {std::cos(angle), std::sin(angle)};
}

struct FalloffMesh {
    std::vector<DrawVertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// The brightness at a distance d is (1 - d^2)^2, which has no crease at either end.
FalloffMesh make_falloff_mesh() {
    constexpr std::uint32_t spokes = 48;
    constexpr std::uint32_t rings = 16;
    constexpr float middle = falloff_side / 2.F;
    FalloffMesh mesh;
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        const float distance = static_cast<float>(ring) / rings;
        const float root = 1 - distance * distance;
        const auto grey = static_cast<std::uint8_t>(std::lround(255 * root * root));
        for (std::uint32_t spoke = 0; spoke < spokes; ++spoke) {
            const glm::vec2 out = towards(full_turn * static_cast<float>(spoke) / spokes) * (distance * middle);
            mesh.vertices.push_back({.position = out + middle, .color = {grey, grey, grey, 255}});
            if (ring == rings) continue;
            const std::uint32_t here = ring * spokes + spoke;
            const std::uint32_t next = ring * spokes + (spoke + 1) % spokes;
            mesh.indices.insert(mesh.indices.end(), {here, here + spokes, next + spokes});
            if (ring != 0) mesh.indices.insert(mesh.indices.end(), {here, next + spokes, next});
        }
    }
    return mesh;
}

/// One side of a wedge.
struct ConeRay {
    glm::vec2 direction;
    float share;
};

}  // namespace

void draw_falloff(DrawList& list) {
    static const FalloffMesh mesh = make_falloff_mesh();
    list.clear({0, 0, 0, 255});
    list.triangles(mesh.vertices, mesh.indices);
}

void add_cone(std::vector<DrawVertex>& triangles, const Affine& placed, float angle, float softness, Color color) {
    const float half = kept_between(angle, 0.F, full_turn) / 2;
    const float core = half * (1 - kept_between(softness, 0.F, 1.F));
    // Colours are interpolated along straight lines, not round the tip, so a soft cone is cut into near rectangles.
    // No wedge is wider than an eighth of a turn, so at the last distance its straight end is past the disc.
    static constexpr std::array all_cuts{0.04F, 0.08F, 0.15F, 0.27F, 0.45F, 0.7F, 1.09F};
    const std::span<const float> cuts = std::span{all_cuts}.last(core < half ? all_cuts.size() : 1);

    const auto add = [&](const ConeRay& ray, float distance) {
        const glm::vec2 point = ray.direction * distance;
        Color dimmed = color;
        dimmed.a = static_cast<std::uint8_t>(std::lround(ray.share * static_cast<float>(color.a)));
        triangles.push_back({placed * point, point / 2.F + 0.5F, dimmed});
    };
    const auto add_wedge = [&](const ConeRay& from, const ConeRay& to) {
        add({{0, 0}, (from.share + to.share) / 2}, 0);
        add(from, cuts.front());
        add(to, cuts.front());
        for (std::size_t at = 1; at < cuts.size(); ++at) {
            add(from, cuts[at - 1]);
            add(from, cuts[at]);
            add(to, cuts[at]);
            add(from, cuts[at - 1]);
            add(to, cuts[at]);
            add(to, cuts[at - 1]);
        }
    };

    const auto wedges = static_cast<int>(std::ceil(2 * core / (full_turn / 8)));
    const auto core_ray = [&](int at) {
        return ConeRay{towards(core * (2 * static_cast<float>(at) / static_cast<float>(wedges) - 1)), 1};
    };
    for (int at = 0; at < wedges; ++at) add_wedge(core_ray(at), core_ray(at + 1));

    constexpr int edge_wedges = 6;
    const auto edge_ray = [&](float side, int at) {
        const float out = static_cast<float>(at) / edge_wedges;
        return ConeRay{towards(side * (core + (half - core) * out)), 1 - out * out * (3 - 2 * out)};
    };
    for (int at = 0; core < half && at < edge_wedges; ++at) {
        for (const float side : {-1.F, 1.F}) add_wedge(edge_ray(side, at), edge_ray(side, at + 1));
    }
}

}  // namespace kitloft::detail

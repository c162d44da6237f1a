#include "ui/paint_shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <span>

#include "ui/skin.hpp"

namespace kitloft::detail::inline menus {
namespace {

constexpr std::size_t corner_points = 7;
constexpr std::size_t contour_points = 4 * corner_points;

/// Clockwise, from the right of the bottom right corner.
void write_contour(std::span<DrawVertex> out, const Rect& area, float radius, Color color) {
    static const auto directions = [] {
        std::array<glm::vec2, contour_points> all{};
        for (std::size_t at = 0; at < contour_points; ++at) {
            const std::size_t steps = at - at / corner_points;
            const float angle = std::numbers::pi_v<float> / 2 * static_cast<float>(steps) / (corner_points - 1);
            all[at] = {std::cos(angle), std::sin(angle)};
        }
        return all;
    }();
    radius = std::min({sane_length(radius), area.width / 2, area.height / 2});
    const float left = area.x + radius;
    const float right = area.right() - radius;
    const float top = area.y + radius;
    const float bottom = area.bottom() - radius;
    const std::array<glm::vec2, 4> centres{{{right, bottom}, {left, bottom}, {left, top}, {right, top}}};
    for (std::size_t at = 0; at < contour_points; ++at)
        out[at] = {.position = centres[at / corner_points] + radius * directions[at], .color = color};
}

/// The four lines that part a length into two edges and a middle.
std::array<float, 4> cuts(float start, float length, float first_edge, float last_edge) {
    const float edges = first_edge + last_edge;
    const float squeeze = edges > length ? length / edges : 1;
    return {start, start + first_edge * squeeze, start + length - last_edge * squeeze, start + length};
}

}  // namespace

void fill_rounded(DrawList& list, const Rect& area, float radius, Color color) {
    if (area.empty() || color.a == 0) return;
    if (radius <= 0) {
        list.fill_rect(area, {.color = color});
        return;
    }
    std::array<DrawVertex, contour_points> vertices;
    write_contour(vertices, area, radius, color);
    std::array<std::uint32_t, 3 * (contour_points - 2)> indices{};
    for (std::size_t at = 0; at + 2 < contour_points; ++at) {
        indices[3 * at + 1] = static_cast<std::uint32_t>(at + 1);
        indices[3 * at + 2] = static_cast<std::uint32_t>(at + 2);
    }
    list.triangles(vertices, indices);
}

void outline_rounded(DrawList& list, const Rect& area, float radius, float thickness, Color color) {
    thickness = std::min({thickness, area.width / 2, area.height / 2});
    if (area.empty() || color.a == 0 || thickness <= 0) return;
    const Rect hole{area.x + thickness, area.y + thickness, area.width - 2 * thickness, area.height - 2 * thickness};
    std::array<DrawVertex, 2 * contour_points> vertices;
    write_contour(vertices, area, radius, color);
    write_contour(std::span{vertices}.subspan(contour_points), hole, radius - thickness, color);
    std::array<std::uint32_t, 6 * contour_points> indices{};
    std::size_t written = 0;
    for (std::size_t at = 0; at < contour_points; ++at) {
        const std::size_t next = (at + 1) % contour_points;
        for (const std::size_t corner :
             {at, next, at + contour_points, next, next + contour_points, at + contour_points})
            indices[written++] = static_cast<std::uint32_t>(corner);
    }
    list.triangles(vertices, indices);
}

void draw_nine_patch(DrawList& list, const ui::StylePicture& picture, const Rect& area, float scale, bool mirrored) {
    const Rect whole{0, 0, static_cast<float>(picture.image->width), static_cast<float>(picture.image->height)};
    const Rect source = picture.source.empty() ? whole : picture.source;
    const auto source_x = cuts(source.x, source.width, sane_length(picture.left), sane_length(picture.right));
    const auto source_y = cuts(source.y, source.height, sane_length(picture.top), sane_length(picture.bottom));
    const auto edge = [&](float pixels) { return std::round(sane_length(pixels) * scale); };
    const auto x = cuts(0, area.width, edge(picture.left), edge(picture.right));
    const auto y = cuts(0, area.height, edge(picture.top), edge(picture.bottom));

    std::array<ImagePart, 9> parts;
    std::size_t count = 0;
    for (std::size_t at = 0; at < parts.size(); ++at) {
        const std::size_t column = at % 3;
        const std::size_t row = at / 3;
        const ImagePart part{
            {source_x[column], source_y[row], source_x[column + 1] - source_x[column],
             source_y[row + 1] - source_y[row]},
            {mirrored ? area.width - x[column + 1] : x[column], y[row], x[column + 1] - x[column], y[row + 1] - y[row]},
            {.horizontal = mirrored}};
        if (!part.source.empty() && !part.area.empty()) parts[count++] = part;
    }
    list.image_parts(picture.image, std::span{parts}.first(count), Affine::move({area.x, area.y}),
                     {.tint = picture.tint, .filter = picture.filter});
}

}  // namespace kitloft::detail::inline menus

#include <algorithm>
#include <string>
#include <utility>

#include <glm/geometric.hpp>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/draw/draw_list.hpp>

#include "draw/asset_view.hpp"
#include "draw/recording.hpp"
#include "draw/tessellate.hpp"

namespace kitloft {

using detail::Bounds;
using detail::Recording;
using detail::Tessellator;

namespace {

/// Records the triangles of `shape_vertices`, unless they cannot be seen. With no indices, each three make one.
void add_triangles(Recording& list, detail::PictureIndex picture, std::span<const std::uint32_t> indices,
                   const BatchStyle& style) {
    Bounds bounds = Bounds::nothing();
    bool finite = true;
    for (DrawVertex& vertex : list.shape_vertices) {
        vertex.position = list.level.view.transform * vertex.position;
        vertex.color = vertex.color * style.tint;
        finite = finite && detail::finite(vertex.position + vertex.uv);
        bounds.add(vertex.position);
    }
    if (!finite || !bounds.overlaps(list.visible)) return;

    auto mode = detail::PrimitiveMode::of(picture, style.filter, style.blend);
    mode.bits |= detail::PrimitiveMode::triangle_bit;
    const std::size_t count = (indices.empty() ? list.shape_vertices.size() : indices.size()) / 3;
    const detail::TrianglesCommand command{list.primitives.size(), count, bounds};
    detail::Primitive* const triangles = list.primitives.append(count);
    const auto vertex = [&](std::size_t at) { return list.shape_vertices[indices.empty() ? at : indices[at]]; };
    for (std::size_t at = 0; at < count; ++at) {
        const auto [a, b, c] = std::array{vertex(3 * at), vertex(3 * at + 1), vertex(3 * at + 2)};
        triangles[at] = {{a.position, b.position, c.position, c.uv},
                         {a.uv.x, a.uv.y, b.uv.x, b.uv.y},
                         {a.color, b.color, c.color},
                         mode};
    }
    list.commands.emplace_back(command);
}

template <class Style, class... Parameters, class... Arguments>
void add_shape(Recording& list, const Style& style, void (Tessellator::*shape)(Parameters...),
               Arguments&&... arguments) {
    list.shape_vertices.clear();
    list.shape_indices.clear();
    (Tessellator{list.shape_vertices, list.shape_indices}.*shape)(std::forward<Arguments>(arguments)...);
    if (list.shape_indices.empty()) return;
    add_triangles(list, detail::no_picture, list.shape_indices, {.tint = style.color, .blend = style.blend});
}

void add_raw(Recording& list, detail::PictureIndex picture, std::span<const DrawVertex> vertices,
             std::span<const std::uint32_t> indices, const BatchStyle& style) {
    const std::size_t corners = indices.empty() ? vertices.size() : indices.size();
    if (corners % 3 != 0) {
        detail::stop({"DrawList::triangles: ", std::to_string(corners),
                      " corners do not make whole triangles. Give three for each."});
    }
    if (const auto last = std::ranges::max_element(indices); last != indices.end() && *last >= vertices.size()) {
        detail::stop({"DrawList::triangles: index ", std::to_string(*last), " names none of the ",
                      std::to_string(vertices.size()), " vertices. Indices count from 0."});
    }
    list.shape_vertices.assign(vertices.begin(), vertices.end());
    add_triangles(list, picture, indices, style);
}

float pixels_per_unit(const View& view) {
    return std::max(glm::length(view.transform.x_axis), glm::length(view.transform.y_axis));
}

}  // namespace

void DrawList::line(glm::vec2 from, glm::vec2 to, const LineStyle& style) {
    polyline(std::array{from, to}, style);
}

void DrawList::polyline(std::span<const glm::vec2> points, const LineStyle& style) {
    add_shape(*recording_, style, &Tessellator::stroke, points, style.thickness, false);
}

void DrawList::fill_rect(const Rect& area, const FillStyle& style) {
    outline_rect(area, {style.color, area.width, style.blend});
}

void DrawList::fill_circle(glm::vec2 center, float radius, const FillStyle& style) {
    outline_circle(center, radius, {style.color, radius, style.blend});
}

void DrawList::fill_polygon(std::span<const glm::vec2> points, const FillStyle& style) {
    add_shape(*recording_, style, &Tessellator::polygon, points, recording_->triangulator);
}

void DrawList::outline_rect(const Rect& area, const LineStyle& style) {
    add_shape(*recording_, style, &Tessellator::frame, area, style.thickness);
}

void DrawList::outline_circle(glm::vec2 center, float radius, const LineStyle& style) {
    add_shape(*recording_, style, &Tessellator::ring, center, radius, style.thickness, pixels_per_unit(view()));
}

void DrawList::outline_polygon(std::span<const glm::vec2> points, const LineStyle& style) {
    add_shape(*recording_, style, &Tessellator::stroke, points, style.thickness, true);
}

void DrawList::triangles(std::span<const DrawVertex> vertices, std::span<const std::uint32_t> indices,
                         const BatchStyle& style) {
    add_raw(*recording_, detail::no_picture, vertices, indices, style);
}

void DrawList::triangles(ImageRef image, std::span<const DrawVertex> vertices, std::span<const std::uint32_t> indices,
                         const BatchStyle& style) {
    if (!detail::drawn_size(image)) return;
    add_raw(*recording_, recording_->hold(image, style.filter), vertices, indices, style);
}

}  // namespace kitloft

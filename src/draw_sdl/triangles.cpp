#include "draw_sdl/triangles.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/common.hpp>

namespace kitloft::detail {
namespace {

constexpr float no_limit = std::numeric_limits<float>::max();
/// The software renderer multiplies coordinates in 32 bits.
constexpr float software_reach = 4096;

bool between(const glm::vec4& place, const glm::vec4& from, const glm::vec4& to) noexcept {
    return place.x >= from.x && place.y >= from.y && place.z >= from.z && place.w >= from.w && place.x <= to.x &&
           place.y <= to.y && place.z <= to.z && place.w <= to.w;
}

/// Whether these are the triangles (a, b, c) and (a, c, d) of an axis-aligned rectangle.
bool is_rectangle(std::span<const SDL_Vertex, 6> six, SDL_FPoint SDL_Vertex::* point) noexcept {
    const SDL_FPoint a = six[0].*point;
    const SDL_FPoint c = six[2].*point;
    const auto is = [&](std::size_t at, float x, float y) {
        return (six[at].*point).x == x && (six[at].*point).y == y;
    };
    return is(3, a.x, a.y) && is(4, c.x, c.y) &&
           ((is(1, c.x, a.y) && is(5, a.x, c.y)) || (is(1, a.x, c.y) && is(5, c.x, a.y)));
}

/// SDL2's software renderer copies a rectangle exactly, mirrored or not, if it is split from top left to bottom right.
/// That copy cannot swap x and y, so a picture that does has to be split the other way.
void choose_diagonal(std::span<SDL_Vertex, 6> six) noexcept {
    if (!is_rectangle(six, &SDL_Vertex::position) || !is_rectangle(six, &SDL_Vertex::tex_coord)) return;
    const auto [a, b, c, d] = std::array{six[0], six[1], six[2], six[5]};
    const bool falls = (a.position.x < c.position.x) == (a.position.y < c.position.y);
    const bool unswapped = (a.position.x == b.position.x) == (a.tex_coord.x == b.tex_coord.x);
    if (falls != unswapped) std::ranges::copy(std::array{b, c, d, b, d, a}, six.begin());
}

/// The texels of the region's texture that the source between two points touches, and the gutter beside those.
std::array<std::uint16_t, 4> limits_of(const Region& region, glm::vec2 from, glm::vec2 to) noexcept {
    const auto down = [&](int axis) {
        const int texel = static_cast<int>(from[axis]);
        return static_cast<std::uint16_t>(region.box.corner[axis] + (texel > 0 ? texel : -region.gutter));
    };
    const auto up = [&](int axis) {
        const int below = static_cast<int>(to[axis]);
        const int texel = below + (static_cast<float>(below) < to[axis] ? 1 : 0);
        const int size = region.box.size[axis];
        return static_cast<std::uint16_t>(region.box.corner[axis] + (texel < size ? texel : size + region.gutter));
    };
    return {down(0), down(1), up(0), up(1)};
}

}  // namespace

void SdlTriangles::start(glm::ivec2 texture_size, bool linear) {
    vertices_.clear();
    texture_size_ = texture_size;
    linear_ = linear;
    whole_to_ = glm::vec4{glm::vec2{abilities_.subpixel ? no_limit : 2 * software_reach}, no_limit, no_limit};
    whole_from_ = glm::vec4{glm::vec2{abilities_.subpixel ? -no_limit : -software_reach}, -no_limit, -no_limit};
    limits_ = {};
}

void SdlTriangles::set_limits(const std::array<std::uint16_t, 4>& limits) noexcept {
    limits_ = limits;
    // Linear filtering reads half a texel to each side. Nearest needs only to stay clear of rounding, by less than the
    // nudge in `emit`.
    const bool filtered = linear_ && abilities_.subpixel;
    const float inset = !abilities_.subpixel ? 0 : linear_ ? 0.5F : 1.F / 512;
    for (int axis = 0; axis < 2; ++axis) {
        const float from = limits[axis];
        const float to = limits[axis + 2];
        // At the texture's own edge, the device does the clamping.
        first_texel_[axis] = from > 0 ? from + inset : from;
        last_texel_[axis] = to < texture_size_[axis] ? to - inset : to;
        whole_from_[axis + 2] = filtered ? first_texel_[axis] : from;
        whole_to_[axis + 2] = filtered ? last_texel_[axis] : to;
    }
}

inline SdlTriangles::Corner SdlTriangles::corner_of(const Vertex& vertex) const noexcept {
    glm::vec4 color{vertex.color.r, vertex.color.g, vertex.color.b, vertex.color.a};
    // SDL's own mode for multiplying takes premultiplied colours too.
    if (abilities_.premultiplies || blend_ == Blend::multiply) {
        // With premultiplied blending, a colour that covers nothing is added.
        color = {glm::vec3{color} * (color.w / 255), blend_ == Blend::additive ? 0 : color.w};
    }
    return {{vertex.position, vertex.texel}, color};
}

inline void SdlTriangles::emit(const Corner& corner) {
    // On a half pixel, edges and texel borders fall exactly on the sample points, where rounding would decide each one
    // differently. A nudge too small to see has them all go the same way.
    glm::vec2 position = glm::vec2{corner.place} - (linear_ ? 0 : 1.F / 128);
    glm::vec2 uv{0};
    if (texture_size_.x > 0) {
        const glm::vec2 texel = glm::clamp(glm::vec2{corner.place.z, corner.place.w}, first_texel_, last_texel_);
        uv = (abilities_.subpixel ? texel : glm::round(texel)) / texture_size_;
    }
    if (!abilities_.subpixel) position = glm::ceil(glm::vec2{corner.place} - 0.5F);
#if KITLOFT_SDL_VERSION == 2
    const glm::vec<4, Uint8> color{corner.color + 0.5F};
#else
    const glm::vec4 color = corner.color / 255.F;
#endif
    vertices_.push_back({{position.x, position.y}, {color.x, color.y, color.z, color.w}, {uv.x, uv.y}});
}

void SdlTriangles::add(const Primitive& primitive, const Region& region) {
    const auto& [corners, source, colors, mode] = primitive;
    const glm::vec2 origin{region.box.corner};
    const glm::vec2 size{region.box.size};
    const bool all = mode.is_triangle() || source.width == 0;
    const glm::vec2 from = all ? glm::vec2{0} : glm::vec2{source.x, source.y};
    const glm::vec2 to = all ? size : glm::vec2{source.right(), source.bottom()};
    if (const auto limits = limits_of(region, from, to); !region.empty() && limits != limits_) set_limits(limits);
    blend_ = mode.blend();

    if (mode.is_triangle()) {
        const std::array<glm::vec2, 3> uv = primitive.triangle_uv();
        add({corners[0], origin + uv[0] * size, colors[0]}, {corners[1], origin + uv[1] * size, colors[1]},
            {corners[2], origin + uv[2] * size, colors[2]});
        return;
    }
    const Vertex first{corners[0], origin + from, primitive.tint()};
    const Vertex opposite{corners[2], origin + to, primitive.tint()};
    add(first, {corners[1], {opposite.texel.x, first.texel.y}, primitive.tint()}, opposite);
    add(first, opposite, {corners[3], {first.texel.x, opposite.texel.y}, primitive.tint()});
}

void SdlTriangles::add(const Vertex& a, const Vertex& b, const Vertex& c) {
    const std::array<Corner, 3> corners{corner_of(a), corner_of(b), corner_of(c)};
    const auto all_between = [&](const glm::vec4& from, const glm::vec4& to) {
        return std::ranges::all_of(corners, [&](const Corner& corner) { return between(corner.place, from, to); });
    };
    if (all_between(whole_from_, whole_to_)) {
        for (const Corner& corner : corners) emit(corner);
        if (!abilities_.subpixel && vertices_.size() >= 6) choose_diagonal(std::span{vertices_}.last<6>());
    } else if (all_between(glm::vec4{-no_limit / 4}, glm::vec4{no_limit / 4})) {
        cut({{corners[0], corners[1], corners[2]}, 3}, 0);
    }
}

/// The part that is above (`side` is 1) or below (-1) a line across an axis of `Corner::place`.
SdlTriangles::Polygon SdlTriangles::part_of(const Polygon& polygon, int axis, float line, float side) noexcept {
    Polygon part;
    const auto keep = [&](const Corner& corner) {
        if (part.count < part.corners.size()) part.corners[part.count++] = corner;
    };
    for (std::size_t at = 0; at < polygon.count; ++at) {
        const Corner& from = polygon.corners[at];
        const Corner& to = polygon.corners[at + 1 < polygon.count ? at + 1 : 0];
        if ((from.place[axis] - line) * side >= 0) keep(from);
        // Always from the lower end, so that the two polygons on an edge cut it at the very same point.
        const Corner& low = from.place[axis] < to.place[axis] ? from : to;
        const Corner& high = from.place[axis] < to.place[axis] ? to : from;
        if (low.place[axis] < line && line < high.place[axis]) {
            const float share = (line - low.place[axis]) / (high.place[axis] - low.place[axis]);
            Corner crossing{low.place + (high.place - low.place) * share, low.color + (high.color - low.color) * share};
            crossing.place[axis] = line;
            keep(crossing);
        }
    }
    return part;
}

/// Cuts across this axis and the later ones. Pieces out of a position's range are dropped.
void SdlTriangles::cut(const Polygon& polygon, int axis) {
    if (polygon.count < 3) return;
    if (axis == 4) {
        for (std::size_t at = 2; at < polygon.count; ++at) {
            for (const std::size_t corner : {std::size_t{0}, at - 1, at}) emit(polygon.corners[corner]);
        }
        return;
    }
    float least = no_limit;
    float most = -no_limit;
    for (const Corner& corner : std::span{polygon.corners}.first(polygon.count)) {
        least = std::min(least, corner.place[axis]);
        most = std::max(most, corner.place[axis]);
    }
    for (const float line : {whole_from_[axis], whole_to_[axis]}) {
        if (least < line && line < most) {
            cut(part_of(polygon, axis, line, -1), axis);
            cut(part_of(polygon, axis, line, 1), axis);
            return;
        }
    }
    if (axis >= 2 || (least >= whole_from_[axis] && most <= whole_to_[axis])) cut(polygon, axis + 1);
}

}  // namespace kitloft::detail

#include "flyover/outlines.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

namespace kitloft::tool {
namespace {

constexpr Color unloaded_color{128, 136, 156, 255};
constexpr Color failed_color{255, 72, 64, 255};

/// Four corners in clip space, in order around.
using Ground = std::array<glm::vec4, 4>;

Ground ground_of(const RegionInfo& region, bool is_3d, const glm::mat4& to_clip) {
    const WorldBox box = box_of(region);
    const auto corner = [&](bool right, bool far_side) {
        const glm::bvec3 at_high{right, far_side && !is_3d, far_side && is_3d};
        return to_clip * glm::vec4{glm::mix(box.low, box.high, at_high), 1};
    };
    return {corner(false, false), corner(true, false), corner(true, true), corner(false, true)};
}

glm::vec2 pixel_of(glm::vec4 clip, glm::vec2 pixels) {
    return (glm::vec2{clip.x, -clip.y} / clip.w + 1.0F) * pixels / 2.0F;
}

/// Cuts it to the sides of the view, which also leaves out what is behind the camera.
void draw_clipped(DrawList& list, glm::vec4 from, glm::vec4 to, glm::vec2 pixels, const LineStyle& style) {
    for (const glm::vec4 side : {glm::vec4{1, 0, 0, 1}, {-1, 0, 0, 1}, {0, 1, 0, 1}, {0, -1, 0, 1}}) {
        const float from_inside = glm::dot(side, from);
        const float to_inside = glm::dot(side, to);
        if (from_inside < 0 && to_inside < 0) return;
        if (from_inside < 0 || to_inside < 0)
            (from_inside < 0 ? from : to) = glm::mix(from, to, from_inside / (from_inside - to_inside));
    }
    list.line(pixel_of(from, pixels), pixel_of(to, pixels), style);
}

void draw_name(DrawList& list, const RegionInfo& region, const Ground& ground, glm::vec2 pixels, Color color) {
    const glm::vec4 middle = (ground[0] + ground[2]) / 2.0F;
    if (std::abs(middle.x) > middle.w || std::abs(middle.y) > middle.w) return;
    const glm::vec2 centre = pixel_of(middle, pixels);
    glm::vec2 room{0, 0};
    for (const glm::vec4& corner : ground)
        room = glm::max(room, corner.w > 0 ? glm::abs(pixel_of(corner, pixels) - centre) * 2.0F : pixels);
    if (room.x < 24 || room.y < 16) return;

    for (const std::string_view text : short_names(region)) {
        const glm::vec2 size = measure_text(Font{}, text, {});
        const float scale = std::min(2.0F, std::floor(0.75F * std::min(room.x / size.x, room.y / size.y)));
        if (scale < 1) continue;
        return list.text(text, Affine::place(glm::round(centre - size * scale / 2.0F), 0, glm::vec2{scale}),
                         {.color = color, .outline = {30, 32, 38, 255}});
    }
}

}  // namespace

std::array<std::string_view, 2> short_names(const RegionInfo& region) {
    std::string_view name = region.name;
    if (!name.starts_with(region.path)) return {name, name};
    name.remove_prefix(region.path.find_last_of("/#") + 1);
    return {name, name.substr(0, name.find('.'))};
}

WorldBox box_of(const RegionInfo& region) {
    WorldBox box{region.low, region.high};
    if (!std::isfinite(box.low.y)) box.low.y = box.high.y = 0;
    return box;
}

void draw_outlines(DrawList& list, const RegionList& regions, Outlined which, const glm::mat4& to_clip,
                   glm::vec2 pixels) {
    const bool failed = which == Outlined::failed;
    const LineStyle style{failed ? failed_color : unloaded_color, failed ? 2.0F : 1.0F};
    const auto each_ground = [&](const auto& draw) {
        for (const RegionInfo& region : regions.regions) {
            if (failed ? !region.error.empty() : region.error.empty() && region.state != RegionState::awake)
                draw(region, ground_of(region, regions.is_3d, to_clip));
        }
    };
    // All the lines and then all the names, so that each takes one draw call.
    each_ground([&](const RegionInfo&, const Ground& ground) {
        for (std::size_t side = 0; side < 4; ++side)
            draw_clipped(list, ground.at(side), ground.at((side + 1) % 4), pixels, style);
        if (!failed) return;
        draw_clipped(list, ground[0], ground[2], pixels, style);
        draw_clipped(list, ground[1], ground[3], pixels, style);
    });
    each_ground([&](const RegionInfo& region, const Ground& ground) {
        draw_name(list, region, ground, pixels, failed ? Color{} : Color{176, 184, 200, 255});
    });
}

}  // namespace kitloft::tool

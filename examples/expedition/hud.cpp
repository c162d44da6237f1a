#include <array>
#include <string>

#include <glm/geometric.hpp>

#include "game.hpp"

namespace expedition {
namespace {

constexpr Color ink{43, 36, 56};
constexpr Color cream{255, 246, 224};
constexpr Color gold{255, 216, 80};
constexpr Color red{240, 80, 96};

void panel(DrawList& list, const Rect& area) {
    list.fill_rect(area, {.color = ink * Color{.a = 235}});
    list.outline_rect({area.x + 1, area.y + 1, area.width - 2, area.height - 2}, {.color = {208, 176, 120}});
}

void label(DrawList& list, std::string_view text, glm::vec2 place, Color color = cream) {
    list.text(text, Affine::move(place), {.color = color});
}

void centred_label(DrawList& list, std::string_view text, float y, Color color = cream) {
    list.text(text, Affine::move({0, y}),
              {.color = color, .format = {.wrap_width = canvas.x, .align = TextAlign::center}, .outline = ink});
}

void draw_arrival(DrawList& list, const LoadProgress& progress) {
    const glm::vec2 middle = canvas / 2.0F;
    list.fill_rect({0, 0, canvas.x, canvas.y}, {.color = ink});
    centred_label(list, "Travelling", middle.y - 16);
    list.outline_rect({middle.x - 82, middle.y, 164, 10}, {.color = cream});
    list.fill_rect({middle.x - 80, middle.y + 2, 160 * progress.fraction(), 6}, {.color = gold});
}

void draw_compass(DrawList& list, const World& world, const Compass& compass, glm::vec2 feet) {
    const std::optional<glm::vec3> dog = last_position(world, compass.target);
    if (!dog) return;
    const glm::vec2 middle{24, 46};
    const glm::vec2 away = glm::vec2{*dog} - feet;
    const float distance = glm::length(away);
    const glm::vec2 tip = distance > 0 ? away / distance * 10.0F : glm::vec2{0, -10};
    const glm::vec2 side = glm::vec2{-tip.y, tip.x} * 0.3F;
    panel(list, {6, 28, 106, 36});
    list.fill_circle(middle, 13, {.color = gold});
    list.fill_circle(middle, 11.5F, {.color = cream});
    list.fill_polygon(std::array{middle + tip, middle + side, middle - side}, {.color = red});
    list.fill_polygon(std::array{middle - tip, middle + side, middle - side}, {.color = ink});
    label(list, "Dog: " + std::to_string(static_cast<int>(distance / 16)) + " m", {43, 36});
    const bool asleep = is_asleep(world, compass.target);
    label(list, asleep ? "asleep" : "awake", {43, 48}, asleep ? Color{150, 190, 255} : gold);
}

/// Draws the island, with the regions that are not awake in shade.
void draw_chart(DrawList& list, const World& world, const Handle<Image>& chart, glm::vec2 feet) {
    const std::vector<RegionInfo> regions = list_regions(world).regions;
    if (regions.empty()) return;
    const Rect area{canvas.x - 105, 9, 96, 96};
    const glm::vec2 low{regions.front().low};
    const glm::vec2 scale = area.width / (glm::vec2{regions.back().high} - low);
    const auto on_chart = [&](glm::vec2 place) { return glm::vec2{area.x, area.y} + (place - low) * scale; };
    panel(list, {area.x - 3, area.y - 3, area.width + 6, area.height + 6});
    list.image_in(chart, area);
    for (const RegionInfo& region : regions) {
        if (region.state == RegionState::awake) continue;
        const glm::vec2 corner = on_chart(region.low);
        const glm::vec2 size = on_chart(region.high) - corner;
        list.fill_rect({corner.x, corner.y, size.x, size.y}, {.color = ink * Color{.a = 60}});
    }
    list.fill_circle(on_chart(feet), 2.5F, {.color = cream});
    list.fill_circle(on_chart(feet), 1.5F, {.color = red});
}

}  // namespace

void draw_hud(DrawList& list, const World& world, const Handle<Image>& chart, std::string_view notice) {
    world.each([&](Entity entity, const Explorer& explorer, const Compass& compass, const Transform& feet) {
        if (explorer.arriving) {
            draw_arrival(list, stream_progress(world, entity));
            return;
        }
        panel(list, {6, 6, 106, 20});
        list.fill_circle({24, 16}, 5, {.color = {224, 152, 40}});
        list.fill_circle({24, 16}, 3.5F, {.color = gold});
        label(list, "Coins: " + std::to_string(explorer.coins), {43, 12});
        draw_compass(list, world, compass, feet.position);
        draw_chart(list, world, chart, feet.position);
        if (waystone_near(world, feet.position) != nullptr) {
            centred_label(list, "Space or A: travel to the next waystone", canvas.y - 24);
        }
    });
    centred_label(list, notice, 16, gold);
}

}  // namespace expedition

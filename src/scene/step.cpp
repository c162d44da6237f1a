#include <kitloft/ecs/world.hpp>
#include <kitloft/scene/animation.hpp>
#include <kitloft/scene/level.hpp>
#include <kitloft/scene/step.hpp>

#include "scene/cameras.hpp"
#include "scene/models/stepping.hpp"
#include "scene/placer.hpp"
#include "scene/scenery/scenery.hpp"
#include "scene/world_effects.hpp"

namespace kitloft {
namespace {

void show_current_frame(const AnimatedTile& animated, Sprite& sprite) {
    const Tileset* tileset = animated.map.ready() ? animated.map->find_tileset(animated.tile) : nullptr;
    if (tileset == nullptr) return;
    const TilePicture picture = tileset->picture(animated.tile.gid() - tileset->first_gid, animated.seconds);
    if (picture.image == nullptr) return;
    if (sprite.image != *picture.image) sprite.image = *picture.image;
    sprite.source = picture.source;
}

}  // namespace

void begin_step(World& world) {
    detail::start_followers(world);
    detail::Scenery& scenery = detail::Scenery::of(world);
    scenery.read_write_log();
    detail::Placer2d::begin_step(world, scenery);
    detail::Placer3d::begin_step(world, scenery);
}

void end_step(World& world, float step_seconds) {
    world.each([step_seconds](Animation& animation) {
        if (!animation.runs_while_loading && !animation.sheet.ready()) return;
        animation.seconds += static_cast<double>(step_seconds) * animation.speed;
    });
    world.each([step_seconds](Level& level) { level.seconds += step_seconds; });
    world.each([step_seconds](AnimatedTile& animated, Sprite& sprite) {
        animated.seconds += step_seconds;
        show_current_frame(animated, sprite);
    });
    detail::step_models(world, step_seconds);
    update_transforms(world);
    detail::follow_targets(world, step_seconds);
    if (const auto* effects = world.find_resource<detail::WorldEffects>()) effects->end_step(world);
}

}  // namespace kitloft

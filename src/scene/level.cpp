#include <algorithm>
#include <climits>
#include <cstdint>
#include <optional>
#include <utility>

#include <kitloft/ecs/world.hpp>
#include <kitloft/scene/level.hpp>
#include <kitloft/scene/sprite_options.hpp>

#include "scene/map_drawing.hpp"
#include "scene/map_object_look.hpp"
#include "scene/map_shapes.hpp"

namespace kitloft {
namespace {

bool frames_differ_in_size(const Tileset& tileset, const Tile& tile) {
    return std::ranges::any_of(tile.animation, [&](const TileFrame& frame) {
        const Tile* shown = tileset.find_tile(frame.tile_id);
        return shown != nullptr &&
               (shown->source.width != tile.source.width || shown->source.height != tile.source.height);
    });
}

float depth_of_spawned(const Level& level, const MapLayer& layer, const MapObject& object, float top) noexcept {
    const float y = top + detail::object_depth(*level.map, object);
    if (!detail::sorts_among_sprites(level, layer)) return layer.sort_by_y ? y : 0;
    return y + layer.look.offset.y + detail::y_sort_offset(*level.map, object.tile);
}

void add_tile_sprite(World& world, Entity entity, const Level& level, std::size_t layer_index, const MapObject& object,
                     float top) {
    const MapLayer& layer = level.map->layers[layer_index];
    const Tileset* tileset = level.map->find_tileset(object.tile);
    if (tileset == nullptr) return;
    const std::uint32_t id = object.tile.gid() - tileset->first_gid;
    const TilePicture picture = tileset->picture(id, level.seconds);
    if (picture.image == nullptr) return;

    const Rect area = detail::tile_area(*tileset, picture.source, detail::object_tile_box(object));
    Sprite sprite{.image = *picture.image,
                  .source = picture.source,
                  .flip_x = object.tile.flipped_x(),
                  .flip_y = object.tile.flipped_y(),
                  .tint = detail::layer_tint(level, layer, object.opacity),
                  .layer = level.layer_of(layer_index),
                  .depth = depth_of_spawned(level, layer, object, top),
                  .visible = object.visible && layer.look.visible,
                  .filter = level.filter,
                  .blend = detail::layer_blend(layer)};
    // Left at its default where it can be, so that an `Animation` added later is not stretched to the tile.
    const Tile* tile = tileset->find_tile(id);
    const bool stretched = area.width != picture.source.width || area.height != picture.source.height;
    if (stretched || (tile != nullptr && frames_differ_in_size(*tileset, *tile)))
        sprite.size = {area.width, area.height};
    if (!area.empty()) {
        // The editor mirrors a tile within its box; a sprite is mirrored about its origin.
        sprite.origin = {(sprite.flip_x ? area.right() : -area.x) / area.width,
                         (sprite.flip_y ? area.bottom() : -area.y) / area.height};
    }
    const std::optional<glm::vec4> borders = object.tile_borders;
    if (borders) sprite.size = {area.width, area.height};
    world.add(entity, std::move(sprite));
    if (borders) world.add(entity, Tiling{});
    if (borders && *borders != glm::vec4{0})
        world.add(entity, NinePatch{borders->x, borders->y, borders->z, borders->w});

    if (tile != nullptr && !tile->animation.empty())
        world.add(entity, AnimatedTile{level.map, object.tile, level.seconds});
}

Transform transform_of_spawned(const TileMap& map, const MapLayer& layer, const MapObject& object) {
    Transform transform = detail::object_transform(map, object);
    transform.position += layer.look.offset;
    return transform;
}

}  // namespace

void detail::add_object_look(World& world, Entity entity, const Level& level, std::size_t layer_index,
                             const MapObject& object, glm::vec2 origin) {
    Transform transform = transform_of_spawned(*level.map, level.map->layers[layer_index], object);
    transform.position += origin;
    world.add(entity, transform);
    add_tile_sprite(world, entity, level, layer_index, object, origin.y);
}

int Level::layer_of(std::size_t map_layer) const noexcept {
    const std::int64_t counted = std::min<std::int64_t>(first_layer + static_cast<std::int64_t>(map_layer), INT_MAX);
    const MapLayer& layer = map->layers[map_layer];
    return layer.properties.integer("layer", detail::sorts_among_sprites(*this, layer) ? 0 : static_cast<int>(counted));
}

Entity spawn_level(World& world, Level level, const ObjectSpawners& spawners) {
    for (const auto& [class_name, spawner] : spawners) level.hidden_classes.push_back(class_name);
    const Entity root = world.spawn(level);
    if (spawners.empty() || level.map.failed()) return root;

    // A spawner may call `load_now`, which can swap a reload in, so nothing in the map is held across one.
    for (std::size_t layer = 0; layer < level.map->layers.size(); ++layer) {
        for (std::size_t index = 0; layer < level.map->layers.size(); ++index) {
            const MapLayer& from = level.map->layers[layer];
            if (index >= from.objects.size()) break;
            const auto spawner = spawners.find(from.objects[index].class_name);
            if (spawner == spawners.end()) continue;

            const MapObject object = from.objects[index];
            const Entity entity = world.spawn(transform_of_spawned(*level.map, from, object));
            world.set_parent(entity, root);
            add_tile_sprite(world, entity, level, layer, object, 0);
            if (spawner->second) spawner->second(entity, object);
        }
    }
    return root;
}

Entity spawn_level(World& world, Handle<TileMap> map, const ObjectSpawners& spawners) {
    return spawn_level(world, Level{.map = std::move(map)}, spawners);
}

}  // namespace kitloft

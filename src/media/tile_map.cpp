#include <algorithm>
#include <utility>

#include <kitloft/media/tile_map.hpp>

#include "media/clock.hpp"
#include "media/named.hpp"

namespace kitloft {
namespace {

std::uint32_t shown_id(const Tile& tile, double seconds) {
    std::int64_t total = 0;
    for (const TileFrame& frame : tile.animation) total += std::max(frame.duration_ms, 0);
    std::int64_t elapsed = total == 0 ? -1 : detail::elapsed_ms(seconds) % total;
    for (const TileFrame& frame : tile.animation) {
        elapsed -= std::max(frame.duration_ms, 0);
        if (elapsed < 0) return frame.tile_id;
    }
    return tile.id;
}

}  // namespace

const Tile* Tileset::find_tile(std::uint32_t id) const noexcept {
    const auto found = std::ranges::lower_bound(tiles, id, {}, &Tile::id);
    return found != tiles.end() && found->id == id ? &*found : nullptr;
}

TilePicture Tileset::picture(std::uint32_t id, double seconds) const noexcept {
    const Tile* tile = find_tile(id);
    if (tile != nullptr && !tile->animation.empty()) {
        id = shown_id(*tile, seconds);
        tile = find_tile(id);
    }
    const Handle<Image> no_image;
    if (tile != nullptr && tile->image != no_image) return {&tile->image, tile->source};
    if (image == no_image || columns <= 0 || tile_count <= 0 || id >= static_cast<std::uint32_t>(tile_count)) return {};

    const auto start = [&](std::int64_t index, std::int64_t side) {
        return static_cast<float>(margin + index * (side + spacing));
    };
    return {&image,
            {start(id % columns, tile_width), start(id / columns, tile_height), static_cast<float>(tile_width),
             static_cast<float>(tile_height)}};
}

const IntGridValue* IntGrid::find_value(int value) const noexcept {
    const auto found = std::ranges::lower_bound(values, value, {}, &IntGridValue::value);
    return found != values.end() && found->value == value ? &*found : nullptr;
}

std::span<const ExtraTile> MapLayer::extra_tiles_at(int x, int y) const noexcept {
    const auto place = [](const ExtraTile& extra) { return std::pair{extra.cell.y, extra.cell.x}; };
    const auto first = std::ranges::lower_bound(extra_tiles, std::pair{y, x}, {}, place);
    return {first, std::ranges::upper_bound(first, extra_tiles.end(), std::pair{y, x}, {}, place)};
}

const MapLayer* TileMap::find_layer(std::string_view name) const noexcept {
    return detail::find_named(layers, name);
}

const MapObject* TileMap::find_object(std::string_view name) const noexcept {
    for (const MapLayer& layer : layers) {
        if (const MapObject* object = detail::find_named(layer.objects, name)) return object;
    }
    return nullptr;
}

const MapObject* TileMap::find_object(int id) const noexcept {
    for (const MapLayer& layer : layers) {
        const auto found = std::ranges::find(layer.objects, id, &MapObject::id);
        if (found != layer.objects.end()) return &*found;
    }
    return nullptr;
}

const Tileset* TileMap::find_tileset(TileCell cell) const noexcept {
    const auto next = std::ranges::upper_bound(tilesets, cell.gid(), {}, &Tileset::first_gid);
    return cell.empty() || next == tilesets.begin() ? nullptr : &next[-1];
}

const Tile* TileMap::find_tile(TileCell cell) const noexcept {
    const Tileset* tileset = find_tileset(cell);
    return tileset != nullptr ? tileset->find_tile(cell.gid() - tileset->first_gid) : nullptr;
}

}  // namespace kitloft

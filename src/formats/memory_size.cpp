#include "formats/memory_size.hpp"

#include <vector>

namespace kitloft::detail {
namespace {

/// About what an allocator adds to each block.
constexpr std::size_t allocation_overhead = 2 * sizeof(void*);

template <class T>
std::size_t array_bytes(const std::vector<T>& items) noexcept {
    return items.capacity() == 0 ? 0 : items.capacity() * sizeof(T) + allocation_overhead;
}

template <class... Parts>
std::size_t heap_sum(const Parts&... parts) noexcept {
    return (heap_bytes(parts) + ...);
}

template <class T>
std::size_t deep_array_bytes(const std::vector<T>& items) noexcept {
    std::size_t bytes = array_bytes(items);
    for (const T& item : items) bytes += heap_bytes(item);
    return bytes;
}

}  // namespace

std::size_t heap_bytes(const std::string& text) noexcept {
    return text.capacity() > std::string{}.capacity() ? text.capacity() + allocation_overhead : 0;
}

std::size_t heap_bytes(const Property& property) noexcept {
    return heap_sum(property.name, property.custom_type, property.text, property.members);
}

std::size_t heap_bytes(const Properties& properties) noexcept {
    return deep_array_bytes(properties.items);
}

std::size_t heap_bytes(const MapObject& object) noexcept {
    return heap_sum(object.name, object.class_name, object.properties, object.iid) + array_bytes(object.points) +
           deep_array_bytes(object.tags) + (object.text ? heap_sum(object.text->text, object.text->font_family) : 0);
}

std::size_t heap_bytes(const Tileset& tileset) noexcept {
    std::size_t bytes =
        heap_sum(tileset.name, tileset.class_name, tileset.path, tileset.properties) + array_bytes(tileset.tiles);
    for (const Tile& tile : tileset.tiles) {
        bytes +=
            heap_sum(tile.class_name, tile.properties) + array_bytes(tile.animation) + deep_array_bytes(tile.shapes);
    }
    return bytes;
}

std::size_t heap_bytes(const IntGridValue& value) noexcept {
    return heap_sum(value.name, value.group);
}

std::size_t heap_bytes(const MapNeighbour& neighbour) noexcept {
    return heap_sum(neighbour.path, neighbour.direction);
}

std::size_t heap_bytes(const WorldMap& map) noexcept {
    return heap_sum(map.path, map.name);
}

std::size_t heap_bytes(const MapWorld& world) noexcept {
    // Its index has a box and two numbers for each map.
    std::size_t bytes = heap_bytes(world.properties) + deep_array_bytes(world.world_names);
    for (const WorldMap& map : world.maps())
        bytes += sizeof(map) + heap_bytes(map) + 4 * sizeof(double) + 2 * sizeof(std::size_t);
    return bytes;
}

std::size_t heap_bytes(const TranslationCatalog& catalog) noexcept {
    std::size_t bytes = heap_sum(catalog.language(), catalog.language_name()) + catalog.messages().size_bytes();
    for (const TranslationCatalog::Message& message : catalog.messages())
        bytes += heap_sum(message.context, message.source, message.plural_source) + deep_array_bytes(message.forms);
    return bytes;
}

std::size_t heap_bytes(const Node& node) noexcept {
    const std::size_t bulk =
        node.bulk ? sizeof(BulkElements) + allocation_overhead + array_bytes(node.bulk->packed) : 0;
    return heap_sum(node.name, node.text) + deep_array_bytes(node.children) + bulk;
}

std::size_t heap_bytes(const TileMap& map) noexcept {
    std::size_t bytes = heap_sum(map.class_name, map.properties) + deep_array_bytes(map.tilesets) +
                        array_bytes(map.layers) + deep_array_bytes(map.neighbours);
    for (const MapLayer& layer : map.layers) {
        bytes += heap_sum(layer.name, layer.class_name, layer.blend_mode, layer.properties) +
                 deep_array_bytes(layer.objects) + array_bytes(layer.extra_tiles) + array_bytes(layer.int_grid.cells) +
                 deep_array_bytes(layer.int_grid.values);
        for (const TileBlock& block : layer.cells.blocks()) bytes += sizeof(block) + array_bytes(block.cells);
    }
    return bytes;
}

std::size_t heap_bytes(const SpriteSheet& sheet) noexcept {
    std::size_t bytes = array_bytes(sheet.frames) + array_bytes(sheet.tags) + array_bytes(sheet.slices) +
                        array_bytes(sheet.layers) + array_bytes(sheet.tilesets) +
                        heap_sum(sheet.data, sheet.properties) +
                        heap_sum(sheet.main_tag.name, sheet.main_tag.data, sheet.main_tag.properties);
    for (const SheetFrame& frame : sheet.frames) bytes += heap_bytes(frame.name);
    for (const SheetTag& tag : sheet.tags) bytes += heap_sum(tag.name, tag.data, tag.properties);
    for (const SheetSlice& slice : sheet.slices) {
        bytes += heap_sum(slice.name, slice.data, slice.properties) + array_bytes(slice.keys);
    }
    for (const SheetLayer& layer : sheet.layers) {
        bytes += heap_sum(layer.name, layer.data, layer.properties) + array_bytes(layer.cels);
        for (const SheetCel& cel : layer.cels) bytes += heap_sum(cel.data, cel.properties);
    }
    for (const SheetTileset& tileset : sheet.tilesets) {
        bytes += heap_sum(tileset.name, tileset.data, tileset.properties) + array_bytes(tileset.tiles);
        for (const SheetTile& tile : tileset.tiles) bytes += heap_sum(tile.data, tile.properties);
    }
    return bytes;
}

}  // namespace kitloft::detail

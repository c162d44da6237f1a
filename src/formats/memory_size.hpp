#pragma once

// What sheets, maps and translations have allocated, beyond their own `sizeof`. Pictures are assets of their own, and
// are left out.

#include <cstddef>
#include <string>

#include <kitloft/media/map_world.hpp>
#include <kitloft/media/sprite_sheet.hpp>
#include <kitloft/media/tile_map.hpp>
#include <kitloft/media/translation_catalog.hpp>

#include "json/node.hpp"

namespace kitloft::detail {

[[nodiscard]] std::size_t heap_bytes(const std::string& text) noexcept;
[[nodiscard]] std::size_t heap_bytes(const Property& property) noexcept;
[[nodiscard]] std::size_t heap_bytes(const Properties& properties) noexcept;
[[nodiscard]] std::size_t heap_bytes(const MapObject& object) noexcept;
[[nodiscard]] std::size_t heap_bytes(const Tileset& tileset) noexcept;
[[nodiscard]] std::size_t heap_bytes(const IntGridValue& value) noexcept;
[[nodiscard]] std::size_t heap_bytes(const MapNeighbour& neighbour) noexcept;
[[nodiscard]] std::size_t heap_bytes(const TileMap& map) noexcept;
[[nodiscard]] std::size_t heap_bytes(const WorldMap& map) noexcept;
[[nodiscard]] std::size_t heap_bytes(const MapWorld& world) noexcept;
[[nodiscard]] std::size_t heap_bytes(const Node& node) noexcept;
[[nodiscard]] std::size_t heap_bytes(const SpriteSheet& sheet) noexcept;
[[nodiscard]] std::size_t heap_bytes(const TranslationCatalog& catalog) noexcept;

}  // namespace kitloft::detail

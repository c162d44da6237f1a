#include "scene/tile_kinds.hpp"

#include <algorithm>
#include <string_view>

namespace kitloft::detail {
namespace {

/// Whether `name` is among the comma-separated `names`, in any letter case.
bool is_listed(std::string_view names, std::string_view name) noexcept {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
    while (!names.empty() && !name.empty()) {
        names.remove_prefix(std::min(names.find_first_not_of(", "), names.size()));
        const std::string_view first = names.substr(0, names.find_first_of(", "));
        if (std::ranges::equal(first, name, {}, lower, lower)) return true;
        names.remove_prefix(first.size());
    }
    return false;
}

}  // namespace

GridCell kind_from(const Properties& properties, const TileRules& rules, GridCell otherwise) noexcept {
    if (properties.boolean(rules.one_way, false)) return GridCell::one_way;
    const bool solid = properties.boolean(rules.solid, otherwise == GridCell::solid);
    if (solid) return GridCell::solid;
    const bool inherits = otherwise == GridCell::one_way && properties.boolean(rules.one_way, true);
    return inherits ? GridCell::one_way : GridCell::empty;
}

glm::vec2 solid_offset(const TileMap& map, const Tileset& tileset) noexcept {
    if (tileset.tile_width == map.tile_width && tileset.tile_height == map.tile_height) return tileset.offset;
    if (!tileset.fit_to_grid || tileset.tile_width <= 0 || tileset.tile_height <= 0) return {0, 0};
    return tileset.offset * glm::vec2{map.tile_width, map.tile_height} /
           glm::vec2{tileset.tile_width, tileset.tile_height};
}

GridCell kind_of_value(const MapLayer& layer, int number, const TileRules& rules) noexcept {
    if (number == 0) return GridCell::empty;
    const IntGridValue* value = layer.int_grid.find_value(number);
    const auto is_among = [&](std::string_view names) {
        return is_listed(names, layer.name) ||
               (value != nullptr && (is_listed(names, value->name) || is_listed(names, value->group)));
    };
    if (is_among(rules.one_way)) return GridCell::one_way;
    return is_among(rules.solid) ? GridCell::solid : GridCell::empty;
}

GridCell kind_of_tags(const Properties& tags, const TileRules& rules, GridCell otherwise) noexcept {
    const auto has_one_of = [&](std::string_view names) {
        return std::ranges::any_of(tags.items, [&](const Property& tag) {
            return tag.type == PropertyType::boolean && tag.number != 0 && is_listed(names, tag.name);
        });
    };
    if (has_one_of(rules.one_way)) return GridCell::one_way;
    return has_one_of(rules.solid) ? GridCell::solid : otherwise;
}

}  // namespace kitloft::detail

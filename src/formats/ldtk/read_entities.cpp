#include <algorithm>
#include <cmath>
#include <string>

#include <glm/common.hpp>

#include "formats/ldtk/level_reader.hpp"

namespace kitloft::detail {

MapObject LevelReader::read_entity(const Fields& fields, const MapLayer& layer) {
    fields.require({"__identifier"});
    std::array<float, 2> pixel{};
    std::array<float, 2> pivot{};
    fields.numbers("px", pixel);
    fields.numbers("__pivot", pivot);
    const auto defined = project_.definitions.entities.find(fields.integer("defUid"));
    const LdtkEntityDefinition definition =
        defined != project_.definitions.entities.end() ? defined->second : LdtkEntityDefinition{};

    MapObject object{.id = ++entities_,
                     .name = std::string{fields.text("__identifier")},
                     .class_name = std::string{fields.text("__identifier")},
                     .shape = definition.shape,
                     .position = {pixel[0], pixel[1]},
                     .size = {fields.integer("width", 0, 0), fields.integer("height", 0, 0)},
                     .anchor = {pivot[0], pivot[1]},
                     .properties = read_fields(fields, {static_cast<float>(layer.cell_size.x), layer.look.offset}),
                     .iid = std::string{fields.text("iid")}};
    if (object.iid.empty()) {
        // LDtk 0.9 has none. This one survives all edits but a move.
        const auto whole = [](float number) { return std::to_string(std::lround(std::clamp(number, -1e9F, 1e9F))); };
        object.iid = object.name + '@' + whole(pixel[0]) + ',' + whole(pixel[1]);
    }
    fields.for_each("__tags", [&](const Fields& tag) { object.tags.emplace_back(tag.text(Fields::itself)); });
    if (const std::optional<Fields> tile = fields.child("__tile")) give_tile(object, read_cutting(*tile), definition);
    return object;
}

LevelReader::Cutting LevelReader::read_cutting(const Fields& fields) const {
    std::array<float, 4> rect{fields.number("x"), fields.number("y"), fields.number("w"), fields.number("h")};
    if (fields.has("srcRect")) fields.numbers("srcRect", rect);  // Before LDtk 1.0.
    return {find_tileset(fields.integer("tilesetUid", -1)), {rect[0], rect[1], rect[2], rect[3]}};
}

/// An entity's tile may be any rectangle of a tileset, so each becomes a tile in a collection of its own.
void LevelReader::give_tile(MapObject& object, Cutting tile, const LdtkEntityDefinition& definition) {
    Rect& source = tile.source;
    if (tile.tileset == nullptr || tile.tileset->picture.empty() || source.empty() || fault_) return;
    if (object.size.x <= 0 || object.size.y <= 0) object.size = {source.width, source.height};
    const glm::vec2 own{source.width, source.height};
    const glm::vec2 ratio = object.size / own;
    glm::vec2 shown = own;  // How much of the source.
    using enum LdtkEntityDefinition::TileMode;
    switch (definition.tile_mode) {
        case stretch:
            break;
        case fit_inside:
            object.tile_size = own * std::min(ratio.x, ratio.y);
            break;
        case cover:
            shown = object.size / std::max(ratio.x, ratio.y);
            break;
        case full_size_cropped:
            object.tile_size = shown = glm::min(own, object.size);
            break;
        case full_size_uncropped:
            object.tile_size = own;
            break;
        case repeat:
        case nine_slice:
            object.tile_borders = definition.borders;
            break;
    }
    const glm::vec2 cut = (own - shown) * glm::clamp(object.anchor, 0.0F, 1.0F);
    source = {source.x + cut.x, source.y + cut.y, shown.x, shown.y};

    const auto next_id = static_cast<std::uint32_t>(entity_tiles_.tile_count);
    const auto [known, is_new] =
        entity_tile_ids_.try_emplace({tile.tileset, {source.x, source.y, source.width, source.height}}, next_id);
    if (is_new) {
        entity_tiles_.tiles.push_back({.id = next_id, .image = picture_of(*tile.tileset), .source = source});
        ++entity_tiles_.tile_count;
    }
    object.shape = ObjectShape::tile;
    object.tile = {project_.definitions.first_free_gid + known->second};
    object.opacity = definition.tile_opacity;
}

}  // namespace kitloft::detail

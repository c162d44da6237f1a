#include <algorithm>
#include <array>
#include <utility>

#include <glm/common.hpp>

#include "formats/ldtk/project.hpp"
#include "formats/memory_size.hpp"

namespace kitloft::detail {
namespace {

/// About what a `std::map` takes for an entry, beyond its value.
constexpr std::size_t tree_entry_bytes = 6 * sizeof(void*);

/// An enum tag becomes a boolean property of each tile that has it, and custom data the text "data".
std::vector<Tile> read_tile_notes(const Fields& tileset, MapExpansion& expansion) {
    std::map<std::uint32_t, Tile> by_id;
    const auto add = [&](const Fields& id_holder, std::string_view key, const Property& property) {
        const auto id = static_cast<std::uint32_t>(id_holder.integer(key, 0, 0));
        if (!expansion.take(sizeof(Tile) + sizeof(Property) + heap_bytes(property), "the tags and data of tiles",
                            tileset))
            return;
        by_id.try_emplace(id, Tile{.id = id}).first->second.properties.items.push_back(property);
    };
    for (const Fields& tag : tileset.list("enumTags")) {
        const Property tagged{.name = std::string{tag.text("enumValueId")}, .type = PropertyType::boolean, .number = 1};
        tag.for_each("tileIds", [&](const Fields& id) { add(id, Fields::itself, tagged); });
    }
    for (const Fields& data : tileset.list("customData"))
        add(data, "tileId", {.name = "data", .text = std::string{data.text("data")}});

    std::vector<Tile> tiles;
    tiles.reserve(by_id.size());
    for (auto& [id, tile] : by_id) tiles.push_back(std::move(tile));
    return tiles;
}

LdtkTileset read_ldtk_tileset(const Fields& fields, std::uint32_t first_gid, MapExpansion& expansion) {
    fields.require({"uid", "tileGridSize"});
    const int side = fields.integer("tileGridSize", 1, 1, ldtk_longest_side);
    const int padding = fields.integer("padding", 0, 0, ldtk_longest_side);
    const int spacing = fields.integer("spacing", 0, 0, ldtk_longest_side);
    // Unlike Tiled, LDtk counts a last tile that the picture holds only a part of.
    const auto count_along = [&](std::string_view cells_key, std::string_view pixels_key) {
        const int pixels = std::max(0, fields.integer(pixels_key, 0, 0, ldtk_longest_side) - 2 * padding);
        return fields.integer(cells_key, (pixels + side + spacing - 1) / (side + spacing), 0, ldtk_longest_side);
    };
    const int columns = count_along("__cWid", "pxWid");
    const std::int64_t count = std::int64_t{columns} * count_along("__cHei", "pxHei");
    // The upper half is left for the tiles of entities.
    if (first_gid + count > ldtk_unknown_gid / 2) {
        fields.fail(Error{"its tilesets have over 2^27 tiles together. Check the size of this one's grid.",
                          ErrorCode::over_limit});
        return {};
    }
    return {{.name = std::string{fields.text("identifier")},
             .first_gid = first_gid,
             .tile_width = side,
             .tile_height = side,
             .tile_count = static_cast<int>(count),
             .columns = columns,
             .margin = padding,
             .spacing = spacing,
             .tiles = read_tile_notes(fields, expansion)},
            std::string{fields.text("relPath")}};
}

LdtkLayerDefinition read_layer_definition(const Fields& fields, MapExpansion& expansion) {
    const glm::vec2 factor = glm::clamp(fields.pair("parallaxFactorX", "parallaxFactorY"), -1.0F, 1.0F);
    LdtkLayerDefinition layer{.parallax = 1.0F - factor,
                              .parallax_scaling = fields.boolean("parallaxScaling", true) && factor != glm::vec2{0, 0},
                              .tile_pivot = glm::clamp(fields.pair("tilePivotX", "tilePivotY"), 0.0F, 1.0F)};
    std::map<int, std::string_view> groups;
    for (const Fields& group : fields.list("intGridValuesGroups"))
        groups.emplace(group.integer("uid"), group.text("identifier"));
    for (const Fields& value : fields.list("intGridValues")) {
        const auto group = groups.find(value.integer("groupUid"));
        const std::string_view group_name = group != groups.end() ? group->second : std::string_view{};
        if (!expansion.take(group_name.size(), "the names of IntGrid groups", value)) break;
        layer.values.push_back({value.integer("value", static_cast<int>(layer.values.size()) + 1),
                                std::string{value.text("identifier")}, std::string{group_name},
                                value.color("color").value_or(Color{})});
        layer.values_bytes += sizeof(IntGridValue) + heap_bytes(layer.values.back());
    }
    std::ranges::stable_sort(layer.values, {}, &IntGridValue::value);
    return layer;
}

LdtkEntityDefinition read_entity_definition(const Fields& fields) {
    using TileMode = LdtkEntityDefinition::TileMode;
    LdtkEntityDefinition entity{
        .shape = fields.text("renderMode") == "Ellipse" ? ObjectShape::ellipse : ObjectShape::rectangle,
        .tile_opacity = std::clamp(fields.number("tileOpacity", 1), 0.0F, 1.0F)};
    // Early versions called "Cover" "Crop".
    entity.tile_mode = fields.text("tileRenderMode") == "Crop"
                           ? TileMode::cover
                           : static_cast<TileMode>(fields.choice(
                                 "tileRenderMode", {"Stretch", "FitInside", "Cover", "Repeat", "FullSizeCropped",
                                                    "FullSizeUncropped", "NineSlice"}));
    const Node* borders = fields.node().find("nineSliceBorders");
    if (entity.tile_mode == TileMode::nine_slice && borders != nullptr && borders->size() > 0) {
        std::array<float, 4> from_top{};  // Clockwise.
        fields.numbers("nineSliceBorders", from_top);
        entity.borders = {from_top[3], from_top[0], from_top[1], from_top[2]};
    }
    return entity;
}

}  // namespace

LdtkDefinitions read_ldtk_definitions(const Fields& project, MapExpansion& expansion) {
    LdtkDefinitions all{.grid_size = project.integer("defaultGridSize", 16, 1, ldtk_longest_side)};
    const std::optional<Fields> defs = project.child("defs");
    if (!defs) return all;
    for (const Fields& fields : defs->list("tilesets")) {
        LdtkTileset read = read_ldtk_tileset(fields, all.first_free_gid, expansion);
        all.first_free_gid += static_cast<std::uint32_t>(read.tileset.tile_count);
        all.size_bytes += tree_entry_bytes + sizeof(read) + heap_bytes(read.tileset) + heap_bytes(read.picture);
        all.tilesets.emplace(fields.integer("uid"), std::move(read));
    }
    for (const Fields& fields : defs->list("layers")) {
        LdtkLayerDefinition read = read_layer_definition(fields, expansion);
        all.size_bytes += tree_entry_bytes + sizeof(read) + read.values_bytes;
        all.layers.emplace(fields.integer("uid"), std::move(read));
    }
    for (const Fields& fields : defs->list("entities"))
        all.entities.emplace(fields.integer("uid"), read_entity_definition(fields));
    all.size_bytes += all.entities.size() * (tree_entry_bytes + sizeof(LdtkEntityDefinition));
    return all;
}

}  // namespace kitloft::detail

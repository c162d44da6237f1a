#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "formats/ldtk/project.hpp"

namespace kitloft::detail {

/// Makes a `TileMap` of one level, from its project or from its own file. It asks only for the pictures that it uses.
class LevelReader {
public:
    LevelReader(LoadContext& in, const LdtkProject& project, const LdtkLevel& level, const FormatLimits& limits)
        : in_(in), project_(project), level_(level), limits_(limits), expansion_(limits) {}

    Result<TileMap> read();

private:
    /// A part of a tileset's picture.
    struct Cutting {
        const LdtkTileset* tileset = nullptr;
        Rect source{};
    };

    /// What the values of fields are relative to.
    struct FieldGrid {
        float cell_size = 1;
        glm::vec2 offset{0, 0};
    };

    // In read_level.cpp.
    void read_level(const Fields& fields);
    void read_background(const Fields& fields);
    MapLayer read_layer(const Fields& fields);
    void choose_cell_size();
    void add_neighbours(const Fields& place);
    bool take_cells(std::uint64_t cells, const Fields& place);
    Handle<Image> picture_of(const LdtkTileset& tileset);
    [[nodiscard]] const LdtkTileset* find_tileset(int uid) const;

    // In read_tiles.cpp.
    void read_int_grid(const Fields& fields, glm::ivec2 size, const LdtkLayerDefinition& definition, MapLayer& layer);
    void read_tiles(const Fields& fields, glm::ivec2 size, const LdtkLayerDefinition& definition, MapLayer& layer);

    // In read_entities.cpp.
    MapObject read_entity(const Fields& fields, const MapLayer& layer);
    void give_tile(MapObject& object, Cutting tile, const LdtkEntityDefinition& definition);
    [[nodiscard]] Cutting read_cutting(const Fields& fields) const;

    // In read_fields.cpp.
    Properties read_fields(const Fields& owner, const FieldGrid& grid);
    Property read_value(const Fields& value, std::string_view type, const FieldGrid& grid);
    Properties read_reference(const Fields& value);
    Properties read_tile_value(const Fields& value);
    void number_references();

    LoadContext& in_;
    const LdtkProject& project_;
    const LdtkLevel& level_;
    const FormatLimits& limits_;
    MapExpansion expansion_;
    std::optional<Error> fault_;
    TileMap map_;
    std::uint64_t cells_ = 0;
    int entities_ = 0;
    std::set<const LdtkTileset*> used_tilesets_;
    std::unordered_map<const LdtkTileset*, Handle<Image>> pictures_;
    Tileset entity_tiles_{.name = "Entities"};
    std::map<std::pair<const LdtkTileset*, std::array<float, 4>>, std::uint32_t> entity_tile_ids_;
};

}  // namespace kitloft::detail

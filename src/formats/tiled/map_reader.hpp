#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/document/document.hpp"
#include "formats/tiled/cells.hpp"
#include "formats/tiled/classes.hpp"
#include "formats/tiled/expansion.hpp"
#include "formats/tiled/read_map.hpp"

namespace kitloft::detail {

/// Reads one map and the tilesets and templates that it names. Each of those files may be XML or JSON.
class MapReader {
public:
    MapReader(LoadContext& in, const FormatLimits& limits)
        : in_(in), limits_(limits), cells_(limits), expansion_(limits), classes_(in, limits, expansion_, fault_) {}

    Result<MapDraft> read_map();
    Result<MapDraft> read_lone_tileset();
    Result<Rect> read_bounds(const AssetFile& file);

private:
    enum class Root { map, tileset, object_template };

    struct Template {
        MapObject object{};
        std::optional<Fields> tileset{};  // Until its tile has been given a number in this map.
        std::size_t bytes = 0;            // Of a copy of `object`.
    };

    /// An object, and what it inherits from; each of those may be null.
    struct PlannedObject {
        Fields fields;
        std::size_t layer;
        const Template* base;
        const Tile* tile;
        const ClassDefaults* defaults;
    };

    // In read_map.cpp.
    std::optional<Fields> open(const AssetFile& file, Root wanted);
    std::optional<Fields> open(const Fields& from, std::string_view key, Root wanted);
    void read_geometry(const Fields& fields);
    void read_header(const Fields& fields);
    void read_layers(const Fields& owner, int parent);
    void read_layer(const Fields& fields, LayerKind kind, int parent);
    void warn_of_unknown_tiles();
    Result<MapDraft> result();

    // In read_objects.cpp.
    Template* find_template(const Fields& object);
    MapObject read_tile_shape(const Fields& fields);
    void plan_object(const Fields& fields, std::size_t layer);
    void read_planned_objects();

    // In read_tileset.cpp.
    void read_tilesets(const Fields& map);
    void add_tileset(const Fields& fields, std::uint32_t first_gid, const std::string& path);
    void fill_tile_defaults(const Fields& root);
    Tile read_tile(const Fields& fields, std::uint32_t id);
    void number_template_tile(Template& from);
    struct Picture {
        Handle<Image> image{};
        glm::vec2 stated_size{0, 0};
        bool present = false;
    };
    Picture read_picture(const Fields& owner, std::function<Handle<Image>&(TileMap&)> place);
    Handle<Image> load_picture(const Fields& fields, std::string_view source, const ImageSettings& settings);
    Result<Image> decode_embedded(const Fields& data, const ImageSettings& settings);

    LoadContext& in_;
    const FormatLimits& limits_;
    CellReader cells_;
    MapDraft draft_;
    std::optional<Error> fault_;
    MapExpansion expansion_;
    ProjectClasses classes_;
    std::deque<ParsedFile> files_;
    std::unordered_map<std::string, Fields> opened_;  // By path from the root.
    std::unordered_map<const Node*, Template> templates_;
    std::unordered_map<std::string, std::uint32_t> first_gids_;       // By the tileset file's path.
    std::unordered_map<std::string, std::vector<Color>> color_keys_;  // By the picture's path.
    std::unordered_map<const Tile*, std::size_t> tile_bytes_;         // Of what an object inherits from it.
    std::vector<PlannedObject> planned_;
};

}  // namespace kitloft::detail

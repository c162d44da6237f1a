#pragma once

#include <deque>
#include <optional>
#include <string>
#include <unordered_map>

#include "formats/document/document.hpp"
#include "formats/tiled/cells.hpp"
#include "formats/tiled/read_map.hpp"

namespace kitloft::detail {

/// Reads one map and the tilesets and templates that it names. Each of those files may be XML or JSON.
class MapReader {
public:
    MapReader(LoadContext& in, const FormatLimits& limits) : in_(in), limits_(limits), cells_(limits) {}

    Result<MapDraft> read_map();
    Result<MapDraft> read_lone_tileset();

private:
    enum class Root { map, tileset, object_template };

    struct OpenFile {
        OpenFile(AssetFile opened, Node top, std::optional<Error>& fault)
            : file(std::move(opened)), root(std::move(top)), document{file, fault, !root.name.empty()} {}

        AssetFile file;
        Node root;
        Document document;
    };

    struct Template {
        MapObject object{};
        std::optional<Fields> tileset{};  // Until its tile has been given a number in this map.
    };

    // In read_map.cpp.
    std::optional<Fields> open(const AssetFile& file, Root wanted);
    std::optional<Fields> open(const Fields& from, std::string_view key, Root wanted);
    std::string locate(const Fields& from, std::string_view reference);
    void read_header(const Fields& fields);
    void read_layers(const Fields& owner, int parent);
    void read_layer(const Fields& fields, LayerKind kind, int parent);
    Template* find_template(const Fields& object);
    MapObject read_map_object(const Fields& fields);
    void warn_of_unknown_tiles();
    Result<MapDraft> result();

    // In read_tileset.cpp.
    void read_tilesets(const Fields& map);
    void add_tileset(const Fields& fields, std::uint32_t first_gid, const std::string& path);
    Tile read_tile(const Fields& fields, std::uint32_t id);
    void number_template_tile(Template& from);
    struct Picture {
        Handle<Image> image{};
        glm::vec2 stated_size{0, 0};
        bool present = false;
    };
    Picture read_picture(const Fields& owner, std::function<Handle<Image>&(TileMap&)> place);

    LoadContext& in_;
    const FormatLimits& limits_;
    CellReader cells_;
    MapDraft draft_;
    std::optional<Error> fault_;
    std::deque<OpenFile> files_;
    std::unordered_map<std::string, Fields> opened_;  // By path from the root.
    std::unordered_map<const Node*, Template> templates_;
    std::unordered_map<std::string, std::uint32_t> first_gids_;  // By the tileset file's path.
};

}  // namespace kitloft::detail

#include <algorithm>
#include <array>
#include <charconv>

#include "formats/errors.hpp"
#include "formats/ldtk/file_marks.hpp"
#include "formats/memory_size.hpp"
#include "formats/tiled/map_reader.hpp"
#include "formats/tiled/properties.hpp"
#include "formats/tiled/references.hpp"

namespace kitloft::detail {
namespace {

LayerLook read_look(const Fields& fields) {
    // Tiled shows no tint for digits that lack the '#'.
    const std::optional<Color> tint = fields.color("tintcolor");
    return {.visible = fields.boolean("visible", true),
            .opacity = std::clamp(fields.number("opacity", 1), 0.0F, 1.0F),
            .tint = tint && fields.text("tintcolor").starts_with('#') ? *tint : Color{},
            .offset = fields.pair("offsetx", "offsety"),
            .parallax = fields.pair("parallaxx", "parallaxy", {1, 1})};
}

LayerLook combined(const LayerLook& a, const LayerLook& b) {
    return {a.visible && b.visible, a.opacity * b.opacity, a.tint * b.tint, a.offset + b.offset,
            a.parallax * b.parallax};
}

std::optional<LayerKind> layer_kind(const Fields& fields) {
    const std::string_view word = fields.is_xml() ? fields.node().name : fields.text("type");
    if (word == "layer" || word == "tilelayer") return LayerKind::tiles;
    if (word == "objectgroup") return LayerKind::objects;
    if (word == "imagelayer") return LayerKind::image;
    if (word == "group") return LayerKind::group;
    if (!fields.is_xml()) fields.fail("a layer's \"type\" must be tilelayer, objectgroup, imagelayer or group.");
    return std::nullopt;
}

/// Tiled's manual, and its editor up to 1.10, measure the view from the origin. Later versions add the origin to the
/// view instead, and that is what their users see and adjust.
glm::vec2 read_parallax_origin(const Fields& map) {
    const Node* saved_by = map.node().find("tiledversion");
    const std::string_view version =
        saved_by != nullptr && saved_by->kind == Node::Kind::text ? saved_by->text : std::string_view{};
    const glm::vec2 origin = map.pair("parallaxoriginx", "parallaxoriginy");
    int minor = 0;
    if (version.starts_with("1.")) std::from_chars(version.data() + 2, version.data() + version.size(), minor);
    return minor >= 11 ? glm::vec2{0, 0} - origin : origin;
}

/// Tells whether tilesets have the tiles that cells name, quickly for runs of cells from one tileset.
class TileChecker {
public:
    explicit TileChecker(const TileMap& map) : map_(map) {}

    bool knows(TileCell cell) {
        if (cell.empty() || cell.gid() - first_ < count_) return true;
        const Tileset* tileset = map_.find_tileset(cell);
        if (tileset == nullptr) return false;
        const std::uint32_t id = cell.gid() - tileset->first_gid;
        if (tileset->image.empty() && tileset->find_tile(id) != nullptr) return true;
        if (tileset->image.empty() && !tileset->tiles.empty()) return false;
        first_ = tileset->first_gid;
        // Old files leave the count to the picture, which has not loaded yet.
        count_ = tileset->tile_count > 0 ? tileset->tile_count : id + 1;
        return id < count_;
    }

private:
    const TileMap& map_;
    std::uint32_t first_ = 0;
    std::uint32_t count_ = 0;
};

std::optional<TileCell> unknown_tile(const MapLayer& layer, TileChecker checker) {
    for (const TileBlock& block : layer.cells.blocks()) {
        for (const TileCell cell : block.cells) {
            if (!checker.knows(cell)) return cell;
        }
    }
    for (const MapObject& object : layer.objects) {
        if (!checker.knows(object.tile)) return object.tile;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Fields> MapReader::open(const AssetFile& file, Root wanted) {
    struct Marks {
        std::string_view xml_root;
        std::string_view json_key;  // Old JSON has no "type".
        std::string_view description;
    };
    constexpr std::array<Marks, 3> all_marks{{{"map", "layers", "a Tiled map"},
                                              {"tileset", "tilewidth", "a Tiled tileset"},
                                              {"template", "object", "a Tiled template"}}};
    const Marks& marks = all_marks[static_cast<std::size_t>(wanted)];
    Result<Node> root = parse_document(file, limits_, marks.description);
    if (!root) {
        fault_ = root.error();
        return std::nullopt;
    }
    const Fields fields = files_.emplace_back(file, std::move(*root), fault_).fields();
    const bool right = fields.is_xml() ? fields.node().name == marks.xml_root
                                       : fields.has(marks.json_key) && fields.has("layers") == (wanted == Root::map);
    if (right) return fields;
    const bool is_project = wanted == Root::map && is_ldtk_project(fields.node());
    fields.fail(is_project ? ldtk_project_refusal(file) : unknown_contents(file.text(), marks.description));
    return std::nullopt;
}

/// Each file is parsed once, however often and in whatever spelling it is named.
std::optional<Fields> MapReader::open(const Fields& from, std::string_view key, Root wanted) {
    const std::string_view reference = from.text(key);
    if (reference.empty() || fault_) return std::nullopt;
    const std::string kind = std::to_string(static_cast<int>(wanted));
    const std::string known_as = kind + path_from_root(from.file(), reference);
    if (const auto found = opened_.find(known_as); found != opened_.end()) return found->second;

    const Result<AssetFile> file = in_.read(locate(in_, from.file(), reference));
    if (!file) {
        from.fail(Error{"cannot read " + in_quotes(reference) + ": " + file.error().message, file.error().code});
        return std::nullopt;
    }
    const auto parsed = opened_.find(kind + file->path());
    const std::optional<Fields> fields = parsed != opened_.end() ? parsed->second : open(*file, wanted);
    if (fields) opened_.insert({{known_as, *fields}, {kind + file->path(), *fields}});
    return fields;
}

void MapReader::read_geometry(const Fields& fields) {
    TileMap& map = draft_.map;
    map.infinite = fields.boolean("infinite");
    fields.require({"tilewidth", "tileheight"});
    if (!map.infinite) fields.require({"width", "height"});
    map.orientation = static_cast<MapOrientation>(
        fields.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}));
    map.render_order =
        static_cast<RenderOrder>(fields.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"}));
    map.width = fields.integer("width", 0, 0);
    map.height = fields.integer("height", 0, 0);
    map.tile_width = fields.integer("tilewidth", 1, 1);
    map.tile_height = fields.integer("tileheight", 1, 1);
    map.stagger_axis = fields.choice("staggeraxis", {"y", "x"}) == 0 ? StaggerAxis::y : StaggerAxis::x;
    map.stagger_odd = fields.choice("staggerindex", {"odd", "even"}) == 0;
    map.hex_side_length = fields.integer("hexsidelength");
    map.skew = fields.pair("skewx", "skewy");
}

void MapReader::read_header(const Fields& fields) {
    read_geometry(fields);
    TileMap& map = draft_.map;
    map.parallax_origin = read_parallax_origin(fields);
    map.background = fields.color("backgroundcolor");
    map.class_name = fields.text("class");
    map.properties = read_properties(fields, classes_);
    classes_.fill(map.properties, classes_.find(map.class_name, ClassUse::map), fields);
}

void MapReader::read_layers(const Fields& owner, int parent) {
    for (const Fields& fields : owner.is_xml() ? owner.objects() : owner.list("layers")) {
        if (const std::optional<LayerKind> kind = layer_kind(fields); kind && !fault_)
            read_layer(fields, *kind, parent);
    }
}

void MapReader::read_layer(const Fields& fields, LayerKind kind, int parent) {
    TileMap& map = draft_.map;
    const auto index = static_cast<int>(map.layers.size());
    MapLayer layer{.kind = kind,
                   .id = fields.integer("id"),
                   .name = std::string{fields.text("name")},
                   .class_name = std::string{fields.text("class")},
                   .parent = parent,
                   .own_look = read_look(fields),
                   .blend_mode = std::string{fields.text("mode", "normal")},
                   .properties = read_properties(fields, classes_)};
    classes_.fill(layer.properties, classes_.find(layer.class_name, ClassUse::layer), fields);
    if (kind == LayerKind::tiles) {
        layer.cells = cells_.read(fields, map);
        // Before offsets, a layer had a place in cells.
        layer.own_look.offset += fields.pair("x", "y") * glm::vec2{map.tile_width, map.tile_height};
    } else if (kind == LayerKind::objects) {
        layer.sort_by_y = fields.choice("draworder", {"topdown", "index"}) == 0;
        const std::vector<Fields> objects = fields.list("objects", "object");
        layer.objects.reserve(objects.size());
        for (const Fields& object : objects) plan_object(object, map.layers.size());
    } else if (kind == LayerKind::image) {
        layer.image = read_picture(fields, [index](TileMap& in) -> auto& { return in.layers[index].image; }).image;
        layer.repeat_x = fields.boolean("repeatx");
        layer.repeat_y = fields.boolean("repeaty");
        layer.own_look.offset = fields.pair("offsetx", "offsety", fields.pair("x", "y"));
    }
    layer.look = parent < 0 ? layer.own_look : combined(map.layers[parent].look, layer.own_look);
    map.layers.push_back(std::move(layer));
    if (kind == LayerKind::group) read_layers(fields, index);
}

/// Not an error: it is what shrinking a tileset leaves behind, and the rest of the map is good.
void MapReader::warn_of_unknown_tiles() {
    for (const MapLayer& layer : draft_.map.layers) {
        if (const std::optional<TileCell> cell = unknown_tile(layer, TileChecker{draft_.map})) {
            in_.warn("layer " + in_quotes(layer.name) + " uses tile " + std::to_string(cell->gid()) +
                     ", which no tileset has, so it is not drawn. Erase it in Tiled, or restore the tileset.");
        }
    }
}

Result<MapDraft> MapReader::result() {
    if (fault_) return *fault_;
    in_.set_size_bytes(sizeof(TileMap) + heap_bytes(draft_.map));
    return std::move(draft_);
}

Result<MapDraft> MapReader::read_map() {
    const std::optional<Fields> fields = open(in_, Root::map);
    if (!fields) return result();
    read_header(*fields);
    const TileMap& map = draft_.map;
    if (cells_.allows(*fields, map.infinite ? 0 : static_cast<std::uint64_t>(map.width) * map.height)) {
        read_tilesets(*fields);
        read_layers(*fields, -1);
        read_planned_objects();
        fill_tile_defaults(*fields);
    }
    if (!fault_) warn_of_unknown_tiles();
    return result();
}

Result<MapDraft> MapReader::read_lone_tileset() {
    if (const std::optional<Fields> fields = open(in_, Root::tileset)) {
        add_tileset(*fields, 1, in_.path());
        fill_tile_defaults(*fields);
    }
    return result();
}

Result<Rect> MapReader::read_bounds(const AssetFile& file) {
    if (const std::optional<Fields> fields = open(file, Root::map)) read_geometry(*fields);
    if (fault_) return *fault_;
    draft_.map.infinite = false;
    return draft_.map.bounds();
}

Result<Rect> read_map_bounds(LoadContext& in, const AssetFile& file, const FormatLimits& limits) {
    return MapReader{in, limits}.read_bounds(file);
}

Result<MapDraft> read_map(LoadContext& in, const FormatLimits& limits) {
    return MapReader{in, limits}.read_map();
}

Result<MapDraft> read_lone_tileset(LoadContext& in, const FormatLimits& limits) {
    return MapReader{in, limits}.read_lone_tileset();
}

}  // namespace kitloft::detail

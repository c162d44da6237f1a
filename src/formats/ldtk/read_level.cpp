#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "formats/ldtk/level_reader.hpp"
#include "formats/memory_size.hpp"
#include "formats/tiled/references.hpp"

namespace kitloft::detail {

Result<TileMap> LevelReader::read() {
    if (level_.own_file.empty()) {
        const Document document{in_, fault_};
        read_level({level_.node, document});
    } else {
        constexpr std::string_view wanted = "an LDtk level";
        const Result<AssetFile> file = in_.read(locate(in_, in_, level_.own_file));
        if (!file) return file.error();
        const Result<Node> root = parse_document(*file, limits_, wanted, parse_ldtk_json);
        if (!root) return root.error();
        const Document document{*file, fault_};
        const Fields fields{*root, document};
        if (root->name.empty() && fields.has("layerInstances")) {
            read_level(fields);
        } else {
            fields.fail(unknown_contents(file->text(), wanted));
        }
    }
    if (fault_) return *fault_;
    in_.set_size_bytes(sizeof(TileMap) + heap_bytes(map_));
    return std::move(map_);
}

void LevelReader::read_level(const Fields& fields) {
    fields.require({"pxWid", "pxHei", "layerInstances"});
    map_.pixel_size = {fields.integer("pxWid", 0, 0, ldtk_longest_side),
                       fields.integer("pxHei", 0, 0, ldtk_longest_side)};
    map_.parallax_origin = glm::vec2{*map_.pixel_size} / 2.0F;
    map_.background = fields.color("__bgColor");
    map_.properties = read_fields(fields, {static_cast<float>(project_.definitions.grid_size)});
    read_background(fields);
    // The file lists the front layer first.
    const std::vector<Fields> layers = fields.list("layerInstances");
    map_.layers.reserve(map_.layers.size() + layers.size());
    for (auto layer = layers.rbegin(); layer != layers.rend() && !fault_; ++layer)
        map_.layers.push_back(read_layer(*layer));
    if (fault_) return;

    choose_cell_size();
    add_neighbours(fields);
    number_references();
    for (const auto& [uid, used] : project_.definitions.tilesets) {
        if (used_tilesets_.contains(&used)) map_.tilesets.emplace_back(used.tileset).image = picture_of(used);
    }
    std::ranges::sort(map_.tilesets, {}, &Tileset::first_gid);
    entity_tiles_.first_gid = project_.definitions.first_free_gid;
    if (!entity_tiles_.tiles.empty()) map_.tilesets.push_back(std::move(entity_tiles_));
}

/// The picture becomes an image layer behind the others.
void LevelReader::read_background(const Fields& fields) {
    const std::string_view path = fields.text("bgRelPath");
    if (path.empty() || fault_) return;
    MapLayer layer{.kind = LayerKind::image, .name = "Background"};
    layer.image = in_.load_optional<Image>(locate(in_, in_, path));
    // The editor leaves this out when it cannot find the picture.
    if (const std::optional<Fields> place = fields.child("__bgPos")) {
        std::array<float, 4> crop{};
        std::array<float, 2> scale{};
        std::array<float, 2> corner{};
        place->numbers("cropRect", crop);
        place->numbers("scale", scale);
        place->numbers("topLeftPx", corner);
        layer.image_source = {crop[0], crop[1], crop[2], crop[3]};
        layer.image_scale = {scale[0], scale[1]};
        layer.own_look.offset = {corner[0], corner[1]};
    }
    if (fields.text("bgPos") == "Repeat") {
        layer.repeat_x = layer.repeat_y = true;
        layer.own_look.offset -= glm::vec2{layer.image_source.x, layer.image_source.y};
        layer.image_source = {};
    }
    layer.look = layer.own_look;
    map_.layers.push_back(std::move(layer));
}

MapLayer LevelReader::read_layer(const Fields& fields) {
    fields.require({"__identifier", "__type", "__gridSize", "__cWid", "__cHei"});
    const int uid = fields.integer("layerDefUid");
    const auto defined = project_.definitions.layers.find(uid);
    const LdtkLayerDefinition undefined;
    const LdtkLayerDefinition& definition = defined != project_.definitions.layers.end() ? defined->second : undefined;
    const bool has_entities = fields.choice("__type", {"Entities", "IntGrid", "Tiles", "AutoLayer"}) == 0;

    MapLayer layer{.kind = has_entities ? LayerKind::objects : LayerKind::tiles,
                   .id = uid,
                   .name = std::string{fields.text("__identifier")},
                   .own_look = {.visible = fields.boolean("visible", true),
                                .opacity = std::clamp(fields.number("__opacity", 1), 0.0F, 1.0F),
                                .offset = fields.pair("__pxTotalOffsetX", "__pxTotalOffsetY"),
                                .parallax = definition.parallax},
                   .sort_by_y = false,
                   .cell_size = glm::ivec2{fields.integer("__gridSize", 1, 1, ldtk_longest_side)},
                   .parallax_scaling = definition.parallax_scaling};
    layer.look = layer.own_look;
    const glm::ivec2 size{fields.integer("__cWid", 0, 0, ldtk_longest_side),
                          fields.integer("__cHei", 0, 0, ldtk_longest_side)};
    if (has_entities) {
        fields.for_each("entityInstances",
                        [&](const Fields& entity) { layer.objects.push_back(read_entity(entity, layer)); });
        layer.objects.shrink_to_fit();
    } else {
        if (fields.text("__type") == "IntGrid") read_int_grid(fields, size, definition, layer);
        read_tiles(fields, size, definition, layer);
    }
    return layer;
}

/// The map's cells are of the project's default size, unless no tile layer's are: then they are the back one's.
void LevelReader::choose_cell_size() {
    const int usual = project_.definitions.grid_size;
    const MapLayer* chosen = nullptr;
    for (const MapLayer& layer : map_.layers) {
        if (layer.kind == LayerKind::tiles && (chosen == nullptr || layer.cell_size.x == usual)) chosen = &layer;
    }
    const int side = map_.tile_width = map_.tile_height = chosen != nullptr ? chosen->cell_size.x : usual;
    const glm::ivec2 cells = (*map_.pixel_size + side - 1) / side;
    map_.width = cells.x;
    map_.height = cells.y;
}

void LevelReader::add_neighbours(const Fields& place) {
    for (const auto& [id, direction] : level_.neighbours) {
        const LdtkLevel* other = project_.find_level_with_id(id);
        if (other == nullptr) continue;
        if (!expansion_.take(other->place.path.size(), "the paths of its neighbours", place)) return;
        const glm::dvec2 offset = glm::dvec2{other->place.position} - glm::dvec2{level_.place.position};
        map_.neighbours.push_back({other->place.path, direction, glm::clamp<2, double>(offset, INT_MIN, INT_MAX)});
    }
}

bool LevelReader::take_cells(std::uint64_t cells, const Fields& place) {
    cells_ += cells;
    if (cells_ > limits_.map_cells)
        place.fail(
            past_limit("the level has at least " + std::to_string(cells_) + " cells", "map_cells", limits_.map_cells));
    return !place.failed();
}

Handle<Image> LevelReader::picture_of(const LdtkTileset& tileset) {
    const auto [known, is_new] = pictures_.try_emplace(&tileset);
    if (is_new && !tileset.picture.empty()) known->second = in_.load_optional<Image>(locate(in_, in_, tileset.picture));
    return known->second;
}

const LdtkTileset* LevelReader::find_tileset(int uid) const {
    const auto found = project_.definitions.tilesets.find(uid);
    return found != project_.definitions.tilesets.end() ? &found->second : nullptr;
}

}  // namespace kitloft::detail

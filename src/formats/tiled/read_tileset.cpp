#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include <kitloft/assets/assets.hpp>

#include "assets/paths.hpp"
#include "formats/image/decode.hpp"
#include "formats/memory_size.hpp"
#include "formats/tiled/map_reader.hpp"
#include "formats/tiled/properties.hpp"
#include "formats/tiled/references.hpp"
#include "formats/tiled/unpack.hpp"

namespace kitloft::detail {
namespace {

constexpr int most_gid = TileCell{UINT32_MAX}.gid();

std::uint32_t read_id(const Fields& fields, std::string_view key) {
    fields.require({key});
    return fields.integer(key, 0, 0, most_gid);
}

/// Before 1.2, JSON listed tiles as an object with their ids for keys.
std::uint32_t id_from_key(const Fields& fields) {
    const double id = parse_number(fields.node().name).value_or(-1);
    if (id >= 0 && id <= most_gid) return static_cast<std::uint32_t>(id);
    return read_id(fields, "id");
}

std::optional<glm::vec2> read_anchor(const Fields& tileset) {
    const int choice = tileset.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                                                          "right", "bottomleft", "bottom", "bottomright"});
    if (choice == 0) return std::nullopt;
    return glm::vec2{(choice - 1) % 3, (choice - 1) / 3} / 2.0F;
}

void read_old_tile_properties(const Fields& tileset, std::map<std::uint32_t, Tile>& tiles, ProjectClasses& classes) {
    std::map<std::uint32_t, Fields> types;
    for (const Fields& fields : tileset.list("tilepropertytypes")) types.emplace(id_from_key(fields), fields);
    for (const Fields& values : tileset.list("tileproperties")) {
        const std::uint32_t id = id_from_key(values);
        const auto stated = types.find(id);
        tiles[id].id = id;
        tiles[id].properties = read_plain_properties(
            values, stated != types.end() ? std::optional{stated->second} : std::nullopt, classes);
    }
}

/// The tiles of automapping rules, which are built into the editor. They have no pictures here.
Tileset automap_tileset(std::uint32_t first_gid) {
    Tileset tileset{.name = "AutoMap Rules", .first_gid = first_gid, .tile_width = 32, .tile_height = 32};
    for (const char* match : {"Negate", "Ignore", "NonEmpty", "Empty", "Other"}) {
        Tile& tile = tileset.tiles.emplace_back(Tile{.id = static_cast<std::uint32_t>(tileset.tile_count++)});
        tile.properties.items.push_back({.name = "MatchType", .text = match});
    }
    return tileset;
}

bool names_automap_tileset(const Fields& fields) {
    const std::string_view source = fields.text("source");
    return source == ":/automap-tiles.tsx" || source == "qrc:/automap-tiles.tsx";
}

/// Tiled goes by the picture rather than by the counts in the file, which old files lack.
void cut_grid(Tileset& tileset, glm::vec2 picture_size) {
    const auto fitting = [&](double pixels, double side) {
        return std::clamp((pixels - tileset.margin + tileset.spacing) / (side + tileset.spacing), 0.0, 32767.0);
    };
    tileset.columns = static_cast<int>(fitting(picture_size.x, tileset.tile_width));
    tileset.tile_count = tileset.columns * static_cast<int>(fitting(picture_size.y, tileset.tile_height));
}

void measure_tiles(Tileset& tileset) {
    if (const Image* image = tileset.image.get()) {
        cut_grid(tileset, {image->width, image->height});
    } else if (!tileset.image.empty() && (tileset.columns == 0 || tileset.tile_count == 0)) {
        // Nothing says how large the missing picture is, so every tile gets a placeholder.
        tileset.columns = 1;
        tileset.tile_count = most_gid;
    }
    for (Tile& tile : tileset.tiles) {
        if (tile.image.empty() || !tile.source.empty()) continue;
        const Image* image = tile.image.get();
        const glm::vec2 size = image != nullptr ? glm::vec2{image->width, image->height}
                                                : glm::vec2{tileset.tile_width, tileset.tile_height};
        tile.source = {0, 0, size.x, size.y};
    }
}

void measure_tile_object(const TileMap& map, MapObject& object) {
    const Tileset* tileset = map.find_tileset(object.tile);
    if (tileset == nullptr) return;
    const std::uint32_t id = object.tile.gid() - tileset->first_gid;
    const Tile* tile = tileset->find_tile(id);
    const Rect source = tile != nullptr && !tile->image.empty() ? tile->source : tileset->picture(id).source;
    if (object.size.x == 0) object.size.x = source.width;
    if (object.size.y == 0) object.size.y = source.height;
}

}  // namespace

/// Each transparent colour makes another asset of the same file.
Handle<Image> MapReader::load_picture(const Fields& fields, std::string_view source, const ImageSettings& settings) {
    constexpr std::size_t most_color_keys = 8;
    const std::string reference = locate(in_, fields.file(), source);
    if (settings.color_key) {
        std::vector<Color>& keys = color_keys_[fold_case(path_from_root(in_, reference))];
        if (std::ranges::find(keys, *settings.color_key) == keys.end()) keys.push_back(*settings.color_key);
        if (keys.size() > most_color_keys) {
            fields.fail(Error{in_quotes(source) + " is used with more than " + std::to_string(most_color_keys) +
                                  " transparent colours, and each would be a copy of it. Give it an alpha channel.",
                              ErrorCode::over_limit});
            return {};
        }
    }
    return in_.load_optional<Image>(reference, {.settings = settings});
}

Result<Image> MapReader::decode_embedded(const Fields& data, const ImageSettings& settings) {
    const Result<std::vector<std::byte>> bytes = decode_base64(data.node().text);
    if (!bytes) return bytes.error();
    ImageDecoding decoding{limits_, [this](std::uint64_t size) { return expansion_.take(size, "its pixels"); }};
    Result<Image> image = decode_image(*bytes, decoding);
    apply_settings(image, settings);
    for (const std::string& warning : decoding.warnings) {
        in_.warn(
            Error{.message = "the embedded picture: " + warning, .line = data.node().line, .file = data.file().path()});
    }
    return image;
}

MapReader::Picture MapReader::read_picture(const Fields& owner, std::function<Handle<Image>&(TileMap&)> place) {
    const bool xml = owner.is_xml();
    const std::optional<Fields> fields = xml ? owner.child("image") : owner;
    if (!fields || fault_) return {};
    Picture picture{.stated_size = xml ? fields->pair("width", "height") : fields->pair("imagewidth", "imageheight")};
    const ImageSettings settings{fields->color(xml ? "trans" : "transparentcolor")};

    if (const std::string_view source = fields->text(xml ? "source" : "image"); !source.empty()) {
        picture.image = load_picture(*fields, source, settings);
        picture.present = true;
    } else if (const std::optional<Fields> data = fields->child("data"); data && xml) {
        Result<Image> image = decode_embedded(*data, settings);
        if (!image) {
            data->fail(Error{"the embedded picture: " + image.error().message, image.error().code});
            return {};
        }
        picture.stated_size = {image->width, image->height};
        picture.present = true;
        draft_.embedded.push_back({std::move(*image), std::move(place)});
    }
    return picture;
}

Tile MapReader::read_tile(const Fields& fields, std::uint32_t id) {
    const auto place = [tileset = draft_.map.tilesets.size(), id](TileMap& map) -> Handle<Image>& {
        return std::ranges::lower_bound(map.tilesets[tileset].tiles, id, {}, &Tile::id)->image;
    };
    const glm::vec2 corner = fields.pair("x", "y");
    const glm::vec2 size = fields.pair("width", "height");
    Picture picture = read_picture(fields, place);
    Tile tile{.id = id,
              .class_name = std::string{read_class(fields)},
              .image = std::move(picture.image),
              .source = {corner.x, corner.y, size.x, size.y},
              .probability = fields.number("probability", 1),
              .properties = read_properties(fields, classes_)};
    for (const Fields& frame : fields.list("animation")) {
        tile.animation.push_back({read_id(frame, "tileid"), frame.integer("duration", 0, 0)});
    }
    if (const std::optional<Fields> group = fields.child("objectgroup")) {
        for (const Fields& shape : group->list("objects", "object")) tile.shapes.push_back(read_tile_shape(shape));
        inherit(tile.properties, read_properties(*group, classes_));
    }
    return tile;
}

void MapReader::add_tileset(const Fields& fields, std::uint32_t first_gid, const std::string& path) {
    const std::size_t index = draft_.map.tilesets.size();
    Picture picture = read_picture(fields, [index](TileMap& map) -> auto& { return map.tilesets[index].image; });
    if (picture.present) fields.require({"tilewidth", "tileheight"});
    const int least_side = picture.present ? 1 : 0;
    Tileset tileset{.name = std::string{fields.text("name")},
                    .class_name = std::string{fields.text("class")},
                    .path = path,
                    .first_gid = first_gid,
                    .tile_width = fields.integer("tilewidth", 1, least_side),
                    .tile_height = fields.integer("tileheight", 1, least_side),
                    .tile_count = fields.integer("tilecount", 0, 0),
                    .columns = fields.integer("columns", 0, 0),
                    .margin = fields.integer("margin", 0, 0),
                    .spacing = fields.integer("spacing", 0, 0),
                    .image = std::move(picture.image),
                    .object_anchor = read_anchor(fields),
                    .fit_to_grid = fields.choice("tilerendersize", {"tile", "grid"}) == 1,
                    .keep_aspect = fields.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1,
                    .properties = read_properties(fields, classes_)};
    classes_.fill(tileset.properties, classes_.find(tileset.class_name, ClassUse::tileset), fields);
    if (const std::optional<Fields> offset = fields.child("tileoffset")) tileset.offset = offset->pair("x", "y");
    if (picture.present && picture.stated_size.x > 0 && picture.stated_size.y > 0) {
        cut_grid(tileset, picture.stated_size);
    }

    std::map<std::uint32_t, Tile> tiles;
    for (const Fields& tile : fields.list("tiles", "tile")) {
        const std::uint32_t id = id_from_key(tile);
        tiles[id] = read_tile(tile, id);
    }
    read_old_tile_properties(fields, tiles, classes_);
    tileset.tiles.reserve(tiles.size());
    for (auto& [id, tile] : tiles) tileset.tiles.push_back(std::move(tile));
    if (!picture.present) tileset.tile_count = static_cast<int>(tiles.size());
    draft_.map.tilesets.push_back(std::move(tileset));
    first_gids_.emplace(path, first_gid);
}

void MapReader::read_tilesets(const Fields& map) {
    std::multimap<std::uint32_t, Fields> in_order;
    for (const Fields& fields : map.list("tilesets", "tileset")) {
        in_order.emplace(fields.integer("firstgid", 1, 1, most_gid), fields);
    }
    struct Listings {
        std::uint64_t count = 0;
        std::optional<std::size_t> first{};
    };
    std::unordered_map<const Node*, Listings> by_file;
    for (const auto& [first_gid, fields] : in_order) {
        if (names_automap_tileset(fields)) continue;
        if (const std::optional<Fields> external = open(fields, "source", Root::tileset))
            ++by_file[&external->node()].count;
    }

    std::vector<Tileset>& tilesets = draft_.map.tilesets;
    for (const auto& [first_gid, fields] : in_order) {
        if (fault_) return;
        if (names_automap_tileset(fields)) {
            tilesets.push_back(automap_tileset(first_gid));
        } else if (const std::optional<Fields> external = open(fields, "source", Root::tileset); !external) {
            add_tileset(fields, first_gid, {});
        } else if (Listings& listings = by_file[&external->node()]; listings.first) {
            draft_.repeats.push_back({tilesets.size(), *listings.first});
            tilesets.push_back(tilesets[*listings.first]);
            tilesets.back().first_gid = first_gid;
        } else {
            listings.first = tilesets.size();
            add_tileset(*external, first_gid, external->file().path());
            const std::uint64_t repeated_bytes = (listings.count - 1) * heap_bytes(tilesets.back());
            if (!expansion_.take(repeated_bytes, "the repeats of this tileset", fields)) return;
        }
    }
}

/// Comes last, since an object inherits its tile's own properties but not those of its tile's class.
void MapReader::fill_tile_defaults(const Fields& root) {
    std::vector<std::pair<Tile*, const ClassDefaults*>> classed;
    for (Tileset& tileset : draft_.map.tilesets) {
        for (Tile& tile : tileset.tiles) {
            const ClassDefaults* defaults = classes_.find(tile.class_name, ClassUse::tile);
            if (defaults == nullptr) continue;
            if (!expansion_.take(defaults->bytes, "the defaults of tiles' classes", root)) return;
            classed.emplace_back(&tile, defaults);
        }
    }
    for (const auto& [tile, defaults] : classed) inherit(tile->properties, defaults->members);
}

/// A template counts its tile from its own "firstgid", in a tileset that the map need not list.
void MapReader::number_template_tile(Template& from) {
    const std::optional<Fields> reference = std::exchange(from.tileset, std::nullopt);
    if (!reference) return;
    reference->require({"source"});
    const std::optional<Fields> tileset = open(*reference, "source", Root::tileset);
    if (!tileset) return;

    const std::string& path = tileset->file().path();
    if (!first_gids_.contains(path)) {
        std::int64_t first_free = 1;
        if (!draft_.map.tilesets.empty()) {
            const Tileset& last = draft_.map.tilesets.back();
            // With room to spare, since its picture may turn out to hold more tiles than its file says.
            first_free = std::int64_t{last.first_gid} + last.tile_count + 0x10000 +
                         (last.tiles.empty() ? 0 : last.tiles.back().id);
        }
        add_tileset(*tileset, static_cast<std::uint32_t>(std::min<std::int64_t>(first_free, most_gid + 1)), path);
    }
    TileCell& cell = from.object.tile;
    const std::int64_t id = std::int64_t{cell.gid()} - reference->integer("firstgid", 1, 1, most_gid);
    const std::int64_t gid = id + first_gids_.at(path);
    if (id < 0 || gid > most_gid)
        reference->fail("the template's tile is not in this tileset. Save the template again.");
    cell.raw = cell.raw - cell.gid() + static_cast<std::uint32_t>(gid);
}

TileMap finish_map(Assets& assets, const LoadContext& in, MapDraft& draft) {
    TileMap& map = draft.map;
    int number = 0;
    for (EmbeddedImage& embedded : draft.embedded) {
        const std::size_t bytes = embedded.image.bytes().size();
        embedded.place(map) =
            assets.insert(in.path() + ".image" + std::to_string(++number), std::move(embedded.image), bytes);
    }
    for (const RepeatedTileset& listed : draft.repeats) {
        const Tileset& original = map.tilesets[listed.original];
        Tileset& repeat = map.tilesets[listed.repeat];
        repeat.image = original.image;
        for (std::size_t at = 0; at < repeat.tiles.size(); ++at) repeat.tiles[at].image = original.tiles[at].image;
    }
    for (Tileset& tileset : map.tilesets) measure_tiles(tileset);
    for (MapLayer& layer : map.layers) {
        for (MapObject& object : layer.objects) {
            if (object.size.x == 0 || object.size.y == 0) measure_tile_object(map, object);
        }
    }
    return std::move(map);
}

}  // namespace kitloft::detail

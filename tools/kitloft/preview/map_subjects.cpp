#include <algorithm>
#include <cmath>
#include <utility>

#include "load_as.hpp"
#include "preview/level_look.hpp"
#include "preview/subject2d.hpp"

namespace kitloft::tool {
namespace {

/// With no objects, an LDtk level is shown as only its tiles: this returns a copy whose background picture is hidden.
Handle<TileMap> without_backdrop(Assets& assets, const Handle<TileMap>& map) {
    if (!map.ready() || !map->pixel_size || map->layers.empty() || map->layers.front().kind != LayerKind::image)
        return map;
    TileMap copy = *map;
    copy.layers.front().look.visible = false;
    return assets.insert(std::string{map.path()} + " (tiles)", std::move(copy));
}

Handle<TileMap> load_map(Assets& assets, const std::string& path, ShowObjects objects) {
    const Handle<TileMap> map = assets.load_now<TileMap>(path);
    return objects == ShowObjects::none ? without_backdrop(assets, map) : map;
}

void add_level(World& world, Entity parent, glm::vec2 position, const Level& level) {
    const Entity entity = world.spawn(Transform{position}, level);
    world.set_parent(entity, parent);
    if (const std::optional<Sprite> ground = background_of(level)) world.set_parent(world.spawn(*ground), entity);
}

class MapSubject final : public Subject2d<TileMap> {
public:
    MapSubject(const Handle<TileMap>& map, ShowObjects objects) : Subject2d(map), objects_(objects) {}

private:
    [[nodiscard]] Rect bounds() const override { return value().bounds(); }
    [[nodiscard]] std::string facts() const override {
        return size_text(value().width, value().height) + " cells   O: objects";
    }

    void advance(App& app, float seconds) override {
        seconds_ += seconds;
        cycle_objects(app, objects_);
    }

    void arrange(World& world, Entity root) const override {
        add_level(world, root, {0, 0},
                  Level{.map = asset().as<TileMap>(), .seconds = seconds_, .parallax = false, .objects = objects_});
    }

    ShowObjects objects_;
    double seconds_ = 0;
};

/// All the maps of a world, each in its place. Those of a greater depth are in front.
class WorldSubject final : public Subject2d<MapWorld> {
public:
    WorldSubject(Assets& assets, const Handle<MapWorld>& world, ShowObjects objects)
        : Subject2d(world), assets_(&assets), objects_(objects) {
        load_maps();
    }

    [[nodiscard]] Result<void> check_options() const override {
        for (const Placed& placed : maps_) {
            if (placed.map.failed()) return *placed.map.error();
        }
        return {};
    }

private:
    struct Placed {
        Handle<TileMap> map;
        glm::vec2 position;
        int depth;
    };

    void load_maps() {
        if (!asset().ready() || std::exchange(version_, asset().version()) == asset().version()) return;
        const std::vector<WorldMap> places{value().maps().begin(), value().maps().end()};
        std::vector<std::string> paths;
        paths.reserve(places.size());
        for (const WorldMap& place : places) paths.push_back(place.path);
        const AssetGroup loading = assets_->load_all<TileMap>(paths);  // So that the workers share them.
        maps_.clear();
        for (const WorldMap& place : places)
            maps_.push_back({load_map(*assets_, place.path, objects_), place.position, place.depth});
        std::ranges::stable_sort(maps_, {}, &Placed::depth);
    }

    [[nodiscard]] Rect bounds() const override { return value().bounds(); }
    [[nodiscard]] std::string facts() const override {
        const auto failed =
            std::ranges::count_if(maps_, [](const Placed& placed) { return placed.map.error() != nullptr; });
        std::string text = std::to_string(maps_.size()) + (maps_.size() == 1 ? " map" : " maps");
        if (failed > 0) text += ", " + std::to_string(failed) + " broken";
        if (value().world_names.size() > 1)
            text += ", one of " + std::to_string(value().world_names.size()) + " worlds";
        return text + "   O: objects";
    }

    void advance(App& app, float seconds) override {
        seconds_ += seconds;
        cycle_objects(app, objects_);
        load_maps();
    }

    void arrange(World& world, Entity root) const override {
        int first_layer = lowest_map_layer;
        for (const auto& [map, position, depth] : maps_) {
            add_level(
                world, root, position,
                {.map = map, .first_layer = first_layer, .seconds = seconds_, .parallax = false, .objects = objects_});
            first_layer += layers_taken_by(map);
        }
    }

    Assets* assets_;
    ShowObjects objects_;
    double seconds_ = 0;
    std::uint32_t version_ = 0;
    std::vector<Placed> maps_;
};

class TilesetSubject final : public Subject2d<Tileset> {
    using Subject2d::Subject2d;

    [[nodiscard]] int columns() const {
        return std::max(1, static_cast<int>(std::ceil(std::sqrt(value().tiles.size()))));
    }

    [[nodiscard]] Rect bounds() const override {
        const Tileset& tileset = value();
        if (tileset.image.ready()) return rect_of({tileset.image->width, tileset.image->height});
        const int rows = std::max(1, (static_cast<int>(tileset.tiles.size()) + columns() - 1) / columns());
        return rect_of(glm::vec2{columns(), rows} * glm::vec2{tileset.tile_width, tileset.tile_height});
    }

    [[nodiscard]] std::string facts() const override { return std::to_string(value().tile_count) + " tiles"; }

    void arrange(World& world, Entity root) const override {
        const Tileset& tileset = value();
        if (!tileset.image.empty()) return add_sprite(world, root, {}, {.image = tileset.image});
        int index = 0;
        for (const Tile& tile : tileset.tiles) {
            const glm::ivec2 cell{index % columns(), index / columns()};
            add_sprite(world, root, glm::vec2{cell} * glm::vec2{tileset.tile_width, tileset.tile_height},
                       {.image = tile.image, .source = tile.source});
            ++index;
        }
    }
};

}  // namespace

std::unique_ptr<Subject> map_subject(Assets& assets, const std::string& path, const SubjectOptions& options) {
    return std::make_unique<MapSubject>(load_map(assets, path, options.objects), options.objects);
}

std::unique_ptr<Subject> world_subject(Assets& assets, const std::string& path, const SubjectOptions& options) {
    const WorldChoice choice = choose_in_world(assets, path);
    if (!choice.map.empty()) return map_subject(assets, choice.map, options);
#if KITLOFT_HAS_STREAM
    if (options.regions != LoadRegions::all) return flyover_subject(assets, choice.world, options);
#endif
    return std::make_unique<WorldSubject>(assets, choice.world, options.objects);
}

std::unique_ptr<Subject> tileset_subject(Assets& assets, const std::string& path) {
    return std::make_unique<TilesetSubject>(assets.load_now<Tileset>(path));
}

}  // namespace kitloft::tool

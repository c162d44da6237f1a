#include <algorithm>
#include <cmath>

#include "preview/subject2d.hpp"

namespace kitloft::tool {
namespace {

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
        if (!app.input().pressed(Key::o)) return;
        objects_ = objects_ == ShowObjects::all        ? ShowObjects::pictures
                   : objects_ == ShowObjects::pictures ? ShowObjects::none
                                                       : ShowObjects::all;
    }

    void arrange(World& world, Entity root) const override {
        world.add(root,
                  Level{.map = asset().as<TileMap>(), .seconds = seconds_, .parallax = false, .objects = objects_});
    }

    ShowObjects objects_;
    double seconds_ = 0;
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
    return std::make_unique<MapSubject>(assets.load_now<TileMap>(path), options.objects);
}

std::unique_ptr<Subject> world_subject(Assets& assets, const std::string& path, const SubjectOptions& options) {
    return map_subject(assets, path, options);
}

std::unique_ptr<Subject> tileset_subject(Assets& assets, const std::string& path) {
    return std::make_unique<TilesetSubject>(assets.load_now<Tileset>(path));
}

}  // namespace kitloft::tool

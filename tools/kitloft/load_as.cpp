#include "load_as.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include <kitloft/media.hpp>

#include "open_file.hpp"
#include "scenes.hpp"

namespace kitloft::tool {

AnyHandle load_as(Assets& assets, FileKind kind, const std::string& path) {
    switch (kind) {
        case FileKind::image:
            return assets.load<Image>(path);
        case FileKind::audio:
            return assets.load<AudioClip>(path);
        case FileKind::font:
            return assets.load<Font>(path);
        case FileKind::sprite_sheet:
            return assets.load<SpriteSheet>(path);
        case FileKind::world:
            return assets.load<MapWorld>(path);
        case FileKind::tile_map:
            return assets.load<TileMap>(path);
        case FileKind::tileset:
            return assets.load<Tileset>(path);
        case FileKind::model:
            return assets.load<Model>(path);
        case FileKind::scene:
            return load_scene(assets, path);
        case FileKind::unknown:
            break;
    }
    return {};
}

WorldChoice choose_in_world(Assets& assets, const std::string& path) {
    const std::size_t mark = path.rfind('#');
    if (mark == std::string::npos || detail::kind_by_extension(path) == FileKind::world)
        return {assets.load_now<MapWorld>(path)};
    const std::string label = path.substr(mark + 1);
    const Handle<MapWorld> first = assets.load_now<MapWorld>(path.substr(0, mark));
    if (const WorldMap* map = first.ready() ? first->find(label) : nullptr) return {.map = map->path};
    const bool names_world = first.ready() && std::ranges::find(first->world_names, label) != first->world_names.end();
    if (names_world) return {.world = assets.load_now<MapWorld>(path), .labelled = true};
    return {.map = path};
}

std::vector<Handle<MapWorld>> load_worlds(Assets& assets, const Handle<MapWorld>& first) {
    std::vector<Handle<MapWorld>> worlds{first};
    const std::vector<std::string> names = first->world_names;
    for (std::size_t index = 1; index < names.size(); ++index)
        worlds.push_back(assets.load_now<MapWorld>(std::string{first.path()} + '#' + names[index]));
    return worlds;
}

void check_maps_of_world(Assets& assets, const AnyHandle& asset, AssetInfo& info) {
    if (!asset.as<MapWorld>().ready()) return;
    const auto add_failure = [&](Error error) {
        error.code = ErrorCode::dependency;
        info.warnings.push_back(std::move(error));
    };
    std::set<AssetId> loaded;
    AssetGroup held;
    // Listing the cache takes long, so it is done for many maps at once.
    const auto end_batch = [&] {
        for (const AssetInfo& map : assets.list()) {
            if (!loaded.contains(map.id)) continue;
            if (map.error) add_failure(*map.error);
            info.files.insert(info.files.end(), map.files.begin(), map.files.end());
            info.warnings.insert(info.warnings.end(), map.warnings.begin(), map.warnings.end());
        }
        loaded.clear();
        held.clear();
    };
    constexpr std::size_t batch_maps = 64;
    for (const Handle<MapWorld>& world : load_worlds(assets, asset.as<MapWorld>())) {
        if (world.failed()) add_failure(*world.error());
        for (const WorldMap& map : world.ready() ? world->maps() : std::span<const WorldMap>{}) {
            loaded.insert(held.add(assets.load_now<TileMap>(map.path)).id());
            if (loaded.size() < batch_maps) continue;
            end_batch();
            assets.free_unused();
        }
    }
    end_batch();
}

}  // namespace kitloft::tool

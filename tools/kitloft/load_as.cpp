#include "load_as.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include <kitloft/media.hpp>

#include "assets/paths.hpp"
#include "open_file.hpp"
#include "particles.hpp"
#include "scene_worlds.hpp"
#include "scenes.hpp"
#include "themes.hpp"

namespace kitloft::tool {
namespace {

/// Gives a Tiled world's maps labels, so that one in another letter case is found, and a wrong one gets their list.
void add_map_labels(Assets& assets) {
    assets.add_part_loader<TileMap, MapWorld>(
        [](const MapWorld& world) {
            std::vector<std::string> names(world.maps().size());
            std::ranges::transform(world.maps(), names.begin(), &WorldMap::name);
            return names;
        },
        [&assets](LoadContext&, const Handle<MapWorld>& world, std::size_t index) -> Result<TileMap> {
            const Handle<TileMap> map = assets.load_now<TileMap>(world->maps()[index].path);
            if (!map.ready()) return *map.error();
            return *map;
        },
        {.extensions = {"world"}});
}

/// Each level that uses a missing picture says so, and only the first is kept: `faulty` has the files named so far.
void add_level_findings(const AssetInfo& level, std::set<std::string>& faulty, AssetInfo& project) {
    project.files.insert(project.files.end(), level.files.begin(), level.files.end());
    for (const Error& warning : level.warnings) {
        const bool repeats = warning.code == ErrorCode::dependency && !faulty.insert(warning.file).second;
        if (!repeats) project.warnings.push_back(warning);
    }
}

/// A scene's warnings are left to its check as a file.
void add_scene_findings(const AssetInfo& scene, std::string_view reference, AssetInfo& world) {
    if (!scene.files.empty() && !detail::has_case_of(reference, scene.files.front()))
        world.warnings.push_back(detail::miscased(reference, scene.files.front(), world.path));
    if (!scene.error) return;
    // So that a missing prefab is put down to the scene that names it, and is then reported once.
    if (scene.error->file != reference) world.files.insert(world.files.end(), scene.files.begin(), scene.files.end());
    world.warnings.push_back(*scene.error);
    world.warnings.back().code = ErrorCode::dependency;
}

}  // namespace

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
        case FileKind::scene_world:
            return load_scene_world(assets, path);
        case FileKind::translations:
            return assets.load<TranslationCatalog>(path);
        case FileKind::particles:
            return load_particles(assets, path);
        case FileKind::theme:
            return load_theme(assets, path);
        case FileKind::unknown:
            break;
    }
    return {};
}

WorldChoice choose_in_world(Assets& assets, const std::string& path) {
    const std::size_t mark = path.rfind('#');
    // A path that ends as a file's does has its "#" in a name, as "C#/game.json" has.
    if (mark == std::string::npos || detail::kind_by_extension(path).value_or(FileKind::world) == FileKind::world)
        return {assets.load_now<MapWorld>(path)};
    const std::string label = path.substr(mark + 1);
    const Handle<MapWorld> first = assets.load_now<MapWorld>(path.substr(0, mark));
    if (const WorldMap* map = first.ready() ? first->find(label) : nullptr) return {.map = map->path};
    const bool names_world = first.ready() && std::ranges::find(first->world_names, label) != first->world_names.end();
    if (names_world) return {.world = assets.load_now<MapWorld>(path), .labelled = true};
    if (first.ready() && first->world_names.empty()) add_map_labels(assets);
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
    const bool is_ldtk = !asset.as<MapWorld>()->world_names.empty();
    std::set<std::string> faulty;
    std::set<AssetId> loaded;
    AssetGroup held;
    // Listing the cache takes long, so it is done for many maps at once.
    const auto end_batch = [&] {
        for (const AssetInfo& map : assets.list()) {
            if (!loaded.contains(map.id)) continue;
            if (map.error) add_failure(*map.error);
            if (is_ldtk) add_level_findings(map, faulty, info);  // A Tiled map is checked as a file too.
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

void check_scenes_of_world(Assets& assets, const AnyHandle& asset, AssetInfo& info) {
    const std::vector<std::string> paths = scenes_of_world(asset);
    constexpr std::size_t batch_scenes = 64;
    for (std::size_t first = 0; first < paths.size(); first += batch_scenes) {
        std::map<AssetId, std::pair<AnyHandle, std::string_view>> batch;
        for (const std::string& path : std::span{paths}.subspan(first, std::min(batch_scenes, paths.size() - first))) {
            const AnyHandle scene = load_scene(assets, path);
            batch.try_emplace(scene.id(), scene, path);
        }
        for (const auto& [id, loading] : batch) assets.wait(loading.first);
        for (const AssetInfo& scene : assets.list()) {
            if (const auto found = batch.find(scene.id); found != batch.end())
                add_scene_findings(scene, found->second.second, info);
        }
        batch.clear();
        assets.free_unused();
    }
}

}  // namespace kitloft::tool

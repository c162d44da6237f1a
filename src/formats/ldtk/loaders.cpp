#include "formats/ldtk/loaders.hpp"

#include <string>
#include <utility>
#include <vector>

#include <kitloft/assets/assets.hpp>
#include <kitloft/assets/detail/erased.hpp>

#include "formats/ldtk/file_marks.hpp"
#include "formats/ldtk/level_reader.hpp"
#include "formats/ldtk/project.hpp"
#include "formats/memory_size.hpp"

namespace kitloft::detail {
namespace {

/// A level is a part of its project's `MapWorld`, and is read on a worker once that has loaded.
ErasedLoader level_loader(const FormatLimits& limits) {
    ErasedLoader loader{.type = type_id<TileMap>(), .whole = type_id<MapWorld>()};
    loader.labels = [](const AnyHandle& whole) { return LdtkProject::of(*whole.as<MapWorld>())->level_labels(); };
    loader.make_part_step = [limits](const AnyHandle& whole) -> PartStep {
        return [limits, project = LdtkProject::of(*whole.as<MapWorld>())](LoadContext& in,
                                                                          std::string_view label) -> Result<Erased> {
            const Result<const LdtkLevel*> level = project->find_level(label);
            if (!level) return level.error();
            Erased map;
            if (Result<void> read = store_value(LevelReader{in, *project, **level, limits}.read(), map); !read)
                return read.error();
            return map;
        };
    };
    loader.finish = [](LoadContext&, Erased& chosen, Erased& value) {
        TileMap& map = *static_cast<TileMap*>(static_cast<ChosenPart*>(chosen.get())->decoded.get());
        return store_value<TileMap>(std::move(map), value);
    };
    return loader;
}

Result<MapWorld> chosen_world(LoadContext& in, const Handle<MapWorld>& first, std::size_t index) {
    MapWorld world = LdtkProject::world(LdtkProject::of(*first), index);
    in.set_size_bytes(sizeof(MapWorld) + heap_bytes(world));
    return world;
}

Result<TileMap> refuse_level_file(LoadContext& /*in*/) {
    return ldtk_level_file_refusal();
}

}  // namespace

void add_ldtk_loaders(Assets& assets, const FormatLimits& limits) {
    // A game's own loader of these files comes first, and a folder is loaded without them. The editor can also save a
    // project as ".json", which most such files are not.
    const auto last_resort = [](std::vector<std::string> extensions) {
        return LoaderOptions{.extensions = std::move(extensions), .last_resort = true, .yields = true};
    };
    for (const LoaderOptions& options : {LoaderOptions{.extensions = {"ldtk"}}, last_resort({"json"})}) {
        assets.add_loader<MapWorld>([limits](LoadContext& in) { return read_ldtk_project(in, limits); }, options);
        assets.add_part_loader<MapWorld, MapWorld>(
            [](const MapWorld& first) { return LdtkProject::of(first)->world_names; }, chosen_world, options);
    }
    ErasedAssets::add_loader(assets, level_loader(limits), last_resort({"ldtk", "json"}));
    assets.add_loader<TileMap>([](LoadContext& in) -> Result<TileMap> { return ldtk_project_refusal(in); },
                               last_resort({"ldtk"}));
    assets.add_loader<TileMap>(refuse_level_file, last_resort({"ldtkl"}));
}

}  // namespace kitloft::detail

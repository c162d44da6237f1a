#include "formats/ldtk/loaders.hpp"

#include <utility>

#include <kitloft/assets/assets.hpp>
#include <kitloft/assets/detail/erased.hpp>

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

Result<TileMap> refuse_whole_project(LoadContext& in) {
    return Error{"an LDtk project is not one map. Name a level, as in " + std::string{in.name()} +
                     "#Level_0, or load it as a MapWorld.",
                 ErrorCode::unsupported};
}

}  // namespace

void add_ldtk_loaders(Assets& assets, const FormatLimits& limits) {
    const LoaderOptions options{.extensions = {"ldtk"}};
    assets.add_loader<MapWorld>([limits](LoadContext& in) { return read_ldtk_project(in, limits); }, options);
    assets.add_part_loader<MapWorld, MapWorld>(
        [](const MapWorld& first) { return LdtkProject::of(first)->world_names; }, chosen_world, options);
    // A game's own loader of these files comes first.
    const LoaderOptions last_resort{.extensions = {"ldtk"}, .last_resort = true, .yields = true};
    ErasedAssets::add_loader(assets, level_loader(limits), last_resort);
    assets.add_loader<TileMap>(refuse_whole_project, last_resort);
}

}  // namespace kitloft::detail

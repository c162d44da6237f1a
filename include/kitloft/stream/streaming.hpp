#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <source_location>
#include <string>
#include <string_view>

#include <kitloft/core/log.hpp>
#include <kitloft/ecs/entity.hpp>
#include <kitloft/scene/level.hpp>

namespace kitloft {

class Assets;
class Schema;
class World;

/// Maps an object class to a function that adds components and children to the entity of each such object. It is given
/// a scratch world, in which a region is put together before it is spawned. So it may add only described components,
/// must keep no `Entity`, and must do the same every time.
using StreamSpawners = std::map<std::string, std::function<void(World&, Entity, const MapObject&)>, std::less<>>;

struct StreamOptions {
    /// A map's object whose class names a scene in this folder becomes an instance of it, by the rules of
    /// `spawn_level`. A prefab is loaded only while a region needs it. The default folder need not exist, and "" means
    /// none.
    std::string prefab_folder = "prefabs";
    StreamSpawners spawners{};
    Level level{};  ///< Each map's `Level` starts as this one.
    /// About how many entities a step may wake, on average; putting one to sleep counts for half. That is done in
    /// stages, so one step may spawn or despawn up to six times as many. A step does 16 times as much after an anchor
    /// has landed in a region that is not awake, until all within its radius are.
    std::size_t entities_per_step = 90;
    /// What sleeping regions remember moves to a temporary file once it takes more memory than this, oldest first.
    std::uint64_t remembered_budget_bytes = std::uint64_t{16} << 20U;
    std::string spill_folder{};  ///< For that file, in UTF-8. Empty means the system's temporary folder.
    Log log{};
};

/// Describes the components of this module, so that saved games hold what regions remember. Call it once, before
/// anything uses the schema, which must have Kitloft's own components.
void describe_streaming(Schema& schema);

/// Starts streaming a world into `world`: a Tiled `.world` file, an LDtk world ("game.ldtk" or "game.ldtk#Caves"), or a
/// `SceneWorld` (`.world.json`). It returns at once; `update_streaming` does the work. `assets` needs the loaders for
/// those files and for scenes, and must outlive `world`. `schema` is copied; without `describe_streaming`, it stops the
/// program. A world file that is missing or broken is a `RegionEvent`.
///
/// Call it again to change to another world: the first one's regions fall asleep, and are remembered. Loading a saved
/// game or a snapshot afterwards changes to the world that it was in, with the same options. Must be called outside
/// loops.
void stream_world(World& world, Assets& assets, const Schema& schema, std::string_view path, StreamOptions options = {},
                  std::source_location where = std::source_location::current());

/// Loads, wakes and puts to sleep the regions around each `StreamAnchor`. Call it once a step, outside loops, or add it
/// as a system. Does nothing before `stream_world`. It goes by counts and by the state of assets, never by the clock.
void update_streaming(World& world);

/// Blocks until every region that the anchors call for is awake or has failed, and every other is asleep. For tools and
/// tests; a game shows `stream_progress` instead. It calls `Assets::wait`, so call it on the thread that owns the
/// assets, and outside loops.
void wait_for_regions(World& world);

}  // namespace kitloft

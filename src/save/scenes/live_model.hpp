#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <source_location>
#include <tuple>
#include <unordered_map>
#include <vector>

#include <kitloft/scene/sprite_options.hpp>

#include "save/scenes/live_state.hpp"

namespace kitloft::detail {

/// Names the entities of a level's objects alike in any world: by the object's key and the part's.
using EntityKeys = std::unordered_map<Entity, std::uint64_t>;

struct ModelObject {
    MapObject object{};
    SpawnedObject record{};  ///< With its entity in the model, and no `given`.
    Handle<Scene> prefab{};
    std::shared_ptr<const ScenePlan> plan{};  ///< Null if it has no prefab.
    std::vector<Entity> parts{};              ///< In the model: one for each of the plan's, or else just the object's.
    /// What `spawn_level` gives it before its prefab does.
    std::tuple<std::optional<Transform>, std::optional<Sprite>, std::optional<AnimatedTile>, std::optional<Tiling>,
               std::optional<NinePatch>>
        look{};

    [[nodiscard]] std::uint64_t part_key(std::size_t part) const;
    /// What its prefab says of a part; without one, nothing.
    [[nodiscard]] const Part& planned(std::size_t part) const;
};

/// A level's objects, freshly spawned in a world of their own, to compare the game's with.
struct LevelModel {
    World world;
    std::vector<ModelObject> objects;
    EntityKeys keys;
    std::vector<int> missing_ids;    ///< Of objects that properties name and the map lacks. They count as unset.
    std::optional<Schema> built_in;  ///< For the objects that have no prefab.

    Result<void> build(const Level& level, const LiveObjects& live, std::source_location where);
    [[nodiscard]] const Schema& schema_of(const ModelObject& object) const {
        return object.plan ? object.plan->schema : *built_in;
    }
};

}  // namespace kitloft::detail

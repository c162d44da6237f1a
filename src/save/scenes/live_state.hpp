#pragma once

// What a level with `LiveObjects` remembers of its map, to tell later what an edit changed and what the game did.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/save/live_objects.hpp>

#include "save/scenes/instance.hpp"

namespace kitloft::detail {

/// Saved games store these hashes, so they must never change.
[[nodiscard]] std::uint64_t object_key(int id);
[[nodiscard]] std::uint64_t object_key(std::string_view iid);

struct SpawnedObject {
    /// The `kind` of one that an update has begun to spawn or despawn. It is left so only if an observer throws.
    static constexpr std::uint64_t unfinished = 0;

    std::uint64_t key = 0;
    Entity entity{};             ///< Not alive if the game has despawned it.
    std::uint64_t kind = 0;      ///< A hash of its prefab's path, or else of its class.
    std::uint64_t contents = 0;  ///< A hash of all that the map says of it.
    /// What the map gave it beyond its prefab, at the addresses that a scene would use. A relation has 1 if the map
    /// made it, and 0 if it displaced the prefab's; the entry for being disabled has 1 or 0.
    SharedFingerprint given{};
};

/// On the level's entity.
struct SpawnedObjects {
    static constexpr auto in_snapshots = InSnapshots::copy;

    Level level{};  ///< As it was when its objects were first spawned.
    /// In the map's order. After those, the despawned ones that have left the map, in case that is undone.
    std::vector<SpawnedObject> objects{};
    std::vector<std::string> hidden{};  ///< What it has added to `Level::hidden_classes`.
    /// Of the map, prefabs and classes that it was last updated for. It is not saved: versions are those of one run.
    std::uint64_t stamp = 0;

    static void on_cloned(SpawnedObjects& copy, const Twins& twins);
};

/// Appends an object's entity and, if it is an instance, its parts. Some may be despawned.
void append_with_parts(const World& world, Entity object, std::vector<Entity>& entities);
/// Appends all that is spawned for the `LiveObjects` of these entities, and of those in turn.
void append_live_objects(const World& world, std::vector<Entity>& entities);

void describe_live_objects(Schema& schema);

/// Updates the levels whose map, prefabs or classes have changed. Their instances must be up to date.
void update_live_objects(World& world);
/// Leaves a level as if it had never had `LiveObjects`.
void despawn_live_objects(World& world, Entity level);

}  // namespace kitloft::detail

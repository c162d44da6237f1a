#pragma once

// All that streaming must not forget is in these components, so snapshots and saved games hold it like any other.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

#include <kitloft/core/detail/fnv.hpp>
#include <kitloft/ecs/world.hpp>
#include <kitloft/stream/components.hpp>

#include "stream/bounds.hpp"
#include "stream/memory/record_store.hpp"

namespace kitloft::detail {

/// Names an entity through sleep, when it has no id. Saved games hold keys, so they must never change.
using EntityKey = std::uint64_t;

/// The hash of a region's name, from which the keys of its file's entities start.
[[nodiscard]] std::uint64_t region_id(std::string_view name);
[[nodiscard]] inline EntityKey key_in_region(std::uint64_t region, std::string_view id) noexcept {
    return fnv1a_64(id, region);
}
/// The key of "whole/part".
[[nodiscard]] inline EntityKey key_of_part(EntityKey whole, std::string_view part) noexcept {
    return fnv1a_64(part, fnv1a_64("/", whole));
}

/// On every entity that a region has spawned.
struct StreamOrigin {
    static constexpr auto in_snapshots = InSnapshots::copy;

    /// The bits of its id. A copy has another, and so is a new entity. As an `Entity`, it would be remapped to the
    /// copy.
    std::uint64_t self = 0;
    EntityKey key = 0;
    std::vector<std::uint64_t> baseline{};  ///< See `baseline.hpp`. Empty unless it is as yet an entity of a file.
    std::optional<glm::vec3> overhang{};    ///< Its place, if the file puts it outside the region. It belongs there.
    std::vector<std::string> unknown{};     ///< Remembered components that the schema lacks, as a record has them.
    bool comes_back = false;  ///< Its file makes it `Transient`, so each waking spawns another with its key.
};

/// Null unless the entity has its own.
[[nodiscard]] const StreamOrigin* origin_of(const World& world, Entity entity) noexcept;
/// One that the game spawned gets a key from its first id.
[[nodiscard]] EntityKey key_of(const World& world, Entity entity) noexcept;

/// On a disabled entity that has no parent, and under which all are asleep: a region's holder, the parent of its
/// arrivals, or a placeholder. A placeholder keeps it until its region is awake.
struct Sleeper {
    Entity region{};                      ///< The holder.
    std::optional<glm::vec3> position{};  ///< Of the entity that a placeholder stands for.
};

/// An entity with no components of its own, which keeps the id of one that is asleep.
struct Placeholder {
    EntityKey key = 0;
    Entity entity{};  ///< If it is dead or null, the record's entity is left out.
};

/// The resource that says which world the entities are of.
struct StreamedWorld {
    static constexpr auto in_snapshots = InSnapshots::copy;
    std::string path{};
};

enum class RegionPhase {
    asleep,
    spawning,  ///< The holder's children are half made. `records` still has everything.
    awake,
    recording,  ///< The holder's children are whole, and not yet in `records`.
    clearing,   ///< The holder's children are in `records`, and only have to go.
};

/// On a region's holder: a disabled entity that is the parent of the region's entities while they come and go.
struct RegionMemory {
    static constexpr auto in_snapshots = InSnapshots::copy;

    std::string name{};
    RegionPhase phase = RegionPhase::asleep;
    std::vector<RegionRecord> records{};  ///< What it remembers while asleep: its own entities, and then arrivals.
    std::vector<Placeholder> placeholders{};
    Entity arrivals{};  ///< The parent of those that walked in while it was not awake, until they are recorded.

    glm::vec3 position{0};  ///< Its place when it last woke or took arrivals.
    RegionBounds bounds{};
    int depth = 0;

    // These are set while it is awake or recording its own entities.
    std::vector<EntityKey> file_keys{};  ///< Sorted. Of the entities that its file has, or had and are gone.
    std::uint64_t contents = 0;          ///< The hash of what its files gave it.
    std::vector<Entity> levels{};
};

struct StreamedAccess {
    /// The entity with the `RegionMemory` of its region. Null until `update_streaming` has placed it.
    [[nodiscard]] static Entity& holder(Streamed& streamed) noexcept { return streamed.holder_; }
    [[nodiscard]] static Entity holder(const Streamed& streamed) noexcept { return streamed.holder_; }
};

/// The entity's furthest ancestor, or itself.
[[nodiscard]] Entity root_of(const World& world, Entity entity) noexcept;
/// Appends the descendants of `root`, parents first, and without those under one for which `enter` returns false.
template <class Enter>
void append_descendants(const World& world, Entity root, std::vector<Entity>& into, const Enter& enter) {
    for (Entity entity = world.first_child(root); entity;) {
        Entity next;
        if (enter(entity)) {
            into.push_back(entity);
            next = world.first_child(entity);
        }
        for (; !next && entity != root; entity = world.parent(entity)) next = world.next_sibling(entity);
        entity = next;
    }
}
[[nodiscard]] std::vector<Entity> descendants_of(const World& world, Entity root);

/// Where an entity is in the world, by its 2D or its 3D transform. Linear in its depth.
[[nodiscard]] std::optional<glm::vec3> position_of(const World& world, Entity entity, bool is_3d) noexcept;

}  // namespace kitloft::detail

#pragma once

#include <optional>
#include <string_view>

#include <glm/vec3.hpp>

#include <kitloft/ecs/entity.hpp>
#include <kitloft/ecs/traits.hpp>

namespace kitloft {

class World;

namespace detail {
struct StreamedAccess;
}

/// Keeps the regions around an entity awake: the player, a camera, or the far end of a teleport. The entity needs a
/// `Transform`, or in a 3D world a `Transform3d`. It never sleeps, nor does the tree that it is in, even if it is
/// disabled. A disabled anchor keeps no region awake. While there is no anchor at all, the regions stay as they are.
struct StreamAnchor {
    float radius = 512;  ///< Every region within this distance is loaded, in world units.
    /// While it moves, so are those within `radius` of a point this many radii ahead.
    float look_ahead = 0.5F;
    /// A region sleeps once it is this many radii further away than the furthest that can be loaded.
    float margin = 0.25F;
    int depth = 0;  ///< It loads only the LDtk levels of this world depth.
};

/// Makes an entity that has no parent belong to the region that it is in, so that it sleeps and wakes with that, and so
/// do its descendants. Every entity from a region's file has one. Add it, with a transform, to those that the game
/// spawns, and remove it to make an entity the game's own. `region_of` names its region. A scene holds only that the
/// entity has one.
class Streamed {
    friend detail::StreamedAccess;
    Entity holder_{};
};

/// A streamed entity or descendant that is not remembered: it is despawned when its region sleeps, or when it strays
/// into one that is not awake. If a region's file gives it this, it is back as in the file whenever the region wakes,
/// even if the game has taken this away from the last one.
struct Transient {};

/// Keeps a streamed entity's id valid while it sleeps. Add it to one that you refer to from outside the world, or
/// put it in a prefab. It does nothing for a `Transient` one.
/// `update_streaming` adds it to each that a described field or a relation refers to from outside the entity's region.
struct KeepsId {
    static constexpr auto storage = Storage::sparse;
};

/// Whether the entity is alive, and its region is not awake. It is then disabled, and may have lost its components; it
/// gets them back when the region wakes. If it has a `KeepsId` and you despawn it meanwhile, it stays gone.
[[nodiscard]] bool is_asleep(const World& world, Entity entity) noexcept;

/// Returns where an entity is in the world, or was when it fell asleep. In 2D, z is 0. Returns nothing if it is dead or
/// has no transform.
[[nodiscard]] std::optional<glm::vec3> last_position(const World& world, Entity entity) noexcept;

/// Returns the entity that a region's file has under this id, wherever it is now. The id is a Tiled object's, as in
/// "12", an LDtk entity's iid, or an id in a scene; "12/lamp" reaches into a prefab. Returns `Entity{}` if it is
/// despawned, or asleep without `KeepsId`. Linear in the number of streamed entities.
[[nodiscard]] Entity find_streamed(const World& world, std::string_view region, std::string_view id);
/// Returns a part of the prefab that `root` was streamed in as, by its id in the prefab. Use it in place of
/// `find_in_scene`. Linear in the number of descendants, among which the part must still be.
[[nodiscard]] Entity find_streamed(const World& world, Entity root, std::string_view id);

}  // namespace kitloft

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <kitloft/ecs/traits.hpp>

#include "save/scenes/plan.hpp"

namespace kitloft::detail {

/// Null until a copy has been filled.
struct SharedStamp {
    std::shared_ptr<const Stamp> stamp{};
};

/// One that the root has in place of the scene's own. Saved games hold its name.
struct GivenComponent {
    TypeId type{};
};

/// On the root of each copy of a scene.
struct SceneCopy {
    static constexpr auto in_snapshots = InSnapshots::copy;

    Handle<Scene> scene{};
    SharedStamp made_from{};
    std::vector<Entity> descendants{};        ///< One for each of the stamp's parts after the first. Some may be gone.
    std::vector<std::uint64_t> overridden{};  ///< The places of the leaves that no change to the file reaches.
    std::vector<GivenComponent> given{};
    bool from_map = false;  ///< Its root's `Transform` and `Sprite` began as those of a map's object.

    [[nodiscard]] bool overrides(std::uint64_t place) const noexcept;
    [[nodiscard]] bool was_given(std::size_t part, const Description& description) const noexcept;
    /// Brings the places of a copy that an earlier release of the game saved to the names of this one.
    void rename(std::span<const Renaming> renamings);
    /// For each of the plan's parts, the entity that was made for it, or `Entity{}`. The plan may be a later one.
    [[nodiscard]] std::vector<Entity> entities(Entity root, const ScenePlan& plan) const;
};

void describe_scene_copy(Schema& schema);

/// Makes one copy of a ready scene, in three steps, so that it can be changed before any observer sees it.
class Copier {
public:
    /// Spawns the descendants, which have no components yet. `copy` needs only its scene and what it overrides.
    Copier(World& world, Entity root, SceneCopy copy);

    [[nodiscard]] const ScenePlan& plan() const noexcept { return *plan_; }
    /// The value that a part's component will have, which the scene need not give it. Good until `finish`.
    [[nodiscard]] ValueRef value(std::uint32_t part, const Description& description);
    /// Keeps later changes to the file from the leaves of that value which are in `field`, or that it is in.
    void keep(std::uint32_t part, const Description& description, ValueView field);
    /// Adds the components.
    void finish() &&;

private:
    struct Change {
        std::uint32_t part;
        const Description* description;
        OwnedValue value;
    };

    [[nodiscard]] Change* find_change(std::uint32_t part, const Description& description) noexcept;

    World* world_;
    SceneCopy copy_;
    std::shared_ptr<const ScenePlan> plan_;
    std::vector<Entity> entities_;
    std::vector<Change> changes_;
};

}  // namespace kitloft::detail

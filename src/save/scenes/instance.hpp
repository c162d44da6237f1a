#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <kitloft/ecs/world.hpp>

#include "save/scenes/plan.hpp"

namespace kitloft::detail {

/// Null until the instance has been filled.
struct SharedFingerprint {
    std::shared_ptr<const Fingerprint> fingerprint{};
};

/// A component that was passed to `spawn_scene` in place of the scene's own. Saved games hold its name.
struct GivenComponent {
    TypeId type{};
};

/// An entity that was written to an instance's own file under a key that the instance does not have for it.
struct WrittenPart {
    std::string key{};  ///< Empty for a part that was outside what was written.
    Entity entity{};
};

/// On the root of each instance of a scene. Saved games call it "kitloft.SceneCopy".
struct SceneInstance {
    static constexpr auto in_snapshots = InSnapshots::copy;

    Handle<Scene> scene{};
    SharedFingerprint made_from{};
    std::vector<Entity> descendants{};        ///< One for each part after the first. Some may be despawned.
    std::vector<std::uint64_t> overridden{};  ///< The addresses of the leaves that hot reload leaves alone.
    std::vector<GivenComponent> given{};
    bool from_map = false;      ///< Its root's `Transform` and `Sprite` began as those of a map's object.
    bool without_tile = false;  ///< That object gave it no `Sprite`.
    /// Notes for the next reload. They are no part of the game's state, so writing a const world may set them.
    mutable std::vector<WrittenPart> written{};

    /// Makes a clone an instance of its own. A part that was outside the cloned tree counts as despawned.
    static void on_cloned(SceneInstance& copy, const Twins& twins);

    [[nodiscard]] bool overrides(std::uint64_t address) const noexcept;
    [[nodiscard]] bool was_given(std::size_t part, const Description& description) const noexcept;
    /// Converts the addresses that an earlier release of the game saved, under former names, to the current names.
    /// `keys` are those of parts, or `pair_key`s.
    void rename(std::span<const std::uint64_t> keys, std::span<const Renaming> renamings);
    /// For each of the plan's parts, the entity that was made for it, or `Entity{}`. The plan may be a later one.
    [[nodiscard]] std::vector<Entity> entities(Entity root, const ScenePlan& plan) const;
};

void describe_scene_instance(Schema& schema);

/// Instantiates a ready scene in three steps, so that values can be changed before any observer sees them.
class Instantiator {
public:
    /// Spawns the descendants, which have no components yet. `instance` needs only its scene and what it overrides.
    Instantiator(World& world, Entity root, SceneInstance instance);

    [[nodiscard]] const ScenePlan& plan() const noexcept { return *plan_; }
    /// The value that a part's component will have, which the scene need not give it. Valid until `finish`.
    [[nodiscard]] ValueRef value(std::uint32_t part, const Description& description);
    /// Marks as overridden the leaves of that value which are inside `field`, or which contain it.
    void pin(std::uint32_t part, const Description& description, ValueView field);
    /// The entity of a part, or `Entity{}` if it is removed.
    [[nodiscard]] Entity entity(std::uint32_t part) const noexcept { return entities_[part]; }
    /// Overrides whether a part is enabled.
    void set_enabled(std::uint32_t part, bool enabled);
    /// Disables the parts that start so, adds the components, and then the relations.
    void finish() &&;

private:
    struct Change {
        std::uint32_t part;
        const Description* description;
        OwnedValue value;
    };

    [[nodiscard]] Change* find_change(std::uint32_t part, const Description& description) noexcept;

    World* world_;
    SceneInstance instance_;
    std::shared_ptr<const ScenePlan> plan_;
    std::vector<Entity> entities_;
    std::vector<Change> changes_;
    std::map<std::uint32_t, bool> enabled_;  ///< By part, where it is overridden.
};

}  // namespace kitloft::detail

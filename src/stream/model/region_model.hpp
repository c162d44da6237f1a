#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "ecs/loose_component.hpp"
#include "stream/memory/baseline.hpp"
#include "stream/region_memory.hpp"

namespace kitloft::detail {

struct ModelComponent {
    const TrackedType* type = nullptr;
    LooseComponent loose;

    [[nodiscard]] ValueRef value() const noexcept {
        return ValueAccess::refer(*SchemaAccess::type(*type->description).value, loose.value());
    }
};

struct ModelRelation {
    const Description* description = nullptr;
    EntityKey target = 0;
    OwnedValue value{};
};

struct ModelEntity {
    CellArena* arena = nullptr;  ///< Its model's.
    EntityKey key = 0;
    EntityKey parent = 0;  ///< 0 for none.
    bool enabled = true;
    bool transient = false;  ///< Its file gives it or an ancestor a `Transient`.
    bool keeps_id = false;   ///< Its file gives it a `KeepsId`, which is not among `components`.
    bool gone = false;
    std::vector<ModelComponent> components{};  ///< In the order in which to add them.
    std::vector<ModelRelation> relations{};
    std::vector<std::uint64_t> baseline{};
    std::optional<glm::vec3> overhang{};
    std::optional<glm::vec3> orphan_position{};  ///< Where to put it if the file no longer has its parent.
    std::vector<std::string> unknown{};

    /// An empty view if it has none.
    [[nodiscard]] ValueRef find(TypeId type) const noexcept;
    template <class T>
    [[nodiscard]] T* find() const noexcept {
        return find(type_id<T>()).template as<T>();
    }
    /// Adds a value-initialised one, in place of any that it has.
    ModelComponent& add(const TrackedType& type);
    void remove(TypeId type);
    /// Adds the tracked components that it lacks and its others require.
    void add_required();

    /// These two go by its 2D or its 3D transform, which is local. It need not have one.
    [[nodiscard]] std::optional<glm::vec3> position(bool is_3d) const noexcept;
    void set_position(glm::vec3 position, bool is_3d) const noexcept;
};

/// A region's entities, put together outside the world: first as its files have them, and then as it remembers them.
/// So no observer sees what was taken or has moved, and a mistake in a file leaves nothing behind.
/// An `Entity` in one of its values is not an id, but comes from `refer`.
class RegionModel {
public:
    /// What a reference leads to: an entity of the model, or else one that is in the world already.
    struct Target {
        EntityKey key = 0;
        Entity outsider{};
    };

    void reserve(std::size_t count);
    /// Takes the place of any that has the key. The reference is valid until the next call.
    ModelEntity& add(EntityKey key);
    [[nodiscard]] ModelEntity* find(EntityKey key) noexcept;
    [[nodiscard]] std::optional<std::size_t> index_of(EntityKey key) const noexcept;
    [[nodiscard]] Entity refer(Target target);
    [[nodiscard]] Target target_of(Entity reference) const noexcept;

    /// Ends an entity of the files, whose parent has been ended: makes it `Streamed`, and takes its baseline.
    void finish(ModelEntity& entity, const TrackedTypes& types, const RegionBounds& bounds, bool is_3d);

    CellArena arena;  ///< Before `entities`, so that it outlives them.
    std::vector<ModelEntity> entities;
    std::vector<EntityKey> file_keys;  ///< As in `RegionMemory`, once `RegionSpawner` has sorted them.
    std::uint64_t contents = 0;

private:
    std::unordered_map<EntityKey, std::size_t> by_key_;
    std::vector<Target> targets_;
    BaselineWriter baseline_;
};

}  // namespace kitloft::detail

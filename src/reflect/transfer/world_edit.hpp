#pragma once

#include <functional>
#include <span>
#include <vector>

#include <kitloft/ecs/world.hpp>

#include "ecs/loose_component.hpp"
#include "reflect/schema_state.hpp"
#include "reflect/transfer/flat_fields.hpp"

namespace kitloft::detail {

/// The changes that a copy or a delta makes, read and checked but not yet made. Every `Entity` in it, inside values
/// too, is as the input names it, and has yet to be mapped to one of the world.
struct WorldEdit {
    struct NewComponent {
        const Description* description = nullptr;
        LooseComponent loose;
        /// What it requires that the input says nothing about. Each is value-initialised if the entity lacks it.
        std::span<const CellMaker> defaults{};

        [[nodiscard]] ValueRef value() const noexcept {
            return ValueAccess::refer(*SchemaAccess::type(*description).value, loose.value());
        }
    };
    struct Addition {
        Entity entity{};
        std::vector<NewComponent> components{};

        /// Puts them in the order in which to add them. Call it once all are there.
        void sort();
    };
    /// A component of `entity` or, with a `target`, a relation from it.
    struct Place {
        const Description* description = nullptr;
        Entity entity{};
        Entity target{};
    };
    /// Copies some fields of `value` over those of a component or relation, if that still exists.
    struct Patch {
        Place place{};
        OwnedValue value{};
        std::vector<const FlatField*> fields{};
    };
    /// Becomes the last of its type. With no value, it is one that exists already.
    struct LastRelation {
        Place place{};
        OwnedValue value{};
    };
    struct Link {
        Entity child{};
        Entity parent{};
    };
    struct Child {
        Entity entity{};
        bool moves = true;  ///< Otherwise it is in its place, and only tells the others theirs.
    };
    struct Family {
        Entity parent{};
        std::vector<Child> children{};
    };

    // In the order in which they are made. Those that outlive a despawn are first cut loose from it.
    std::vector<Link> detached;
    std::vector<Place> unrelated;
    std::vector<Entity> despawned;
    std::vector<Place> removed;
    std::vector<Entity> disabled;
    std::vector<Entity> enabled;
    std::vector<Patch> patches;
    std::vector<Addition> additions;
    std::vector<Patch> patches_after_observers;
    std::vector<Family> families;
    std::vector<LastRelation> relations;
};

/// The memory that `NewComponent::defaults` may take.
[[nodiscard]] inline std::size_t default_bytes(std::span<const CellMaker> defaults) noexcept {
    std::size_t bytes = 0;
    for (const CellMaker& maker : defaults) bytes += maker.type->size;
    return bytes;
}

/// Makes the changes, outside loops. The new entities must have been spawned, with no components. `local` maps an
/// entity of the input to one of the world, or to `Entity{}`.
///
/// It cannot fail: a change is left out if an entity or value that it needs has gone, as an observer may bring about.
void apply_edit(World& world, WorldEdit& edit, const std::function<Entity(Entity)>& local);

}  // namespace kitloft::detail

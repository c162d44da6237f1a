#pragma once

// The only way in which other modules read or fill a world's storage in bulk, without knowing component types.
// It shows values and ids, and nothing of how tables, slots or snapshots are laid out.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <source_location>
#include <span>
#include <string_view>
#include <vector>

#include <kitloft/core/result.hpp>
#include <kitloft/core/type_id.hpp>
#include <kitloft/ecs/detail/cell_maker.hpp>
#include <kitloft/ecs/entity.hpp>

namespace kitloft::detail {

struct SavedWorld;

// Reading. What these calls give is valid until the world next changes.

/// Consecutive values of one type.
class ValueArray {
public:
    ValueArray(const ComponentType& type, const void* cells, std::size_t size) noexcept
        : type_(&type), cells_(static_cast<const std::byte*>(cells)), size_(size) {}

    [[nodiscard]] TypeId type() const noexcept { return TypeId{*type_->info}; }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// Returns the address of the value in that row.
    [[nodiscard]] const void* at(std::size_t row) const noexcept {
        const void* value = cells_ + row * type_->size;
        if (type_->boxed) std::memcpy(static_cast<void*>(&value), value, sizeof value);
        return value;
    }

private:
    const ComponentType* type_;
    const std::byte* cells_;
    std::size_t size_;
};

/// Some entities, each given by its slot (`Entity::index`), and one array of their values for each component.
using RowsVisitor = std::function<void(std::span<const std::uint32_t> slots, std::span<const ValueArray> columns)>;

/// Stops the program, naming `call`, if a loop, an observer or an event reader is running.
void expect_no_loop(World& world, std::string_view call) noexcept;
/// The same for a call that only reads. It lets read-only loops be, since other threads may be running them.
void expect_no_loop(const World& world, std::string_view call) noexcept;

/// The number of slots, which are numbered from 1. Each has a living entity, is free, or is retired.
[[nodiscard]] std::uint32_t slot_count(const World& world) noexcept;
/// Returns the slot's living entity or, if it has none, the id that it will issue next.
[[nodiscard]] Entity id_in_slot(const World& world, std::uint32_t slot) noexcept;

// The next five must be called outside loops.

/// The component types that some entity has, in the order in which the world met them.
[[nodiscard]] std::vector<const ComponentType*> component_types_in_use(const World& world);
/// Visits every archetype in visiting order, empty ones too. Each living entity is in exactly one.
void for_each_archetype(const World& world, const RowsVisitor& visit);
/// Visits every sparse set that is not empty. Each has one column.
void for_each_sparse_set(const World& world, const RowsVisitor& visit);
/// Visits the ids of the free slots, in the order in which `World::spawn` will issue them.
void for_each_free_id(const World& world, const std::function<void(Entity)>& visit);
/// Visits the slots whose generations are used up, as ids of generation 0.
void for_each_retired_id(const World& world, const std::function<void(Entity)>& visit);

/// Visits every entity that has a component, with that one column. Inside a loop it sees the deferred changes.
void for_each_with(const World& world, TypeId component, const RowsVisitor& visit);

/// The types of which there is a relation, sorted by name.
[[nodiscard]] std::vector<const ComponentType*> relation_types_in_use(const World& world);
/// Visits one type's relations in order of relating, those of disabled entities too. `visit` must not change the world.
void for_each_relation(const World& world, TypeId type,
                       const std::function<void(Entity from, Entity to, const void* value)>& visit);

/// One snapshot, for the length of a visit by `for_each_snapshot`.
class SnapshotView {
public:
    explicit SnapshotView(SavedWorld& saved) noexcept : saved_(&saved) {}

    [[nodiscard]] std::source_location taken_at() const noexcept;
    [[nodiscard]] std::vector<ValueArray> components() const;
    [[nodiscard]] std::vector<ValueArray> resources() const;
    [[nodiscard]] std::vector<ValueArray> relations() const;
    /// A place to keep what a search of the snapshot found. It is emptied when the snapshot is taken again.
    [[nodiscard]] std::shared_ptr<const void>& search_cache() const noexcept;

private:
    SavedWorld* saved_;
};

/// Visits the snapshots of a world that still exist, oldest first. It holds a lock, so `visit` must not take or destroy
/// one of them; other threads that do so wait.
void for_each_snapshot(const World& world, const std::function<void(const SnapshotView&)>& visit);

// Writing.

/// Collects entities, components, relations and parents outside any world, and then replaces a world's entities with
/// them. Until `move_into`, giving up changes nothing. A call that returns false has refused bad data and changed
/// nothing.
class WorldBuilder {
public:
    /// Identifies one of the builder's columns.
    enum class ColumnId : std::size_t {};
    enum class RelationId : std::size_t {};

    /// Each of the slots must then be given to `add_entity` or `add_free_id`.
    explicit WorldBuilder(std::uint32_t slots);
    ~WorldBuilder();

    /// The number of slots that have yet to be given.
    [[nodiscard]] std::size_t missing_slots() const noexcept;
    [[nodiscard]] bool has_entity(Entity id) const noexcept;

    /// Starts the next archetype in visiting order. If an earlier one has the same components, the two become one.
    void begin_archetype(std::size_t rows);
    /// Appends an entity to the current archetype. False if its slot is out of range or taken, or its generation is 0.
    [[nodiscard]] bool add_entity(Entity id) noexcept;
    /// Appends to the ids that will be issued next; generation 0 retires the slot. False if that is out of range or
    /// taken.
    [[nodiscard]] bool add_free_id(Entity id) noexcept;
    /// Appends a child. Both must have been added. False if the child has a parent, or the link would make a cycle.
    [[nodiscard]] bool add_child(Entity parent, Entity child) noexcept;

    /// Adds a component that each row of the current archetype has. Call `add_value` once for each, in order.
    /// An archetype may have a type only once.
    ColumnId add_archetype_column(const CellMaker& maker, std::size_t rows);
    /// Adds a component for up to `rows` entities of any archetypes. It replaces a value that an entity has already.
    ColumnId add_scattered_column(const CellMaker& maker, std::size_t rows);
    /// Appends a value-initialised value for the entity in slot `owner`, and returns its address.
    [[nodiscard]] void* add_value(ColumnId column, std::uint32_t owner);

    /// Adds a type for up to `count` relations. A type may be added only once.
    RelationId add_relation_type(const CellMaker& maker, std::size_t count);
    /// Appends a value-initialised relation, and returns its address. Null unless both entities have been added, or if
    /// they have one already, the source would have a target too many, or there are `count` already.
    [[nodiscard]] void* add_relation(RelationId type, Entity from, Entity to);

    /// Gives a value-initialised component to each entity of the current archetype, which is complete and lacks it.
    void add_defaults_to_archetype(const CellMaker& maker);
    /// Gives one to each entity of a scattered column that ends up without it.
    void add_defaults_beside(ColumnId column, const CellMaker& maker);

    /// Destroys the world's entities and unread events, and moves the new ones in. Runs no observers, leaves resources
    /// alone, and marks everything as changed. Call it once, outside loops, when no slot is missing.
    void move_into(World& world);
    /// After `move_into`: runs the `on_added` hook of each component that was given by default.
    void run_added_hooks(World& world) const;

private:
    struct Contents;
    std::unique_ptr<Contents> contents_;
};

/// The entities of a subtree, parents first, and the copy of each.
using ClonedVisitor = std::function<void(std::span<const Entity> originals, std::span<const Entity> twins)>;
/// `World::clone`. Unless it is empty, `before_observers` runs inside a loop, once all is in place.
Result<Entity> clone_tree(World& world, Entity root, const ClonedVisitor& before_observers);

/// Moves a relation, if there is one, to the end of its type's order. Runs no observers. Call it outside loops.
void make_last_relation(World& world, Entity from, Entity to, TypeId type) noexcept;

/// Runs the observers of `World::on_restore`.
void run_restore_observers(World& world);

}  // namespace kitloft::detail

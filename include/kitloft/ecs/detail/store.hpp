#pragma once

// The part of a world's data that inline code reads, and the calls that it makes off the fast path.
// docs/internals/loop-changes.md describes how changes inside loops are deferred.

#include <cstddef>
#include <cstdint>

#include <kitloft/ecs/detail/array.hpp>
#include <kitloft/ecs/detail/component_type.hpp>
#include <kitloft/ecs/detail/paged_array.hpp>
#include <kitloft/ecs/entity.hpp>

namespace kitloft::detail {

/// A logical clock that orders writes and change filters' loops. At one a nanosecond it would last five centuries.
using Tick = std::uint64_t;

/// Reads a number that other threads may be updating atomically. `<atomic>` is slow to compile, and would make the
/// accesses of a single thread atomic too.
template <class Word>
KITLOFT_ALWAYS_INLINE Word load_relaxed(const Word& word) noexcept {
#if defined(__GNUC__) || defined(__clang__)
    return __atomic_load_n(&word, __ATOMIC_RELAXED);
#else
    return static_cast<const volatile Word&>(word);
#endif
}

template <class Word>
KITLOFT_ALWAYS_INLINE void store_relaxed(Word& word, Word value) noexcept {
#if defined(__GNUC__) || defined(__clang__)
    __atomic_store_n(&word, value, __ATOMIC_RELAXED);
#else
    static_cast<volatile Word&>(word) = value;
#endif
}

/// A type of its own, so that the compiler knows that no write to a component changes it.
enum class EditCount : std::uint64_t {};

/// An entry in the write log, which docs/internals/frame.md describes. 0 is none. An odd one is the `Store::epoch` in
/// which a reference was handed out, which may be written through until that epoch ends.
using WriteStamp = std::uint16_t;

// Two table numbers are reserved. No component has a column in either, so `find` leaves its fast path with no extra
// test.
inline constexpr std::uint32_t dead_table = 0;
inline constexpr std::uint32_t pending_table = 1;  ///< Marks an entity that has a deferred change.
inline constexpr std::uint32_t no_row = 0xffffffffU;
/// Set on an entity's row in a sparse set that the running loop has removed in place. `no_row` has it too.
inline constexpr std::uint32_t removed_row_bit = 0x80000000U;

struct Record {
    std::uint32_t generation;
    std::uint32_t table;
    std::uint32_t row;  ///< If dead, the next free slot; if pending, the index in the list of pending entities.
};

struct Component;
struct Relation;
struct Store;

struct Column {
    std::byte* data;
    std::size_t size;  ///< Of a cell.
    Component* component;
};

/// An archetype: the entities that have one set of table components. A sparse set keeps its values in one too.
struct Table {
    std::uint32_t* indices = nullptr;  ///< Each row's entity.
    std::uint32_t size = 0;
    std::uint32_t capacity = 0;     ///< The size at which an insertion must first call `grow_table`.
    std::uint32_t id = dead_table;  ///< Only tables that loops visit, or are about to, have a number.
    std::uint32_t rank = no_row;    ///< Its place in the visiting order, which it keeps while empty.
    bool remove_observed = false;
    bool simple = true;           ///< Every column is small and trivially copyable, and not `guarded`.
    bool active = false;          ///< It is in the lists that loops walk.
    bool guarded = false;         ///< Its columns lie in the pages of `World::check_references`.
    bool disturbed = false;       ///< Rows have left it since its columns last moved. Kept unless `simple`.
    bool dormant = false;         ///< Its entities are disabled, or below one that is.
    WriteStamp write_stamp = 0;   ///< Stands for a stamp on each of its entities.
    std::uint32_t allocated = 0;  ///< The rows that its memory holds.
    Tick arrived = 0;             ///< When a row was last inserted. For a sparse set, when a change was last stamped.
    Array<Column> columns;
    Array<Component*> components;  ///< With the tags, which have no column; in order of registration.

    // What has happened inside the running loop.
    EditCount edits{};
    std::uint32_t spawned_rows = 0;  ///< Rows at the end that were spawned in it, and which it does not visit.
    std::uint32_t pending_end = 0;   ///< No row from here on is pending.
    Array<std::uint64_t> pending_rows;
    Table* overflow = nullptr;  ///< Takes spawns while this one is full and may not move.

    const Table* overflow_of = nullptr;
    Store* store = nullptr;
};

/// From the table of one rank to the one that differs in just one component.
struct Edge {
    std::uint32_t from_rank;
    Table* to;
};

/// One type's storage in one world.
struct Component {
    const TypeInfo* info = nullptr;
    Array<void*> columns;          ///< By table; null where the table lacks it.
    bool watched = false;          ///< A change filter names it, so writes are stamped with the tick.
    bool notifies_on_add = false;  ///< Adding one takes a call to `notify_added`.
    bool remove_observed = false;  ///< Removing one is a deferred change, for observers or for checking references.
    bool replace_observed = false;
    std::uint32_t id = 0;

    PagedArray<std::uint32_t, no_row> set_rows;  ///< If sparse: by entity, its row in `set`.
    void* set_column = nullptr;
    Table set;

    ComponentType type;
    Array<Table*> tables;              ///< The active ones that have it, in visiting order.
    Array<Edge> edges;                 ///< A cache, by rank modulo its size, which is a power of two.
    Array<Tick> column_ticks;          ///< By table, if watched.
    PagedArray<Tick, 0> entity_ticks;  ///< By entity, if watched and `per_entity`.
    void* resource = nullptr;          ///< The cell of the world's resource of this type.
    Relation* relation = nullptr;      ///< Null until the type is first used as a relation.

    /// For an entity that is not pending, the result is:
    /// - below the set's size, if it is in the set and was when the outermost loop began;
    /// - from there up to `removed_row_bit`, if that loop has added it in place;
    /// - its row with that bit, if the loop has removed it in place, or else `no_row`.
    [[nodiscard]] KITLOFT_ALWAYS_INLINE std::uint32_t set_row(std::uint32_t index) const noexcept {
        return set_rows.get(index);
    }
};

inline constexpr std::size_t max_spawned_components = 64;

/// Where `spawn` puts one list of types.
struct SpawnPlan {
    const TypeInfo* key = nullptr;
    Table* table = nullptr;
    Array<Component*> components;
};

/// While no entity is pending, a loop's first change to each entity in one sparse set is made in the set itself.
struct InPlaceEdits {
    Component* set = nullptr;
    Array<std::uint32_t> entities;  ///< In order of change.
    std::uint32_t added = 0;        ///< Their rows follow the set's own.
    /// Running loops for which it matters where runs of rows are cut. While there are any, no edit is made in place.
    std::uint32_t blocking_loops = 0;
};

struct Store {
    static constexpr std::size_t component_cache_size = 1024;
    static constexpr std::size_t plan_cache_size = 256;

    Array<Record> records;
    std::uint32_t first_free = 0;
    std::uint32_t depth = 0;  ///< Not 0 while loops run. Each adds 1, or atomically `read_only_depth`.
    std::size_t living = 0;
    Tick tick = 1;
    World* world = nullptr;
    std::uint32_t sharers = 0;  ///< Of parallel loops and batches of systems. Read it through `is_shared`.
    bool has_deferred = false;  ///< The end of the outermost loop has work to do.

    InPlaceEdits in_place;
    Component* dormant = nullptr;  ///< The tag of disabled entities and their descendants, once there has been one.

    static constexpr std::size_t slots_per_block = 32;
    WriteStamp epoch = 1;              ///< Changes only when every reference stops being valid.
    Array<WriteStamp> writes;          ///< By entity. It covers all that have a logged component, in whole blocks.
    Array<std::uint8_t> write_blocks;  ///< Not 0 where a block of `writes` has a stamp.

    // Indexed by a hash that is known when compiling. No entry is null: unused ones match no type.
    Component* component_cache[component_cache_size];
    SpawnPlan* plan_cache[plan_cache_size];
};

/// Whether several threads may be reading, so that structural changes are forbidden.
KITLOFT_ALWAYS_INLINE bool is_shared(const Store& store) noexcept {
    return load_relaxed(store.sharers) != 0;
}

KITLOFT_ALWAYS_INLINE void end_epoch(Store& store) noexcept {
    store.epoch = static_cast<WriteStamp>(store.epoch + 2);
}

/// Logs that a reference to one of the entity's logged components is being handed out.
KITLOFT_ALWAYS_INLINE void log_reference(Store& store, std::uint32_t index) noexcept {
    store_relaxed(store.writes.data[index], store.epoch);
    store_relaxed(store.write_blocks.data[index / Store::slots_per_block], std::uint8_t{1});
}

/// Logs that the entity has gained or replaced a logged component.
void log_write(Store& store, std::uint32_t index) noexcept;

KITLOFT_ALWAYS_INLINE Entity make_entity(std::uint32_t index, std::uint32_t generation) noexcept {
    return Entity::from_bits(std::uint64_t{generation} << 32U | index);
}

KITLOFT_ALWAYS_INLINE Entity entity_at(const Store& store, std::uint32_t index) noexcept {
    return make_entity(index, store.records.data[index].generation);
}

KITLOFT_ALWAYS_INLINE bool is_alive(const Store& store, Entity entity) noexcept {
    if (entity.index() >= store.records.size) return false;
    const Record& record = store.records.data[entity.index()];
    return record.generation == entity.generation() && record.table != dead_table;
}

/// For an unregistered type, returns a placeholder that no entity has.
KITLOFT_PURE Component& look_up_component(const Store& store, const TypeInfo& info) noexcept;
Component& register_component(Store& store, const ComponentType& type) noexcept;
SpawnPlan& plan_spawn(Store& store, const TypeInfo& key, const ComponentType* const* types, std::size_t count) noexcept;

/// The cell of an entity whose record says `pending_table`, or null.
KITLOFT_PURE KITLOFT_COLD void* pending_cell(const Store& store, const Component& component,
                                             std::uint32_t index) noexcept;
/// The cell of a living entity, or null.
KITLOFT_PURE void* find_cell(const Store& store, const Component& component, std::uint32_t index) noexcept;
/// Whether a living entity is disabled, or below one that is.
KITLOFT_ALWAYS_INLINE bool is_dormant(const Store& store, std::uint32_t index) noexcept {
    return store.dormant && find_cell(store, *store.dormant, index);
}
void mark_changed(Store& store, Component& component, std::uint32_t index, Tick tick) noexcept;
/// Starts stamping writes to the type. Threads that only read may call it together.
void watch_changes(Store& store, const ComponentType& type) noexcept;

/// The table in which to put one more row for `table`: itself, or inside a loop perhaps its overflow.
Table& make_room(Store& store, Table& table) noexcept;
void grow_records(Store& store, std::size_t more) noexcept;
/// Gives `table` a row for each of `out`, with uninitialised cells, and returns the first. Not for use inside a loop.
std::size_t spawn_rows(Store& store, Table& table, Entity* out, std::size_t count) noexcept;
/// Gives a living entity a component that it lacks, and returns the uninitialised cell.
void* insert_cell(Store& store, Component& component, std::uint32_t index) noexcept;
/// Stamps newly added components and runs their observers.
void notify_added(Store& store, Entity entity, Component* const* components, std::size_t count);
/// Runs the `on_replace` observers of a component that the entity has.
void notify_replaced(Store& store, Entity entity, Component& component);
bool remove_component(Store& store, Component& component, Entity entity);
/// Removes it from every entity that has it, and returns their number.
std::size_t remove_everywhere(Store& store, Component& component);
/// Destroys a cell's value, or inside a loop moves it away to be destroyed later. The cell is left uninitialised.
void retire_cell(Store& store, const Component& component, void* cell) noexcept;
/// Applies the changes that were deferred while loops ran.
void apply_deferred(Store& store) noexcept;

/// Gives the world a resource that it lacks, and returns the uninitialised cell.
void* insert_resource(Store& store, Component& component) noexcept;
bool erase_resource(Store& store, Component& component) noexcept;

[[noreturn]] KITLOFT_COLD void stop_missing_component(const Store& store, Entity entity, const TypeInfo& type) noexcept;
/// For an entity that is dead, or lost the component to an observer.
[[noreturn]] KITLOFT_COLD void stop_cannot_emplace(const Store& store, Entity entity, const TypeInfo& type) noexcept;
[[noreturn]] KITLOFT_COLD void stop_missing_resource(const TypeInfo& type) noexcept;

/// A scope guard under which structural changes are deferred, so that no component moves.
class Freeze {
public:
    // A shared store is frozen already, by the thread that shared it.
    explicit Freeze(Store& store) noexcept : store_(is_shared(store) ? nullptr : &store) {
        if (store_) ++store_->depth;
    }
    Freeze(const Freeze&) = delete;
    Freeze& operator=(const Freeze&) = delete;
    ~Freeze() {
        if (store_ && --store_->depth == 0 && store_->has_deferred) apply_deferred(*store_);
    }

private:
    Store* store_;
};

/// The same for a loop, which other threads may be running too unless it writes.
class LoopFreeze {
public:
    LoopFreeze(Store& store, bool writes) noexcept;
    LoopFreeze(const LoopFreeze&) = delete;
    LoopFreeze& operator=(const LoopFreeze&) = delete;
    ~LoopFreeze();

private:
    Store* store_;
    std::uint32_t added_depth_;
};

}  // namespace kitloft::detail

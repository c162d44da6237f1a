#pragma once

// The typed, inlined ways to reach, add and remove one entity's components.

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <kitloft/ecs/detail/in_place_edits.hpp>
#include <kitloft/ecs/detail/store.hpp>

namespace kitloft::detail {

template <class T>
KITLOFT_ALWAYS_INLINE Component& component_of(const Store& store) noexcept {
    Component* cached = store.component_cache[type_hash<T> % Store::component_cache_size];
    if (cached->info == &type_info<T>) [[likely]] {
        return *cached;
    }
    return look_up_component(store, type_info<T>);
}

template <class T>
KITLOFT_ALWAYS_INLINE Component& registered(Store& store) noexcept {
    Component* cached = store.component_cache[type_hash<T> % Store::component_cache_size];
    if (cached->info == &type_info<T>) [[likely]] {
        return *cached;
    }
    return register_component(store, component_type<T>);
}

/// For an entity that is neither dead nor pending.
template <class T>
KITLOFT_ALWAYS_INLINE T* stored_value(const Component& component, std::uint32_t index, const Record& record) noexcept {
    if constexpr (is_sparse<T>) {
        const std::uint32_t row = component.set_row(index);
        return row >= removed_row_bit ? nullptr : value_at<T>(component.set_column, row);
    } else {
        void* column = component.columns.data[record.table];
        return column ? value_at<T>(column, record.row) : nullptr;
    }
}

template <class T>
KITLOFT_ALWAYS_INLINE T* find_value(const Store& store, const Component& component, Entity entity) noexcept {
    const std::uint32_t index = entity.index();
    const Record* records = store.records.data;
    void* const* columns = component.columns.data;
    if (index >= store.records.size || records[index].generation != entity.generation()) return nullptr;
    const Record& record = records[index];
    if constexpr (is_sparse<T>) {
        if (record.table > pending_table) return stored_value<T>(component, index, record);
    } else if (void* column = columns[record.table]) [[likely]] {
        return value_at<T>(column, record.row);
    }
    return record.table == pending_table ? value_or_null<T>(pending_cell(store, component, index)) : nullptr;
}

/// `T` may be const; if it is not, this counts as a change at the clock's time.
template <class T>
KITLOFT_ALWAYS_INLINE T* access(Store& store, Entity entity, const Tick& clock) noexcept {
    using Plain = std::remove_const_t<T>;
    Component& component = component_of<Plain>(store);
    Plain* value = find_value<Plain>(store, component, entity);
    if constexpr (!std::is_const_v<T>) {
        if (component.watched && value) mark_changed(store, component, entity.index(), load_relaxed(clock));
        if constexpr (logs_writes<Plain>) {
            if (value) log_reference(store, entity.index());
        }
    }
    return value;
}

KITLOFT_ALWAYS_INLINE Entity take_slot(Store& store, std::uint32_t table, std::uint32_t row) noexcept {
    ++store.living;
    end_epoch(store);
    if (const std::uint32_t index = store.first_free; index != 0) {
        Record& record = store.records.data[index];
        store.first_free = record.row;
        record.table = table;
        record.row = row;
        return make_entity(index, record.generation);
    }
    if (store.records.size == store.records.capacity) grow_records(store, 1);
    const std::size_t index = store.records.size++;
    store.records.data[index] = {1, table, row};
    return make_entity(static_cast<std::uint32_t>(index), 1);
}

template <class... Ts>
KITLOFT_NOINLINE SpawnPlan& make_plan(Store& store) noexcept {
    static_assert(all_differ<Ts...>, "kitloft: an entity has one component of each type, but one is given twice.");
    static_assert(sizeof...(Ts) <= max_spawned_components, "kitloft: spawn takes 64 components at most. Add the rest.");
    const ComponentType* const types[] = {&component_type<Ts>..., nullptr};
    return plan_spawn(store, type_info<TypeList<Ts...>>, types, sizeof...(Ts));
}

template <class... Ts>
KITLOFT_ALWAYS_INLINE SpawnPlan& plan_of(Store& store) noexcept {
    SpawnPlan* cached = store.plan_cache[type_hash<TypeList<Ts...>> % Store::plan_cache_size];
    if (cached->key == &type_info<TypeList<Ts...>>) [[likely]] {
        return *cached;
    }
    return make_plan<Ts...>(store);
}

/// Returns whether the component needs `notify_added`.
template <class T>
KITLOFT_ALWAYS_INLINE bool place(Store& store, Component& component, Entity entity, std::uint32_t table,
                                 std::uint32_t row, Stored<T>&& value) noexcept {
    if constexpr (is_sparse<T>) {
        construct_at_row<T>(insert_cell(store, component, entity.index()), 0, static_cast<Stored<T>&&>(value));
    } else {
        construct_at_row<T>(component.columns.data[table], row, static_cast<Stored<T>&&>(value));
    }
    return component.notifies_on_add;
}

template <class... Ts>
KITLOFT_ALWAYS_INLINE Entity spawn_stored(Store& store, Stored<Ts>&&... values) {
    const SpawnPlan& plan = plan_of<Ts...>(store);
    Table* table = plan.table;
    if (table->size == table->capacity || store.depth != 0) table = &make_room(store, *table);
    const std::uint32_t id = table->id;
    const std::uint32_t row = table->size++;
    const Entity entity = take_slot(store, id, row);
    table->indices[row] = entity.index();
    table->arrived = store.tick;
    if constexpr ((logs_writes<Ts> || ...)) log_write(store, entity.index());

    [[maybe_unused]] Component* const* next = plan.components.data;
    bool notifies_on_add = false;
    ((notifies_on_add |= place<Ts>(store, **next++, entity, id, row, static_cast<Stored<Ts>&&>(values))), ...);
    if (notifies_on_add) notify_added(store, entity, plan.components.data, sizeof...(Ts));
    return entity;
}

template <class... Rs, class... Ts>
KITLOFT_ALWAYS_INLINE Entity spawn_with(Store& store, TypeList<Rs...> /*required*/, Ts&... values) {
    return spawn_stored<Rs..., Ts...>(store, Stored<Rs>(Rs())..., detail::to_stored(values)...);
}

template <class T>
void fill_column(void* column, std::size_t first, std::size_t count, const T value) noexcept {
    for (std::size_t row = first; row < first + count; ++row) construct_at_row<T>(column, row, T(value));
}

template <class... Ts>
void spawn_copies(Store& store, Entity* out, std::size_t count, const Ts&... values) {
    if constexpr (((std::is_trivially_copyable_v<Ts> && !is_boxed<Ts> && !is_sparse<Ts>) && ...)) {
        if (store.depth == 0 && !(registered<Ts>(store).notifies_on_add || ...)) {
            Table& table = *plan_of<Ts...>(store).table;
            [[maybe_unused]] const std::size_t first = spawn_rows(store, table, out, count);
            (fill_column<Ts>(component_of<Ts>(store).columns.data[table.id], first, count, values), ...);
            return;
        }
    }
    for (std::size_t i = 0; i < count; ++i) out[i] = spawn_stored<Ts...>(store, Stored<Ts>(Ts(values))...);
}

template <class... Rs, class... Ts>
void spawn_copies_with(Store& store, Entity* out, std::size_t count, TypeList<Rs...> /*required*/,
                       const Ts&... values) {
    if constexpr ((std::is_trivially_copy_constructible_v<Rs> && ...)) {
        spawn_copies<Rs..., Ts...>(store, out, count, Rs()..., values...);
    } else {
        for (std::size_t i = 0; i < count; ++i) {
            out[i] = spawn_stored<Rs..., Ts...>(store, Stored<Rs>(Rs())..., Stored<Ts>(Ts(values))...);
        }
    }
}

template <class T>
void replace_in_cell(Store& store, const Component& component, void* cell, T& value) {
    if constexpr (std::is_move_assignable_v<T> && !is_tag<T>) {
        *value_at<T>(cell, 0) = std::move(value);
    } else if constexpr (is_boxed<T>) {
        // Building the new value over the old could throw and leave neither.
        Box<T> box{std::move(value)};
        retire_cell(store, component, cell);
        construct_at_row<T>(cell, 0, std::move(box));
    } else if constexpr (!is_tag<T>) {
        value_at<T>(cell, 0)->~T();
        construct_at_row<T>(cell, 0, std::move(value));
    }
}

template <class T>
bool add_slow_path(Store& store, Component& component, Entity entity, T& value) {
    if (!is_alive(store, entity)) return false;
    if (find_value<T>(store, component, entity)) {
        replace_in_cell(store, component, find_cell(store, component, entity.index()), value);
        if (component.watched) mark_changed(store, component, entity.index(), load_relaxed(store.tick));
        if constexpr (logs_writes<T>) log_write(store, entity.index());
        if (component.replace_observed) notify_replaced(store, entity, component);
        return true;
    }
    Stored<T>&& stored = detail::to_stored(value);
    construct_at_row<T>(insert_cell(store, component, entity.index()), 0, std::move(stored));
    if (Component* added = &component; added->notifies_on_add) notify_added(store, entity, &added, 1);
    return true;
}

template <class T>
KITLOFT_ALWAYS_INLINE bool add_value(Store& store, Entity entity, T& value) {
    Component& component = registered<T>(store);
    if constexpr (is_sparse<T> && !is_boxed<T>) {
        const std::uint32_t index = entity.index();
        Table& set = component.set;
        if (store.depth == 0 && !component.notifies_on_add && set.size < set.capacity &&
            component.set_rows.covers(index) && component.set_rows.at(index) == no_row && is_alive(store, entity))
            [[likely]] {
            const std::uint32_t row = set.size++;
            component.set_rows.at(index) = row;
            set.indices[row] = index;
            construct_at_row<T>(component.set_column, row, static_cast<T&&>(value));
            return true;
        }
        if (is_edited_in_place(store, component) && !component.notifies_on_add &&
            can_insert_in_place(store, component, index) && is_alive(store, entity)) {
            construct_at_row<T>(component.set_column, insert_in_place(store, component, index),
                                static_cast<T&&>(value));
            return true;
        }
    }
    return detail::add_slow_path(store, component, entity, value);
}

template <class T>
void add_if_missing(Store& store, Entity entity) {
    if (!is_alive(store, entity) || find_value<T>(store, component_of<T>(store), entity)) return;
    T value = T();
    detail::add_value(store, entity, value);
}

template <class... Rs>
KITLOFT_ALWAYS_INLINE void add_required([[maybe_unused]] Store& store, [[maybe_unused]] Entity entity,
                                        TypeList<Rs...> /*required*/) {
    (add_if_missing<Rs>(store, entity), ...);
}

/// Parentheses come first, as in the standard containers. Not every compiler takes them for an aggregate.
template <class T, class... Arguments>
T construct(Arguments&&... arguments) {
    if constexpr (sizeof...(Arguments) == 0) {
        return T();
    } else if constexpr (std::is_constructible_v<T, Arguments...>) {
        // Not `T(argument)`, which would be a cast.
        T value(std::forward<Arguments>(arguments)...);
        return value;
    } else {
        return T{std::forward<Arguments>(arguments)...};
    }
}

template <class T>
KITLOFT_ALWAYS_INLINE bool remove_value(Store& store, Entity entity) {
    Component& component = component_of<T>(store);
    if constexpr (is_sparse<T>) {
        if (store.depth == 0 && !component.remove_observed) [[likely]] {
            const std::uint32_t index = entity.index();
            const std::uint32_t row = component.set_row(index);
            if (row == no_row || store.records.data[index].generation != entity.generation()) return false;
            const std::uint32_t last = --component.set.size;
            if constexpr (!is_tag<T>) {
                auto* cells = static_cast<Stored<T>*>(component.set_column);
                destroy_cells<Stored<T>>(cells + row, 1);
                if (row != last) relocate_cells<Stored<T>>(cells + row, cells + last, 1);
            }
            const std::uint32_t moved = component.set.indices[last];
            component.set.indices[row] = moved;
            component.set_rows.at(moved) = row;
            component.set_rows.at(index) = no_row;
            return true;
        }
        if (is_edited_in_place(store, component) && !component.remove_observed && is_alive(store, entity) &&
            can_remove_in_place(component, entity.index())) {
            remove_in_place(store, component, entity.index());
            return true;
        }
    }
    return remove_component(store, component, entity);
}

/// Points to a resource that the world does not own.
template <class T>
struct Lent {
    static constexpr auto in_snapshots = InSnapshots::skip;
    T* value;
};

template <class T>
T* resource_of(const Store& store) noexcept {
    if (void* cell = component_of<T>(store).resource) return value_at<T>(cell, 0);
    const auto* lent = static_cast<const Lent<T>*>(component_of<Lent<T>>(store).resource);
    return lent ? lent->value : nullptr;
}

}  // namespace kitloft::detail

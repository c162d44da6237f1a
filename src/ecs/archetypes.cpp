// Which tables a world has, in what order loops visit them, and how empty ones are kept out of the way.
//
// A table gets its rank when it is first asked for, and keeps it while empty. It is active, with a number and a place
// in the lists that loops walk, from its first row until it is found empty.

#include <algorithm>
#include <utility>

#include "state.hpp"

namespace kitloft::detail {
namespace {

/// So few empty tables slow no loop, and are likely to be filled again.
constexpr std::size_t harmless_empty_tables = 16;

std::unique_ptr<Table> make_table(State& state, std::span<Component* const> components) noexcept {
    auto table = std::make_unique<Table>();
    table->store = &state;
    table->components.reserve(components.size());
    table->columns.reserve(components.size());
    for (Component* component : components) add_to_table(*table, *component);
    table->dormant = std::ranges::count(components, state.dormant) != 0;
    if (state.guard) move_to_fresh_pages(*table, 0);
    return table;
}

void give_number(State& state, Table& table) noexcept {
    if (state.free_table_ids.size != 0) {
        table.id = state.free_table_ids[--state.free_table_ids.size];
        state.tables[table.id] = &table;
    } else {
        table.id = static_cast<std::uint32_t>(state.tables.size);
        state.tables.push(&table);
        state.absent.columns.push(nullptr);
        for (const auto& component : state.components) {
            component->columns.push(nullptr);
            if (component->watched) component->column_ticks.push(0);
        }
    }
    table.remove_observed = std::ranges::any_of(table.components, &Component::remove_observed);
    publish_columns(table);
}

void take_number(State& state, Table& table) noexcept {
    for (Component* component : table.components) component->columns[table.id] = nullptr;
    state.tables[table.id] = nullptr;
    state.free_table_ids.push(std::exchange(table.id, dead_table));
}

void delete_overflow_tables(State& state, Table& table) noexcept {
    for (Table* next = std::exchange(table.overflow, nullptr); next;) {
        const std::unique_ptr<Table> overflow{std::exchange(next, next->overflow)};
        take_number(state, *overflow);
        release_table(*overflow);
    }
}

void insert_by_rank(Array<Table*>& list, Table& table) noexcept {
    list.push(&table);
    Table** const last = list.end() - 1;
    Table** const place = std::ranges::upper_bound(list.begin(), last, table.rank, {}, &Table::rank);
    std::copy_backward(place, last, list.end());
    *place = &table;
}

/// Makes inactive the empty tables from this rank on.
void deactivate_empty_tables(State& state, std::size_t first_rank) noexcept {
    for (Table* table : state.active_tables) {
        if (table->size != 0 || table->rank < first_rank) continue;
        delete_overflow_tables(state, *table);
        take_number(state, *table);
        if (table->guarded) release_table(*table);
        table->active = false;
        table->capacity = 0;
    }
    const auto drop_inactive = [](Array<Table*>& list) {
        const auto is_inactive = [](const Table* table) { return !table->active; };
        list.size = static_cast<std::size_t>(std::remove_if(list.begin(), list.end(), is_inactive) - list.begin());
    };
    drop_inactive(state.active_tables);
    for (const auto& component : state.components) drop_inactive(component->tables);
}

/// Edges and plans lead straight to a table, past the step that would give it a rank.
void forget_shortcuts(State& state) noexcept {
    for (const auto& component : state.components) {
        component->edges.release();
        component->edge_misses = 0;
    }
    state.plans.clear();
    std::ranges::fill(state.plan_cache, &state.no_plan);
}

void remember_edge(const State& state, FullComponent& component, Edge edge) noexcept {
    Array<Edge>& edges = component.edges;
    // Ranks that collide keep missing, so the cache grows until they do not.
    if (2 * ++component.edge_misses > edges.size && edges.size < state.table_order.size) {
        const std::vector<Edge> known(edges.begin(), edges.end());
        edges.size = 0;
        edges.extend(std::max<std::size_t>(2 * known.size(), 8), {no_row, nullptr});
        for (const Edge& old : known) {
            if (old.to) edges[old.from_rank & (edges.size - 1)] = old;
        }
    }
    edges[edge.from_rank & (edges.size - 1)] = edge;
}

/// Numbers the active tables, which must be all that have a rank, without gaps.
void renumber_tables(State& state) noexcept {
    const auto new_id = [](const Table& table) { return pending_table + 1 + table.rank; };
    const std::size_t count = pending_table + 1 + state.active_tables.size;
    const auto start_again = [count](auto& by_table, auto fill) {
        by_table.release();
        by_table.extend(count, fill);
    };
    for (const auto& component : state.components) {
        start_again(component->columns, nullptr);
        if (!component->watched) continue;
        const std::vector<Tick> ticks(component->column_ticks.begin(), component->column_ticks.end());
        start_again(component->column_ticks, Tick{0});
        for (const Table* table : component->tables) component->column_ticks[new_id(*table)] = ticks[table->id];
    }
    start_again(state.absent.columns, nullptr);
    start_again(state.tables, nullptr);
    state.free_table_ids.release();
    for (Table* table : state.active_tables) {
        table->id = new_id(*table);
        state.tables[table->id] = table;
        publish_columns(*table);
        for (const std::uint32_t index : std::span{table->indices, table->size}) state.records[index].table = table->id;
    }
}

}  // namespace

Table& find_or_make_table(State& state, std::vector<Component*> components) noexcept {
    std::ranges::sort(components, {}, &Component::id);
    std::uint64_t hash = 0;
    for (const Component* component : components) hash = (hash + component->id + 1) * 0x9e3779b97f4a7c15U;
    for (auto [found, end] = state.table_index.equal_range(hash); found != end; ++found) {
        if (std::ranges::equal(found->second->components, components)) return *found->second;
    }
    return *state.table_index.emplace(hash, make_table(state, components))->second;
}

void append_to_order(State& state, Table& table) noexcept {
    table.rank = static_cast<std::uint32_t>(state.table_order.size);
    state.table_order.push(&table);
    std::vector<std::uint32_t> ids(table.components.size);
    std::ranges::transform(table.components, ids.begin(), &Component::id);
    state.table_history.append(std::move(ids));
}

void truncate_order(State& state, std::size_t length) noexcept {
    if (length >= state.table_order.size) return;
    deactivate_empty_tables(state, length);
    while (state.table_order.size > length) state.table_order[--state.table_order.size]->rank = no_row;
    state.table_history.truncate(length);
    forget_shortcuts(state);
}

Table& table_for(State& state, std::vector<Component*> components) noexcept {
    Table& table = find_or_make_table(state, std::move(components));
    if (table.rank == no_row) append_to_order(state, table);
    return table;
}

Table& make_overflow_table(State& state, const Table& table) noexcept {
    Table& overflow = *make_table(state, {table.components.data, table.components.size}).release();
    overflow.overflow_of = &table;
    give_number(state, overflow);
    return overflow;
}

Table& find_neighbour(State& state, const Table& table, Component& component) noexcept {
    std::vector<Component*> components(table.components.begin(), table.components.end());
    if (std::erase(components, &component) == 0) components.push_back(&component);
    Table& found = table_for(state, std::move(components));
    remember_edge(state, full(component), {table.rank, &found});
    return found;
}

void activate_table(State& state, Table& table) noexcept {
    if (table.id == dead_table) give_number(state, table);
    // Running loops are walking the lists, and would not visit its rows anyway.
    if (state.depth != 0) return;
    table.active = true;
    insert_by_rank(state.active_tables, table);
    for (Component* component : table.components) insert_by_rank(component->tables, table);
}

void set_aside_empty_tables(State& state) noexcept {
    state.tables_emptied = 0;
    const auto empty = static_cast<std::size_t>(std::ranges::count(state.active_tables, 0U, &Table::size));
    if (empty > harmless_empty_tables) deactivate_empty_tables(state, 0);
}

void note_emptied_table(State& state) noexcept {
    // Rarely enough that looking through the tables is a constant cost for each, and that a busy world's tables are not
    // set aside each time that an entity passes through them.
    const std::size_t patience =
        harmless_empty_tables + std::min<std::size_t>(state.living / 4, 1024) + state.active_tables.size / 8;
    if (++state.tables_emptied > patience) set_aside_empty_tables(state);
}

void free_empty_tables(State& state) noexcept {
    deactivate_empty_tables(state, 0);
    for (Table* table : state.table_order) table->rank = no_row;
    state.table_order.release();
    state.table_history.truncate(0);
    forget_shortcuts(state);
    for (Table* table : state.active_tables) {
        append_to_order(state, *table);
        delete_overflow_tables(state, *table);
    }
    for (const auto& [hash, table] : state.table_index) {
        if (!table->active) release_table(*table);
    }
    std::erase_if(state.table_index, [](const auto& entry) { return !entry.second->active; });
    state.table_index.rehash(0);
    renumber_tables(state);
}

void destroy_tables(State& state) noexcept {
    for (Table* table : state.active_tables) empty_table(*table);
    for (const auto& [hash, table] : state.table_index) {
        delete_overflow_tables(state, *table);
        release_table(*table);
    }
}

}  // namespace kitloft::detail

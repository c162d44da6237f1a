#include <algorithm>

#include "saved_world.hpp"

namespace kitloft::detail {
namespace {

void empty_queues(State& state) noexcept {
    for (const auto& component : state.components) {
        if (component->events && !component->type.skipped) component->events->clear();
    }
}

void copy_ids(State& state, const SavedWorld& saved) noexcept {
    assign(state.records, saved.records);
    state.first_free = saved.first_free;
    state.living = saved.living;
    state.hierarchy.copy_from(saved.hierarchy);
}

Table& table_with_same_components(State& state, const SavedTable& saved) {
    std::vector<Component*> components;
    components.reserve(saved.columns.size());
    for (const Cells& column : saved.columns) components.push_back(&register_component(state, column.type()));
    return table_for(state, std::move(components));
}

void mark_everything_changed(State& state) noexcept {
    for (const auto& component : state.components) {
        if (component->watched) mark_all_changed(state, *component);
    }
}

/// The last step of putting other entities in the place of a world's own.
void end_replacement(State& state, std::uint64_t snapshot_number) noexcept {
    set_aside_empty_tables(state);
    invalidate_references(state);
    reset_write_log(state);
    ++state.restores;
    state.restored_snapshot = snapshot_number;
}

/// One `restore`. The constructor does all that can throw, and changes nothing.
class Restorer {
public:
    Restorer(State& state, const SavedWorld& saved)
        : state_(state), saved_(saved), same_world_(saved.list == state.snapshots) {
        for (const std::list<SavedTable>* list : {&saved.tables, &saved.sets}) {
            for (const SavedTable& table : *list) {
                for (const Cells& column : table.columns) copy_in_advance(column);
            }
        }
        for (const SavedRelation& relation : saved.relations) copy_in_advance(relation.values);
        for (const Cells& resource : saved.resources) copy_in_advance(resource);
        for (const SavedEvents& queue : saved.queues) copy_in_advance(queue.events);
    }

    void commit(RestoreOptions options) {
        empty_world();
        empty_relations();
        copy_ids(state_, saved_);

        restore_table_order();
        for (const SavedTable& table : saved_.tables) restore_table(table_of(table), table);
        for (const SavedTable& set : saved_.sets) restore_set(set);
        for (const SavedRelation& relation : saved_.relations) restore_relation(relation);
        restore_resources();
        restore_events();
        if (options.rewind_changes) rewind_changes();
        put_skipped_back();
        for (const auto& component : state_.components) {
            const bool rewound = options.rewind_changes && !component->type.skipped;
            if (component->watched && !rewound) mark_all_changed(state_, *component);
        }
        end_replacement(state_, same_world_ ? saved_.number : 0);
    }

private:
    /// The values of one skipped type, while they are out of the world.
    struct SkippedValues {
        Component* component = nullptr;
        Cells values;
        std::vector<Entity> owners;
        PagedArray<std::uint32_t, no_row> rows_by_slot;  ///< By entity index: its row here, until it is put back.
    };

    void copy_in_advance(const Cells& cells) {
        if (cells.type().relocate) save_cells(copies_[&cells], cells.type(), cells.at(0), cells.size());
    }

    /// Makes `count` values at `to` from those of `cells`, starting at `first`.
    void fill(void* to, const Cells& cells, std::size_t first, std::size_t count) noexcept {
        if (!cells.type().relocate) {
            relocate(cells.type(), to, cells.at(first), count);
            return;
        }
        Cells& copy = copies_[&cells];
        copy.forget();
        relocate(cells.type(), to, copy.at(first), count);
    }

    Component& component_for(const Cells& cells) noexcept { return register_component(state_, cells.type()); }

    [[nodiscard]] Table& table_of(const SavedTable& saved) const noexcept { return *state_.table_order[saved.rank]; }

    void restore_table_order() {
        std::size_t rank = state_.table_history.shared_length(saved_.table_history);
        for (const std::span<const std::uint32_t> ids : saved_.table_history.entries_from(rank)) {
            std::vector<Component*> components;
            components.reserve(ids.size());
            for (const std::uint32_t id : ids) components.push_back(&register_component(state_, saved_.types[id]));
            if (Table& table = find_or_make_table(state_, std::move(components)); table.rank != rank) {
                truncate_order(state_, rank);
                append_to_order(state_, table);
            }
            ++rank;
        }
        truncate_order(state_, rank);
        // Equal by now, and sharing it spares the next restore this work.
        if (same_world_) state_.table_history = saved_.table_history;
    }

    void fill_rows(Table& table, const SavedTable& saved) noexcept {
        reserve_rows(table, saved.indices.size);
        table.size = static_cast<std::uint32_t>(saved.indices.size);
        std::ranges::copy(saved.indices, table.indices);
        for (const Cells& column : saved.columns)
            fill(column_of(table, component_for(column)), column, 0, column.size());
    }

    void restore_table(Table& table, const SavedTable& saved) noexcept {
        fill_rows(table, saved);
        if (table.id == saved.id) return;
        // It was given another number while empty, or by another world.
        for (const std::uint32_t index : saved.indices) state_.records[index].table = table.id;
    }

    void restore_set(const SavedTable& saved) noexcept {
        const Cells& values = saved.columns.front();
        Component& component = component_for(values);
        if (values.type().skipped) {
            for (const std::uint32_t index : saved.indices) {
                if (void* value = take_back(component, index)) {
                    relocate(component.type, insert_into_set(component, index), value, 1);
                }
            }
            return;
        }
        fill_rows(component.set, saved);
        index_set(component);
    }

    /// Those of a skipped type stay if both their entities do.
    void empty_relations() noexcept {
        const auto stays = [this](std::uint32_t slot) {
            return slot < saved_.records.size && saved_.records[slot].table != dead_table &&
                   saved_.records[slot].generation == state_.records[slot].generation;
        };
        for (const auto& relation : state_.relations.types) {
            if (!relation->component->type.skipped) relation->clear();
            relation->for_each([&](std::uint32_t number, const Link& link) {
                if (stays(link.slots[source_end]) && stays(link.slots[target_end])) return;
                relation->remove(number);
                destroy(relation->component->type, relation->cell(number), 1);
            });
        }
    }

    void restore_relation(const SavedRelation& saved) noexcept {
        FullRelation& relation = relation_of(state_, component_for(saved.values));
        // The snapshot may date from before the type was skipped.
        relation.clear();
        for (std::size_t i = 0; i < saved.links.size(); ++i) {
            const std::uint32_t link = append_link(state_, relation, saved.links[i].from, saved.links[i].to);
            fill(relation.cell(link), saved.values, i, 1);
        }
    }

    void restore_resources() {
        std::vector<const Component*> restored;
        for (const Cells& resource : saved_.resources) {
            Component& component = component_for(resource);
            // Into the same memory, where it can, so that a reference that was kept stays valid.
            if (component.resource) destroy(component.type, component.resource, 1);
            fill(component.resource ? component.resource : insert_resource(state_, component), resource, 0, 1);
            restored.push_back(&component);
        }
        for (const auto& component : state_.components) {
            if (component->type.skipped || std::ranges::count(restored, component.get()) != 0) continue;
            erase_resource(state_, *component);
        }
    }

    void restore_events() {
        empty_queues(state_);
        for (const SavedEvents& saved : saved_.queues) {
            EventQueue& queue = queue_of(state_, component_for(saved.events));
            queue.clear();
            for (std::size_t i = 0; i < saved.events.size(); ++i) fill(queue.append(), saved.events, i, 1);
            queue.restore_readers(saved.readers, same_world_);
        }
    }

    void rewind_changes();
    void rewind_stamps(const SavedTable& saved);
    void empty_world();
    void* take_back(const Component& component, std::uint32_t index) noexcept;
    void put_skipped_back();
    void put_back_in_table(Table& table, const SavedTable& saved);

    State& state_;
    const SavedWorld& saved_;
    bool same_world_;
    std::unordered_map<const Cells*, Cells> copies_;
    std::deque<SkippedValues> skipped_values_;
};

void Restorer::rewind_changes() {
    // The clock never goes back, so a filter's position tells whether it dates from before this.
    state_.tick = std::max(state_.tick, saved_.tick);
    state_.changes.filters.rewind(saved_.filters, same_world_, state_.tick);
    // For the types that were first watched after the snapshot.
    mark_everything_changed(state_);
    for (const SavedTable& table : saved_.tables) {
        table_of(table).arrived = table.arrived;
        rewind_stamps(table);
    }
    for (const SavedTable& set : saved_.sets) rewind_stamps(set);
}

void Restorer::rewind_stamps(const SavedTable& saved) {
    const Tick* next = saved.stamps.data;
    for (const Cells& column : saved.columns) {
        const Tick stamp = *next++;
        if (stamp == 0) continue;
        Component& component = component_for(column);
        watch_changes(state_, component.type);
        (component.type.sparse ? component.set.arrived : component.column_ticks[table_of(saved).id]) = stamp;
        if (!column.type().per_entity) continue;
        for (const std::uint32_t index : saved.indices) component.entity_ticks.make(index) = *next++;
    }
}

void Restorer::empty_world() {
    for (const auto& component : state_.components) {
        if (!component->type.skipped) continue;
        std::vector<Table*> tables(component->tables.begin(), component->tables.end());
        tables.push_back(&component->set);
        std::size_t count = 0;
        for (const Table* table : tables) count += table->size;
        if (count == 0) continue;

        SkippedValues& kept = skipped_values_.emplace_back();
        kept.component = component.get();
        kept.values.reset(component->type, count);
        for (const Table* table : tables) {
            for (std::uint32_t row = 0; row < table->size; ++row) {
                kept.rows_by_slot.make(table->indices[row]) = static_cast<std::uint32_t>(kept.owners.size());
                kept.owners.push_back(entity_at(state_, table->indices[row]));
                kept.values.append_moved(cell_at(*component, column_of(*table, *component), row));
            }
        }
    }
    // Their cells are raw now, so the rows are destroyed here, apart from those cells.
    const auto end_rows = [](Table& table) {
        for (const Column& column : table.columns) {
            if (!column.component->type.skipped) destroy(column.component->type, column.data, table.size);
        }
        table.size = 0;
        table.disturbed = true;
    };
    for (Table* table : state_.active_tables) end_rows(*table);
    for (Component* component : state_.sparse_components) {
        for (const std::uint32_t index : std::span{component->set.indices, component->set.size}) {
            component->set_rows.at(index) = no_row;
        }
        end_rows(component->set);
    }
}

/// Returns the skipped value that was kept for the entity that now has this index, if any. The caller moves the value
/// out.
void* Restorer::take_back(const Component& component, std::uint32_t index) noexcept {
    const auto kept = std::ranges::find(skipped_values_, &component, &SkippedValues::component);
    if (kept == skipped_values_.end() || kept->rows_by_slot.get(index) == no_row) return nullptr;
    if (kept->owners[kept->rows_by_slot.get(index)] != entity_at(state_, index)) return nullptr;
    return kept->values.at(std::exchange(kept->rows_by_slot.at(index), no_row));
}

void Restorer::put_back_in_table(Table& table, const SavedTable& saved) {
    std::vector<Component*> skipped;
    for (const Cells& column : saved.columns) {
        if (column.type().skipped) skipped.push_back(&component_for(column));
    }
    if (skipped.empty()) return;
    // Backwards, so that the row which fills a hole is always complete.
    for (auto row = static_cast<std::uint32_t>(saved.indices.size); row-- != 0;) {
        const std::uint32_t index = table.indices[row];
        Table* target = &table;
        for (Component* component : skipped) {
            if (void* value = take_back(*component, index)) {
                relocate(component->type, cell_at(*component, column_of(table, *component), row), value, 1);
            } else {
                target = &neighbour(state_, *target, *component);
            }
        }
        if (target != &table) move_row(state_, table, index, *target);
    }
}

void Restorer::put_skipped_back() {
    // A table with fewer components first: rows only move to those, and a table must be complete before it takes one.
    std::vector<const SavedTable*> order;
    for (const SavedTable& saved : saved_.tables) {
        if (std::ranges::any_of(saved.columns, [](const Cells& column) { return column.type().skipped; }))
            order.push_back(&saved);
    }
    std::ranges::sort(order, {}, [](const SavedTable* saved) { return std::pair{saved->columns.size(), saved->rank}; });
    for (const SavedTable* saved : order) put_back_in_table(table_of(*saved), *saved);

    // What is left was added since the snapshot, or belongs to an entity that the snapshot lacks.
    for (SkippedValues& kept : skipped_values_) {
        Component& component = *kept.component;
        kept.values.forget();
        for (std::size_t row = 0; row < kept.owners.size(); ++row) {
            const Entity owner = kept.owners[row];
            if (kept.rows_by_slot.get(owner.index()) == no_row) continue;
            if (is_alive(state_, owner) && !find_cell(state_, component, owner.index())) {
                relocate(component.type, insert_cell(state_, component, owner.index()), kept.values.at(row), 1);
            } else {
                destroy(component.type, kept.values.at(row), 1);
            }
        }
    }
}

}  // namespace

void replace_entities(State& state, SavedWorld& from) {
    for (Table* table : state.active_tables) empty_table(*table);
    for (Component* component : state.sparse_components) empty_set(*component);
    clear_relations(state);
    empty_queues(state);
    copy_ids(state, from);
    truncate_order(state, 0);
    for (SavedTable& saved : from.tables) {
        Table& table = table_with_same_components(state, saved);
        if (saved.indices.size == 0) continue;
        reserve_rows(table, table.size + saved.indices.size);
        // Each column is freed as soon as it has moved, so that the world is never in memory twice.
        for (; !saved.columns.empty(); saved.columns.pop_back()) {
            Cells& column = saved.columns.back();
            const Component& component = register_component(state, column.type());
            relocate(component.type, cell_at(component, column_of(table, component), table.size), column.at(0),
                     column.size());
            column.forget();
        }
        for (const std::uint32_t index : saved.indices) {
            state.records[index].table = table.id;
            state.records[index].row = table.size;
            table.indices[table.size++] = index;
        }
        table.arrived = state.tick;
    }
    for (SavedRelation& saved : from.relations) {
        FullRelation& relation = relation_of(state, register_component(state, saved.values.type()));
        for (std::size_t i = 0; i < saved.links.size(); ++i) {
            const std::uint32_t link = append_link(state, relation, saved.links[i].from, saved.links[i].to);
            relocate(saved.values.type(), relation.cell(link), saved.values.at(i), 1);
        }
        saved.values.forget();
    }
    mark_everything_changed(state);
    end_replacement(state, 0);
}

void restore_world(State& state, const SavedWorld& saved, RestoreOptions options) {
    Restorer(state, saved).commit(options);
}

}  // namespace kitloft::detail

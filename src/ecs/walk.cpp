#include <algorithm>
#include <bit>
#include <utility>

#include <kitloft/ecs/detail/walk.hpp>

#include "relation_filters.hpp"
#include "state.hpp"

namespace kitloft::detail {
namespace {

std::size_t visible_rows(const Table& table) noexcept {
    return table.size - table.spawned_rows;
}

/// The first pending row from `row` on, or `end`. It may stop short of both, after `reach` rows.
std::size_t next_pending_row(const Table& table, std::size_t row, std::size_t end, std::size_t reach) noexcept {
    if (row >= table.pending_end) return end;
    const std::size_t last = std::min<std::size_t>({end, row + reach, table.pending_end});
    for (; row < last; row += 64 - row % 64) {
        const std::uint64_t ahead = table.pending_rows[row / 64] >> (row % 64);
        if (ahead != 0) return std::min(end, row + static_cast<std::size_t>(std::countr_zero(ahead)));
    }
    return last < table.pending_end ? last : end;
}

/// The first row from `row` on whose entity has been edited in place in the set, or `end`.
std::size_t next_edited_row(const Table& table, std::size_t row, std::size_t end, const Component& edited) noexcept {
    for (; row < end; ++row) {
        const std::uint32_t in_set = edited.set_row(table.indices[row]);
        if (in_set != no_row && in_set >= edited.set.size) break;
    }
    return row;
}

/// Returns what it added to the depth. Only a loop that writes is sure to have the world to itself.
std::uint32_t freeze_for_loop(Store& store, bool writes) noexcept {
    if (writes) {
        ++store.depth;
        return 1;
    }
    add_relaxed(store.depth, read_only_depth);
    return read_only_depth;
}

void end_loop(Store& store, std::uint32_t added_depth) noexcept {
    const std::uint32_t before = added_depth == 1 ? store.depth-- : subtract_relaxed(store.depth, added_depth);
    if (before == added_depth && store.has_deferred) apply_deferred(store);
}

}  // namespace

LoopFreeze::LoopFreeze(Store& store, bool writes) noexcept
    : store_(&store), added_depth_(is_shared(store) ? 0 : freeze_for_loop(store, writes)) {}

LoopFreeze::~LoopFreeze() {
    if (added_depth_ != 0) end_loop(*store_, added_depth_);
}

Walk::Walk(const Selection& selection, Purpose purpose) noexcept
    : store_(selection.store),
      term_count_(selection.term_count),
      part_count_(selection.term_count + selection.filter_count),
      skips_disabled_(!selection.includes_disabled),
      clock_(selection.host.clock ? selection.host.clock : &store_->tick) {
    State& state = full(*store_);
    bool follows_changes = false;
    bool any_writes = false;
    bool sparse_filters = false;
    for (std::size_t i = 0; i < part_count_; ++i) {
        const Term& term = i < term_count_ ? selection.terms[i] : selection.filters[i - term_count_];
        if (term.need >= Need::related) [[unlikely]] {
            // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): running out of memory stops the program.
            if (!relations_) relations_ = new RelationFilters(state, {selection.filters, selection.filter_count});
            parts_[i] = {&state.absent, term.type, Need::optional, false, false};
            row_filters_ = true;
            continue;
        }
        Component& component = look_up_component(*store_, *term.type->info);
        const bool writes = term.writes && purpose == Purpose::visit;
        const bool stamps = writes && component.watched;
        parts_[i] = {&component, term.type, term.need, writes, stamps};
        any_writes |= writes;
        stamps_ |= stamps;
        logs_ |= writes && term.type->logged;
        unregistered_parts_ |= &component == &state.absent;
        follows_changes |= term.need == Need::changed;
        (i < term_count_ ? sparse_terms_ : sparse_filters) |= term.type->sparse;
        row_filters_ |= component.type.sparse && term.need != Need::optional &&
                        (term.need != Need::absent || component.set.size != 0 || state.in_place.set == &component);
        row_filters_ |= component.type.per_entity && term.need == Need::changed;
    }
    skips_tables_ = skips_disabled_ && state.dormant && state.dormant->tables.size != 0;
    checks_every_candidate_ = stamps_ || has_filters();
    // A shared store is frozen already, by the thread that shared it.
    if (purpose == Purpose::visit && !is_shared(state)) added_depth_ = freeze_for_loop(state, any_writes);
    // A run that has passed a sparse filter is cut only where a row becomes pending, and writes are stamped by the run.
    if (purpose == Purpose::visit && !sparse_terms_ && (sparse_filters || stamps_)) block_in_place_edits();
    if (!follows_changes || purpose == Purpose::match) return;

    if (purpose == Purpose::count) {
        since_ = state.changes.filters.since(*selection.host.filter);
    } else {
        wait_for_turn(state.tasks);
        // Its own writes get a tick that it has already seen. All later ones get a newer one.
        own_tick_ = add_relaxed(*clock_, Tick{2}) + 1;
        since_ = state.changes.filters.advance(*selection.host.filter, own_tick_);
    }
}

Walk::Walk(Fork /*fork*/, const Walk& other) noexcept : Walk(other) {
    run_.cells = cells_;
    if (added_depth_ != 0) freeze_for_loop(*store_, added_depth_ == 1);
    if (blocks_in_place_edits_) add_relaxed(store_->in_place.blocking_loops, std::uint32_t{1});
    if (relations_) ++relations_->holders;
}

void Walk::block_in_place_edits() noexcept {
    if (is_shared(*store_) || std::exchange(blocks_in_place_edits_, true)) return;
    add_relaxed(store_->in_place.blocking_loops, std::uint32_t{1});
    // Other threads may be reading, unless this loop writes.
    if (added_depth_ == 1 && store_->in_place.set) make_in_place_edits_pending(full(*store_));
}

void Walk::expose_runs() noexcept {
    exposes_runs_ = true;
    block_in_place_edits();
}

Walk::~Walk() {
    // There is something left only if the callback threw.
    if (stamps_) stamp(run_.indices, unstamped_);
    // A type's first change filter may have been made inside this loop, which kept no record of what it wrote.
    for (const Part* part = parts_; part != parts_ + term_count_; ++part) {
        if (part->writes && !part->stamps && part->component->watched)
            mark_all_changed(full(*store_), *part->component);
    }
    if (blocks_in_place_edits_) subtract_relaxed(full(*store_).in_place.blocking_loops, std::uint32_t{1});
    if (relations_ && --relations_->holders == 0) delete relations_;
    if (added_depth_ != 0) end_loop(*store_, added_depth_);
}

// The callback may be the first to add a type that is optional or filtered out. Only pending entities can have it.
void Walk::find_new_components() noexcept {
    for (Part& part : std::span{parts_, part_count_}) {
        if (part.component == &full(*store_).absent) part.component = &look_up_component(*store_, *part.type->info);
    }
}

void Walk::choose_source() noexcept {
    tables_ = &full(*store_).active_tables;
    const Table* smallest_set = nullptr;
    for (const Part& part : std::span{parts_, part_count_}) {
        if (part.need != Need::present && part.need != Need::changed) continue;
        const Component& component = *part.component;
        if (!component.type.sparse) {
            if (component.tables.size < tables_->size) tables_ = &component.tables;
        } else if (!smallest_set || component.set.size < smallest_set->size) {
            smallest_set = &component.set;
        }
    }
    if (!smallest_set && !relations_) return;
    std::size_t rows = 0;
    for (const Table* table : *tables_) rows += table_has_terms(*table) ? visible_rows(*table) : 0;
    // Going by tables keeps runs whole, which is worth something unless each entity is looked up anyway.
    const std::size_t lookup_cost = sparse_terms_ ? 1 : 4;
    if (smallest_set && smallest_set->size * lookup_cost <= rows) driving_set_ = smallest_set;
    if (!relations_) return;
    if (const Table* related = relations_->list_candidates(driving_set_ ? driving_set_->size : rows)) {
        driving_set_ = related;
    }
}

bool Walk::next_source() noexcept {
    if (!tables_) choose_source();
    row_ = filtered_end_ = end_ = 0;
    if (driving_set_) {
        if (std::exchange(source_, driving_set_) != driving_set_) end_ = driving_set_->size;
        if (logs_) log_set_members();
        return end_ != 0;
    }
    while (next_table_ < tables_->size) {
        Table* const table = (*tables_)[next_table_++];
        source_ = table;
        if (visible_rows(*source_) == 0 || !table_matches(*source_)) continue;
        if (logs_) store_relaxed(table->write_stamp, store_->epoch);
        end_ = visible_rows(*source_);
        if (!row_filters_) filtered_end_ = end_;
        return true;
    }
    return false;
}

void Walk::log_set_members() noexcept {
    for (const std::uint32_t index : std::span{source_->indices, end_}) {
        if (index < store_->writes.size) log_reference(*store_, index);
    }
}

const Array<Table*>* Walk::whole_tables() noexcept {
    if (stamps_ || row_filters_ || store_->has_deferred) return nullptr;
    choose_source();
    return driving_set_ ? nullptr : tables_;
}

void Walk::resume(Table* const* next) noexcept {
    next_table_ = static_cast<std::size_t>(next - tables_->data);
    source_ = next[-1];
    filtered_end_ = end_ = visible_rows(*source_);
}

bool Walk::table_has_terms(const Table& table) const noexcept {
    if (table.dormant && skips_disabled_) return false;
    return std::all_of(parts_, parts_ + part_count_, [&table](const Part& part) {
        if (part.need == Need::optional || part.component->type.sparse) return true;
        return (part.component->columns[table.id] == nullptr) == (part.need == Need::absent);
    });
}

bool Walk::table_matches(const Table& table) const noexcept {
    return table_has_terms(table) && std::all_of(parts_ + term_count_, parts_ + part_count_, [&](const Part& part) {
               if (part.need != Need::changed) return true;
               const Component& component = *part.component;
               if (component.type.sparse) return component.set.arrived > since_;
               return std::max(table.arrived, component.column_ticks[table.id]) > since_;
           });
}

bool Walk::row_matches(std::uint32_t index) const noexcept {
    return std::all_of(parts_, parts_ + part_count_, [this, index](const Part& part) {
        const Component& component = *part.component;
        if (part.need == Need::optional) return true;
        if (component.type.sparse) {
            const std::uint32_t row = component.set_row(index);
            if (part.need == Need::absent ? row != no_row : row >= component.set.size) return false;
        }
        return part.need != Need::changed || !component.type.per_entity || component.entity_ticks.get(index) > since_;
    });
}

bool Walk::matches_now(std::uint32_t index) const noexcept {
    if ((skips_disabled_ && is_dormant(*store_, index)) || (relations_ && !relations_->pass_now(index))) return false;
    return std::all_of(parts_, parts_ + part_count_, [this, index](const Part& part) {
        return part.need == Need::optional ||
               (find_cell(*store_, *part.component, index) == nullptr) == (part.need == Need::absent);
    });
}

bool Walk::select(const std::uint32_t* candidate) noexcept {
    const std::uint32_t index = *candidate;
    const Record& record = store_->records[index];
    if (record.table == dead_table) return false;
    const State& state = full(*store_);
    const bool pending = record.table == pending_table;
    if (pending && unregistered_parts_) find_new_components();
    const std::uint32_t stored_in = pending ? state.deferred.entities[record.row].table : record.table;
    if (driving_set_ && !table_matches(*state.tables[stored_in])) return false;
    if (!row_matches(index) || (pending && !matches_now(index))) return false;
    if (relations_ && !relations_->pass_throughout(index)) return false;
    for (std::size_t i = 0; i < term_count_; ++i) {
        const Component& component = *parts_[i].component;
        cells_[i] =
            pending ? pending_cell(state, component, index) : stored_cell(component, index, stored_in, record.row);
    }
    // A list of related entities goes with this loop, and the tasks of a parallel one keep their runs for longer.
    const std::uint32_t row = pending ? state.deferred.entities[record.row].row : record.row;
    run_.indices = relations_ ? state.tables[stored_in]->indices + row : candidate;
    run_.count = unstamped_ = 1;
    return true;
}

bool Walk::next_in_table() noexcept {
    const Table& table = *source_;
    if (row_ >= filtered_end_) {
        while (row_ < end_ && !row_matches(table.indices[row_])) ++row_;
        if (row_ == end_) return false;
        filtered_end_ = row_ + 1;
        while (filtered_end_ < end_ && row_matches(table.indices[filtered_end_])) ++filtered_end_;
    }
    // A callback that changes every entity brings us here for every row, unless it is given whole runs.
    constexpr std::size_t short_reach = 1024;
    const Component* const edited = exposes_runs_ ? store_->in_place.set : nullptr;
    const std::size_t end = edited ? next_edited_row(table, row_, filtered_end_, *edited)
                                   : next_pending_row(table, row_, filtered_end_, exposes_runs_ ? end_ : short_reach);
    if (end == row_) return select_or_skip();
    for (std::size_t i = 0; i < term_count_; ++i) {
        const Component& component = *parts_[i].component;
        void* column = component.columns[table.id];
        cells_[i] = column ? cell_at(component, column, row_) : nullptr;
    }
    run_.indices = table.indices + row_;
    run_.count = unstamped_ = end - row_;
    return true;
}

bool Walk::select_or_skip() noexcept {
    if (select(source_->indices + row_)) return true;
    ++row_;
    return false;
}

bool Walk::next_run(std::size_t visited) noexcept {
    if (stamps_) stamp(run_.indices, visited);
    row_ += visited;
    while (row_ < end_ || next_source()) {
        if (driving_set_ || sparse_terms_ || relations_ ? select_or_skip() : next_in_table()) return true;
    }
    return false;
}

std::span<const std::uint32_t> Walk::next_candidates() noexcept {
    if (stamps_) stamp(run_.indices, unstamped_);
    if (!next_source()) return {};
    return {source_->indices, end_};
}

bool Walk::check_candidate(const std::uint32_t* candidate) noexcept {
    if (stamps_) stamp(run_.indices, unstamped_);
    return select(candidate);
}

void Walk::stamp_run(std::size_t visited) noexcept {
    if (stamps_) stamp(run_.indices, std::min(visited, unstamped_));
}

// Stamping comes after the callback, so that a change filter run from inside it misses nothing.
void Walk::stamp(const std::uint32_t* indices, std::size_t count) noexcept {
    unstamped_ = 0;
    if (count == 0) return;
    // Once another filter has looked, its own tick is too old for that one to notice.
    const Tick now = load_relaxed(*clock_);
    const Tick tick = own_tick_ != 0 && now == own_tick_ + 1 ? own_tick_ : now;
    for (std::size_t i = 0; i < term_count_; ++i) {
        if (!parts_[i].stamps || !cells_[i]) continue;
        Component& component = *parts_[i].component;
        // A run longer than one lies in `source_`, though its first entity may have been despawned since.
        if (count > 1) raise_stamp(component.column_ticks[source_->id], tick);
        if (count == 1) mark_changed(*store_, component, indices[0], tick);
        if (count == 1 || !component.type.per_entity) continue;
        for (const std::uint32_t index : std::span{indices, count}) raise_stamp(component.entity_ticks.at(index), tick);
    }
}

std::size_t count_matches(const Selection& selection) noexcept {
    Walk walk(selection, Walk::Purpose::count);
    std::size_t total = 0;
    for (std::size_t visited = 0; walk.next_run(visited); total += visited) visited = walk.run().count;
    return total;
}

Entity first_match(const Selection& selection) noexcept {
    Walk walk(selection, Walk::Purpose::count);
    return walk.next_run(0) ? entity_at(*selection.store, *walk.run().indices) : Entity{};
}

}  // namespace kitloft::detail

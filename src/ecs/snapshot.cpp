#include <algorithm>
#include <string>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/ecs/world.hpp>

#include "saved_world.hpp"
#include "world_access.hpp"

namespace kitloft {
namespace detail {

namespace {

Result<void> check_can_copy(const State& state) {
    for (const auto& component : state.components) {
        const ComponentType& type = component->type;
        if (type.skipped || can_copy(type)) continue;
        const bool held = component->resource || component->set.size != 0 ||
                          (component->relation && full(*component->relation).size() != 0) ||
                          (component->events && component->events->first() != component->events->end()) ||
                          std::ranges::any_of(component->tables, [](const Table* table) { return table->size != 0; });
        if (held) return copy_refusal(type, "snapshot");
    }
    return {};
}

Tick stamp_of(const Table& table, const Component& component) noexcept {
    return component.type.sparse ? table.arrived : std::max(table.arrived, component.column_ticks[table.id]);
}

void save_stamps(SavedTable& into, const Table& table) {
    into.arrived = table.arrived;
    into.stamps.size = 0;
    for (const Component* component : table.components) {
        into.stamps.push(component->watched ? stamp_of(table, *component) : 0);
        if (!component->watched || !component->type.per_entity) continue;
        for (const std::uint32_t index : into.indices) into.stamps.push(component->entity_ticks.get(index));
    }
}

/// Fills a list with tables in order of rank. Each takes the memory that it had in the last snapshot.
class TableSaver {
public:
    explicit TableSaver(std::list<SavedTable>& list) : list_(list), next_(list.begin()) {}

    void save(const Table& table, std::uint32_t rank) {
        if (table.size == 0) return;
        while (next_ != list_.end() && next_->rank < rank) next_ = list_.erase(next_);
        SavedTable& into = next_ != list_.end() && next_->rank == rank ? *next_++ : *list_.emplace(next_);
        into.id = table.id;
        into.rank = rank;
        assign(into.indices, table.indices, table.size);
        into.columns.resize(table.components.size);
        for (std::size_t i = 0; i < table.components.size; ++i) {
            save_cells(into.columns[i], table.components[i]->type, column_of(table, *table.components[i]), table.size);
        }
    }
    void finish() { list_.erase(next_, list_.end()); }

private:
    std::list<SavedTable>& list_;
    std::list<SavedTable>::iterator next_;
};

void save_tables(SavedWorld& into, const State& state) {
    into.table_history = state.table_history;
    TableSaver tables{into.tables};
    for (const Table* table : state.active_tables) tables.save(*table, table->rank);
    tables.finish();
    TableSaver sets{into.sets};
    for (const Component* component : state.sparse_components) sets.save(component->set, component->id);
    sets.finish();
}

/// After `save_tables`.
void save_changes(SavedWorld& into, const State& state) {
    // Another thread that only reads may be making a type's first filter.
    const std::lock_guard lock{state.changes.watch_mutex};
    into.types.clear();
    for (const auto& component : state.components) into.types.push_back(component->type);
    for (SavedTable& table : into.tables) save_stamps(table, *state.table_order[table.rank]);
    for (SavedTable& set : into.sets) save_stamps(set, state.components[set.rank]->set);
    state.changes.filters.save(into.filters);
    into.tick = load_relaxed(state.tick);
}

void save_events(SavedEvents& into, const ComponentType& type, const EventQueue& queue) {
    into.events.reset(type, static_cast<std::size_t>(queue.end() - queue.first()));
    for (std::uint64_t number = queue.first(); number != queue.end(); ++number) {
        into.events.append_copies(queue.at(number), 1);
    }
    into.readers = queue.save_readers();
}

void save_relations(SavedWorld& into, const State& state) {
    std::size_t used = 0;
    for (const auto& relation : state.relations.types) {
        const ComponentType& type = relation->component->type;
        if (type.skipped || relation->size() == 0) continue;
        if (used == into.relations.size()) into.relations.emplace_back();
        SavedRelation& saved = into.relations[used++];
        saved.links.clear();
        saved.values.reset(type, relation->size());
        relation->for_each([&](std::uint32_t number, const Link& link) {
            saved.links.push_back({link.slots[source_end], link.slots[target_end]});
            saved.values.append_copies(relation->cell(number), 1);
        });
    }
    while (into.relations.size() > used) into.relations.pop_back();
}

void save(SavedWorld& into, const State& state) {
    assign(into.records, state.records);
    into.first_free = state.first_free;
    into.living = state.living;
    into.hierarchy.copy_from(state.hierarchy);
    save_tables(into, state);
    save_changes(into, state);
    save_relations(into, state);

    into.resources.clear();
    into.queues.clear();
    for (const auto& component : state.components) {
        if (component->type.skipped) continue;
        if (component->resource) save_cells(into.resources.emplace_back(), component->type, component->resource, 1);
        if (component->events) save_events(into.queues.emplace_back(), component->type, *component->events);
    }
}

std::size_t bytes_of(const SavedWorld& saved) noexcept {
    std::size_t bytes = sizeof saved + saved.records.capacity * sizeof(Record) + saved.hierarchy.size_bytes();
    bytes += saved.types.capacity() * sizeof(ComponentType) + saved.filters.capacity() * sizeof(FilterRecord);
    for (const std::list<SavedTable>* list : {&saved.tables, &saved.sets}) {
        for (const SavedTable& table : *list) {
            bytes +=
                sizeof table + table.indices.capacity * sizeof(std::uint32_t) + table.stamps.capacity * sizeof(Tick);
            for (const Cells& column : table.columns) bytes += sizeof column + column.size_bytes();
        }
    }
    for (const SavedRelation& relation : saved.relations)
        bytes +=
            sizeof relation + relation.links.capacity() * sizeof(SavedRelation::Ends) + relation.values.size_bytes();
    for (const Cells& resource : saved.resources) bytes += sizeof resource + resource.size_bytes();
    for (const SavedEvents& queue : saved.queues) bytes += sizeof queue + queue.events.size_bytes();
    return bytes;
}

void expect_idle(const State& state, bool loops_allow_it, std::string_view call) noexcept {
    const auto being_read = [](const EventQueue* queue) {
        return std::ranges::any_of(queue->readers(), [](const ReadPosition* reader) { return reader->reading != 0; });
    };
    if (loops_allow_it && std::ranges::none_of(state.event_queues, being_read)) return;
    stop({call, ": a loop, an observer or an event reader is running.\nCall it after the outermost one has ended."});
}

}  // namespace

Error copy_refusal(const ComponentType& type, std::string_view call) {
    const std::string name{type.info->name};
    const std::string reason = type.snapshot_refusal
                                   ? type.snapshot_refusal
                                   : name + " is not trivially copyable.\nCall snapshot_copies<" + name +
                                         ">() to use its copy constructor, or snapshot_skips<" + name +
                                         ">() to leave it out.";
    // A type's own reason is about snapshots, and need not name it.
    const std::string subject = type.snapshot_refusal && call != "snapshot" ? name + " cannot be copied. " : "";
    return Error{std::string{call} + ": " + subject + reason, ErrorCode::unsupported};
}

void expect_no_loop(const State& state, std::string_view call) noexcept {
    expect_idle(state, load_relaxed(state.depth) == 0, call);
}

void expect_settled(const State& state, std::string_view call) noexcept {
    expect_idle(state, is_settled(state), call);
}

void SavedWorld::join_list(std::shared_ptr<SnapshotList> of_world, std::source_location where) {
    const std::lock_guard lock{of_world->mutex};
    taken_at = where;
    number = ++of_world->taken;
    place = of_world->snapshots.insert(of_world->snapshots.end(), this);
    list = std::move(of_world);
}

void SavedWorld::leave_list() noexcept {
    const std::shared_ptr<SnapshotList> left = std::exchange(list, nullptr);
    if (!left) return;
    const std::lock_guard lock{left->mutex};
    left->snapshots.erase(place);
    search_cache.reset();
}

}  // namespace detail

Snapshot::Snapshot(const Snapshot& other) noexcept : saved_(other.saved_) {
    if (saved_) ++saved_->references;
}

Snapshot::Snapshot(Snapshot&& other) noexcept : saved_(std::exchange(other.saved_, nullptr)) {}

Snapshot& Snapshot::operator=(Snapshot other) noexcept {
    std::swap(saved_, other.saved_);
    return *this;
}

Snapshot::~Snapshot() {
    if (saved_ && --saved_->references == 0) delete saved_;
}

std::size_t Snapshot::size() const noexcept {
    return saved_ ? saved_->living : 0;
}

std::size_t Snapshot::size_bytes() const noexcept {
    return saved_ ? detail::bytes_of(*saved_) : 0;
}

void World::set_snapshot_rule(const detail::ComponentType& type, detail::CopyCells copy) noexcept {
    detail::ComponentType& known = register_component(*store_, type).type;
    known.copy = copy;
    known.skipped = copy == nullptr;
}

Result<Snapshot> World::snapshot(std::source_location where) const {
    Snapshot taken;
    if (const Result<void> result = snapshot(taken, where); !result) return result.error();
    return taken;
}

Result<void> World::snapshot(Snapshot& into, std::source_location where) const {
    const detail::State& state = detail::full(*store_);
    detail::expect_settled(state, "snapshot");
    if (Result<void> copyable = detail::check_can_copy(state); !copyable) return copyable;
    Snapshot taken = std::move(into);
    if (taken.saved_ && taken.saved_->references != 1) taken = {};
    if (!taken.saved_) taken.saved_ = new detail::SavedWorld;
    taken.saved_->leave_list();
    detail::save(*taken.saved_, state);
    taken.saved_->join_list(state.snapshots, where);
    into = std::move(taken);
    return {};
}

void World::restore(const Snapshot& snapshot) {
    restore(snapshot, {});
}

void World::restore(const Snapshot& snapshot, RestoreOptions options) {
    detail::State& state = detail::full(*store_);
    detail::expect_no_loop(state, "restore");
    if (!snapshot) detail::stop({"restore: the snapshot is empty.\nFill it with World::snapshot first."});
    // The snapshot may belong to a component or resource that is about to be replaced.
    const Snapshot kept = snapshot;  // NOLINT(performance-unnecessary-copy-initialization): the copy keeps it alive.
    restore_world(state, *kept.saved_, options);
    detail::run_restore_observers(*this);
}

}  // namespace kitloft

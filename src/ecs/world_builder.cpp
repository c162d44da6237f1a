#include <unordered_set>

#include <kitloft/ecs/world.hpp>

#include "disabled.hpp"
#include "saved_world.hpp"
#include "world_access.hpp"

namespace kitloft::detail {
namespace {

/// Stands for an entity's table until it has one. Any number but `dead_table` would do.
constexpr std::uint32_t unplaced_table = pending_table;

struct BuiltColumn {
    CellMaker maker{};
    Cells values{};
    SavedTable* table = nullptr;          ///< Null if the values go to their `owners` one by one.
    std::vector<std::uint32_t> owners{};  ///< Their slots.
};

struct BuiltRelation {
    CellMaker maker{};
    std::size_t capacity = 0;
    std::unordered_set<std::uint64_t> taken{};  ///< Pairs of slots; or sources, if each may have one target.
};

/// A component that some entities get by default.
struct DefaultValues {
    CellMaker maker{};
    std::vector<std::uint32_t> owners{};
    bool in_table = false;  ///< It is a column of their table already.
};

/// Moves a value onto an entity, in place of any that it has, and runs no observers.
void put_without_observers(State& state, Component& component, std::uint32_t slot, void* from) noexcept {
    void* cell = find_cell(state, component, slot);
    if (cell != nullptr) destroy(component.type, cell, 1);
    relocate(component.type, cell != nullptr ? cell : insert_cell(state, component, slot), from, 1);
    if (component.watched) mark_changed(state, component, slot, state.tick);
}

void put_scattered(State& state, BuiltColumn& column) noexcept {
    Component& component = register_component(state, column.values.type());
    for (std::size_t row = 0; row < column.owners.size(); ++row) {
        put_without_observers(state, component, column.owners[row], column.values.at(row));
    }
    column.values.forget();
}

/// Leaves among the owners only those that lacked the component.
void put_missing_defaults(State& state, DefaultValues& defaults) {
    Component& component = register_component(state, *defaults.maker.type);
    std::erase_if(defaults.owners, [&](std::uint32_t slot) { return find_cell(state, component, slot) != nullptr; });
    Cells made;
    made.reset(component.type, 1);
    for (const std::uint32_t slot : defaults.owners) {
        defaults.maker.construct(made.at(0));
        put_without_observers(state, component, slot, made.at(0));
    }
}

}  // namespace

struct WorldBuilder::Contents {
    bool take_slot(Entity id, std::uint32_t table) noexcept {
        if (id.index() == 0 || id.index() >= taken.size() || taken[id.index()]) return false;
        taken[id.index()] = true;
        --missing_slots;
        entities.records[id.index()] = {id.generation(), table, 0};
        return true;
    }

    ColumnId add_column(const CellMaker& maker, std::size_t rows, SavedTable* table) {
        columns.push_back({.maker = maker, .table = table});
        columns.back().values.reset(*maker.type, rows);
        return ColumnId{columns.size() - 1};
    }

    BuiltColumn& column(ColumnId id) noexcept { return columns[static_cast<std::size_t>(id)]; }

    SavedWorld entities;
    std::vector<bool> taken;  ///< By slot.
    std::size_t missing_slots = 0;
    std::uint32_t last_free = 0;
    std::vector<BuiltColumn> columns;
    std::vector<BuiltRelation> relations;  ///< Beside those of `entities`.
    std::vector<DefaultValues> defaults;
};

WorldBuilder::WorldBuilder(std::uint32_t slots) : contents_(std::make_unique<Contents>()) {
    contents_->entities.records.extend(std::size_t{slots} + 1, {0, dead_table, 0});
    contents_->taken.resize(contents_->entities.records.size);
    contents_->missing_slots = slots;
}

WorldBuilder::~WorldBuilder() = default;

std::size_t WorldBuilder::missing_slots() const noexcept {
    return contents_->missing_slots;
}

bool WorldBuilder::has_entity(Entity id) const noexcept {
    const Array<Record>& records = contents_->entities.records;
    return id.index() < records.size && records[id.index()].table == unplaced_table &&
           records[id.index()].generation == id.generation();
}

void WorldBuilder::begin_archetype(std::size_t rows) {
    contents_->entities.tables.emplace_back().indices.reserve(rows);
}

bool WorldBuilder::add_entity(Entity id) noexcept {
    if (id.generation() == 0 || !contents_->take_slot(id, unplaced_table)) return false;
    contents_->entities.tables.back().indices.push(id.index());
    ++contents_->entities.living;
    return true;
}

bool WorldBuilder::add_free_id(Entity id) noexcept {
    if (!contents_->take_slot(id, dead_table)) return false;
    if (id.generation() == 0) return true;
    SavedWorld& entities = contents_->entities;
    (contents_->last_free == 0 ? entities.first_free : entities.records[contents_->last_free].row) = id.index();
    contents_->last_free = id.index();
    return true;
}

bool WorldBuilder::add_child(Entity parent, Entity child) noexcept {
    Hierarchy& hierarchy = contents_->entities.hierarchy;
    if (hierarchy.parent(child.index()) != 0 || hierarchy.within(parent.index(), child.index())) return false;
    hierarchy.attach(child.index(), parent.index(), 0);
    return true;
}

WorldBuilder::ColumnId WorldBuilder::add_archetype_column(const CellMaker& maker, std::size_t rows) {
    return contents_->add_column(maker, rows, maker.type->sparse ? nullptr : &contents_->entities.tables.back());
}

WorldBuilder::ColumnId WorldBuilder::add_scattered_column(const CellMaker& maker, std::size_t rows) {
    return contents_->add_column(maker, rows, nullptr);
}

void* WorldBuilder::add_value(ColumnId column, std::uint32_t owner) {
    BuiltColumn& built = contents_->column(column);
    if (built.table == nullptr) built.owners.push_back(owner);
    void* value = built.maker.construct(built.values.at(built.values.size()));
    built.values.count_in();
    return value;
}

WorldBuilder::RelationId WorldBuilder::add_relation_type(const CellMaker& maker, std::size_t count) {
    contents_->entities.relations.emplace_back().values.reset(*maker.type, count);
    contents_->relations.push_back({.maker = maker, .capacity = count});
    return RelationId{contents_->relations.size() - 1};
}

void* WorldBuilder::add_relation(RelationId type, Entity from, Entity to) {
    BuiltRelation& built = contents_->relations[static_cast<std::size_t>(type)];
    SavedRelation& saved = contents_->entities.relations[static_cast<std::size_t>(type)];
    if (!has_entity(from) || !has_entity(to) || saved.links.size() == built.capacity) return nullptr;
    const std::uint64_t key = std::uint64_t{from.index()} << 32U | (built.maker.type->one_target ? 0 : to.index());
    if (!built.taken.insert(key).second) return nullptr;
    void* value = built.maker.construct(saved.values.at(saved.values.size()));
    saved.values.count_in();
    saved.links.push_back({from.index(), to.index()});
    return value;
}

void WorldBuilder::add_defaults_to_archetype(const CellMaker& maker) {
    const Array<std::uint32_t>& slots = contents_->entities.tables.back().indices;
    contents_->defaults.push_back({maker, {slots.begin(), slots.end()}, !maker.type->sparse});
    if (maker.type->sparse) return;
    const ColumnId column = add_archetype_column(maker, slots.size);
    for (const std::uint32_t slot : slots) static_cast<void>(add_value(column, slot));
}

void WorldBuilder::add_defaults_beside(ColumnId column, const CellMaker& maker) {
    contents_->defaults.push_back({maker, contents_->column(column).owners});
}

void WorldBuilder::move_into(World& world) {
    for (BuiltColumn& column : contents_->columns) {
        if (column.table != nullptr) column.table->columns.push_back(std::move(column.values));
    }
    State& state = full(store_of(world));
    replace_entities(state, contents_->entities);
    for (BuiltColumn& column : contents_->columns) {
        if (column.table == nullptr) put_scattered(state, column);
    }
    for (DefaultValues& defaults : contents_->defaults) {
        if (!defaults.in_table) put_missing_defaults(state, defaults);
    }
    update_all_dormant(state);
}

void WorldBuilder::run_added_hooks(World& world) const {
    State& state = full(store_of(world));
    const World::Loop loop{world};
    for (const DefaultValues& defaults : contents_->defaults) {
        const Component& component = register_component(state, *defaults.maker.type);
        if (component.type.on_added == nullptr) continue;
        for (const std::uint32_t slot : defaults.owners) {
            // Inside a loop no slot is reused, so it still means the entity that was built.
            const Entity entity = entity_at(state, slot);
            void* cell = world.alive(entity) ? find_cell(state, component, slot) : nullptr;
            if (cell != nullptr) component.type.on_added(world, entity, cell);
        }
    }
}

}  // namespace kitloft::detail

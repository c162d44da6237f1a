#include "reflect/saved_game/unknown_relations.hpp"

#include <algorithm>

namespace kitloft::detail {
namespace {

/// The type may have been described since the load, and a real relation made in the place of the kept one.
bool is_superseded(const World& world, const SchemaState& schema, const KeptRelation& kept) {
    const Description* now = schema.relations.find_saved(kept.row->value.type->name);
    if (now == nullptr) return false;
    if (SchemaAccess::type(*now).cell.type->one_target) return !world.targets(kept.from, now->type()).empty();
    return static_cast<bool>(now->find(world, kept.from, kept.to));
}

}  // namespace

void UnknownRelationGatherer::add(Entity from, Entity to, UnknownValue value) {
    by_pair_[{from, to}].rows.push_back({std::move(value), count_++});
}

void UnknownRelationGatherer::move_into(WorldBuilder& builder) && {
    if (by_pair_.empty()) return;
    const auto type = builder.add_relation_type(cell_maker<UnknownRelations>(), by_pair_.size());
    for (auto& [pair, relations] : by_pair_) {
        *static_cast<UnknownRelations*>(builder.add_relation(type, pair.first, pair.second)) = std::move(relations);
    }
}

KeptRelations unknown_relations_to_save(const World& world, const SchemaState& schema) {
    KeptRelations by_declaration;
    for_each_relation(world, type_id<UnknownRelations>(), [&](Entity from, Entity to, const void* value) {
        for (const UnknownRelations::Row& row : static_cast<const UnknownRelations*>(value)->rows) {
            const KeptRelation kept{from, to, &row};
            if (!is_superseded(world, schema, kept)) by_declaration[row.value.type->declaration].push_back(kept);
        }
    });
    for (auto& [declaration, rows] : by_declaration) {
        // Stable, since a clone's has the same place as its original's.
        std::ranges::stable_sort(rows, {}, [](const KeptRelation& kept) { return kept.row->order; });
    }
    return by_declaration;
}

}  // namespace kitloft::detail

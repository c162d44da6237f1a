#include "reflect/transfer/state_changes.hpp"

namespace kitloft::detail {
namespace {

template <class Parts>
void swap_totals(const DeltaSchema& schema, const Parts& old_parts, const Parts& new_parts,
                 StateTotals& totals) noexcept {
    for (const auto& [key, part] : new_parts) {
        const auto old_part = old_parts.find(key);
        if (old_part != old_parts.end()) totals.subtract(totals_of(schema, key, old_part->second));
        totals.add(totals_of(schema, key, part));
    }
}

template <class Parts, class IsGone>
void replace_parts(Parts& old_parts, Parts& new_parts, const IsGone& is_gone) noexcept {
    while (!new_parts.empty()) {
        auto part = new_parts.extract(new_parts.begin());
        old_parts.erase(part.key());
        if (!is_gone(part)) old_parts.insert(std::move(part));
    }
}

}  // namespace

StateTotals StateChanges::totals_in(const CapturedState& state) const noexcept {
    const DeltaSchema& schema = *state.schema;
    StateTotals totals = state.totals;
    swap_totals(schema, state.entities, entities, totals);
    for (const std::uint64_t id : despawned) totals.subtract(totals_of(schema, id, entities.find(id)->second));
    swap_totals(schema, state.families, families, totals);
    swap_totals(schema, state.relations, relations, totals);
    return totals;
}

void StateChanges::move_into(CapturedState& state, StateTotals totals) noexcept {
    const auto is_empty = [](const auto& list) { return list.mapped().empty(); };
    replace_parts(state.entities, entities, [this](const auto& entity) { return despawned.contains(entity.key()); });
    replace_parts(state.families, families, is_empty);
    replace_parts(state.relations, relations, is_empty);
    state.totals = totals;
}

}  // namespace kitloft::detail

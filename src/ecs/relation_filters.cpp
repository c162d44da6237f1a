#include "relation_filters.hpp"

#include <algorithm>
#include <iterator>

#include "state.hpp"

namespace kitloft::detail {

RelationFilters::RelationFilters(const Store& store, std::span<const Term> filters) : store_(&store) {
    std::ranges::copy_if(filters, std::back_inserter(filters_), [](const Term& filter) {
        return filter.need == Need::related || filter.need == Need::unrelated;
    });
}

// Looked up each time, since the loop's callback may be the first to use the type.
const FullRelation* RelationFilters::relation_in(const Term& filter) const noexcept {
    const Relation* const relation = look_up_component(*store_, *filter.type->info).relation;
    return relation ? &full(*relation) : nullptr;
}

bool RelationFilters::pass(std::uint32_t index, bool throughout) const noexcept {
    using AtLoopStart = FullRelation::AtLoopStart;
    return std::ranges::all_of(filters_, [&](const Term& filter) {
        const bool wanted = filter.need == Need::related;
        const FullRelation* const relation = relation_in(filter);
        if (!relation) return !wanted;
        if (!filter.has_target) {
            const AtLoopStart failing = wanted ? AtLoopStart::no_target : AtLoopStart::some_target;
            if (throughout && relation->at_loop_start.get(index) == failing) return false;
            return (relation->lists[source_end].get(index).size != 0) == wanted;
        }
        const std::uint32_t link = is_alive(*store_, filter.target) ? relation->find(index, filter.target.index()) : 0;
        return wanted ? link != 0 && (!throughout || link < relation->first_new_link) : link == 0;
    });
}

bool RelationFilters::pass_now(std::uint32_t index) const noexcept {
    return pass(index, false);
}

bool RelationFilters::pass_throughout(std::uint32_t index) const noexcept {
    return pass(index, true);
}

void RelationFilters::list_sources_of_target(const Term& filter) {
    const FullRelation* const relation = relation_in(filter);
    std::uint32_t link = list_of(*store_, relation, target_end, filter.target).first;
    for (; link != 0; link = relation->links[link].next[target_end]) {
        candidates_.push_back(relation->links[link].slots[source_end]);
    }
}

void RelationFilters::list_all_sources(const Term& filter) {
    const FullRelation* const relation = relation_in(filter);
    if (!relation) return;
    relation->for_each([&](std::uint32_t number, const Link& link) {
        const std::uint32_t from = link.slots[source_end];
        if (relation->lists[source_end].get(from).first == number) candidates_.push_back(from);
    });
}

const Table* RelationFilters::list_candidates(std::size_t other_candidates) {
    const auto names_target = [](const Term& filter) { return filter.need == Need::related && filter.has_target; };
    const auto is_rare = [&](const Term& filter) {
        const FullRelation* const relation = relation_in(filter);
        return filter.need == Need::related && (!relation || relation->size() < other_candidates);
    };
    if (const auto with_target = std::ranges::find_if(filters_, names_target); with_target != filters_.end()) {
        list_sources_of_target(*with_target);
    } else if (const auto rare = std::ranges::find_if(filters_, is_rare); rare != filters_.end()) {
        list_all_sources(*rare);
    } else {
        return nullptr;
    }
    list_.indices = candidates_.data();
    list_.size = static_cast<std::uint32_t>(candidates_.size());
    return &list_;
}

}  // namespace kitloft::detail

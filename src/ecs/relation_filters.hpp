#pragma once

// The relation filters of one loop.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <kitloft/ecs/detail/walk.hpp>

#include "relations.hpp"

namespace kitloft::detail {

class RelationFilters {
public:
    /// Takes those of `filters` that name a relation.
    RelationFilters(const Store& store, std::span<const Term> filters);

    /// Whether a living entity passes them all now.
    [[nodiscard]] bool pass_now(std::uint32_t index) const noexcept;
    /// Whether it also did when the outermost loop began.
    [[nodiscard]] bool pass_throughout(std::uint32_t index) const noexcept;

    /// Lists the entities that may pass, as the rows of a table with no columns. Returns null if it is better to test
    /// the `other_candidates` that the loop would have otherwise.
    [[nodiscard]] const Table* list_candidates(std::size_t other_candidates);

    std::size_t holders = 1;

private:
    [[nodiscard]] const FullRelation* relation_in(const Term& filter) const noexcept;
    [[nodiscard]] bool pass(std::uint32_t index, bool throughout) const noexcept;
    void list_sources_of_target(const Term& filter);
    void list_all_sources(const Term& filter);

    const Store* store_;
    std::vector<Term> filters_;
    std::vector<std::uint32_t> candidates_;
    Table list_;
};

}  // namespace kitloft::detail

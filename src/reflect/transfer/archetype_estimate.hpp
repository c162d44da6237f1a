#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "reflect/transfer/untrusted_input.hpp"
#include "reflect/transfer/world_edit.hpp"

namespace kitloft::detail {

/// Estimates the memory of the tables that input makes a world create. There is one for each set of components that an
/// entity passes through, and it outlasts the entity, so a few bytes of input can cost far more than their values.
class ArchetypeEstimate {
public:
    /// The sets that `earlier` has are not counted again. Unless it is null, it must outlive every call to `spend`.
    explicit ArchetypeEstimate(const ArchetypeEstimate* earlier = nullptr) noexcept : earlier_(earlier) {}

    /// Counts an entity that has `components`, and then loses and gains some, one at a time and in the order given.
    Result<void> spend(std::vector<const Description*> components, std::span<const WorldEdit::Place> removed,
                       std::span<const WorldEdit::NewComponent> added, DecodingBudget& budget);

    [[nodiscard]] std::uint64_t bytes() const noexcept { return bytes_; }

    /// Takes all from one that was made with this as its `earlier`. Allocates nothing.
    void take(ArchetypeEstimate& later) noexcept;

private:
    using Archetype = std::vector<const Description*>;  ///< Sorted by address.

    Result<void> spend_if_new(const Archetype& archetype, DecodingBudget& budget);

    const ArchetypeEstimate* earlier_;
    std::set<Archetype> known_;
    std::uint64_t bytes_ = 0;
};

}  // namespace kitloft::detail

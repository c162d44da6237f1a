#include "reflect/transfer/archetype_estimate.hpp"

#include <algorithm>
#include <utility>

namespace kitloft::detail {
namespace {

bool is_sparse_component(const Description* component) noexcept {
    return SchemaAccess::type(*component).cell.type->sparse;
}

}  // namespace

Result<void> ArchetypeEstimate::spend(std::vector<const Description*> components,
                                      std::span<const WorldEdit::Place> removed,
                                      std::span<const WorldEdit::NewComponent> added, DecodingBudget& budget) {
    std::erase_if(components, is_sparse_component);
    std::ranges::sort(components);
    for (const WorldEdit::Place& place : removed) {
        if (std::erase(components, place.description) == 0) continue;
        if (Result<void> spent = spend_if_new(components, budget); !spent) return spent;
    }
    for (const WorldEdit::NewComponent& component : added) {
        if (is_sparse_component(component.description)) continue;
        components.insert(std::ranges::upper_bound(components, component.description), component.description);
        if (Result<void> spent = spend_if_new(components, budget); !spent) return spent;
    }
    return {};
}

void ArchetypeEstimate::take(ArchetypeEstimate& later) noexcept {
    known_.merge(later.known_);
    bytes_ += std::exchange(later.bytes_, 0);
}

Result<void> ArchetypeEstimate::spend_if_new(const Archetype& archetype, DecodingBudget& budget) {
    constexpr std::uint64_t table_bytes = 512;
    constexpr std::uint64_t column_bytes = 128;
    constexpr std::uint64_t least_rows = 4;
    if ((earlier_ != nullptr && earlier_->known_.contains(archetype)) || !known_.insert(archetype).second) return {};
    std::uint64_t bytes = table_bytes;
    for (const Description* component : archetype) {
        bytes += column_bytes + least_rows * SchemaAccess::type(*component).cell.type->size;
    }
    bytes_ += bytes;
    return budget.spend(bytes);
}

}  // namespace kitloft::detail

#include "reflect/transfer/captured_state.hpp"

#include <kitloft/core/detail/fnv.hpp>

#include "reflect/transfer/untrusted_input.hpp"

namespace kitloft::detail {
namespace {

/// Hashes one entity or list. Deltas hold the result, so it must not change within a format.
class PartHash {
public:
    enum class Kind : std::uint8_t { entity, family, relations };

    PartHash(Kind kind, std::uint64_t key) noexcept {
        add(static_cast<std::uint64_t>(kind));
        add(key);
    }

    /// The shift carries high bits down, so that changes to two parts do not cancel in their sum.
    void add(std::uint64_t number) noexcept {
        hash_ = (hash_ ^ number) * 0x9e3779b97f4a7c15U;
        hash_ ^= hash_ >> 32U;
    }
    void add(std::string_view packed) noexcept { add(fnv1a_64(packed)); }

    [[nodiscard]] StateTotals with_bytes(std::uint64_t bytes) noexcept {
        add(std::uint64_t{0});
        return {hash_, bytes};
    }

private:
    std::uint64_t hash_ = fnv1a_64_basis;
};

std::uint64_t captured_bytes(const DeltaType& type, const std::string& packed) noexcept {
    return DecodingBudget::record_bytes + type.size_bytes + 2 * std::uint64_t{packed.size()};
}

}  // namespace

StateTotals totals_of(const DeltaSchema& schema, std::uint64_t id, const CapturedEntity& entity) noexcept {
    PartHash hash{PartHash::Kind::entity, id};
    hash.add(std::uint64_t{entity.enabled ? 1U : 0U});
    std::uint64_t bytes = DecodingBudget::record_bytes;
    for (const auto& [type, packed] : entity.components) {
        hash.add(std::uint64_t{type});
        hash.add(packed);
        bytes += captured_bytes(schema.components[type], packed);
    }
    return hash.with_bytes(bytes);
}

StateTotals totals_of(const DeltaSchema& /*schema*/, std::uint64_t parent, const CapturedChildren& children) noexcept {
    if (children.empty()) return {};
    PartHash hash{PartHash::Kind::family, parent};
    for (const std::uint64_t child : children) hash.add(child);
    return hash.with_bytes(DecodingBudget::record_bytes + std::uint64_t{children.size()} * sizeof(std::uint64_t));
}

StateTotals totals_of(const DeltaSchema& schema, std::uint64_t type, const CapturedRelations& relations) noexcept {
    if (relations.empty()) return {};
    PartHash hash{PartHash::Kind::relations, type};
    std::uint64_t bytes = 0;
    for (const auto& [from, to, packed] : relations) {
        hash.add(from);
        hash.add(to);
        hash.add(packed);
        bytes += captured_bytes(schema.relations[static_cast<std::size_t>(type)], packed);
    }
    return hash.with_bytes(bytes);
}

}  // namespace kitloft::detail

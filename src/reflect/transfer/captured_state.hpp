#pragma once

// What a `Capture` holds. Entities are named by network id, from 1.
//
// Where one that was not captured may be meant, there is a reference: twice the id, plus 1 for such an outsider. So a
// field changes when its entity enters or leaves the capture, and a delta then tells the receiver to map it again.

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <kitloft/ecs/entity.hpp>

#include "reflect/transfer/delta_schema.hpp"

namespace kitloft::detail {

inline constexpr std::uint64_t largest_network_id = (std::uint64_t{1} << 60U) - 1;

[[nodiscard]] constexpr std::uint64_t member_reference(std::uint64_t id) noexcept {
    return 2 * id;
}
[[nodiscard]] constexpr std::uint64_t referenced_id(std::uint64_t reference) noexcept {
    return reference / 2;
}
[[nodiscard]] constexpr bool is_outsider(std::uint64_t reference) noexcept {
    return reference % 2 != 0;
}
[[nodiscard]] constexpr bool is_reference(std::uint64_t number) noexcept {
    return referenced_id(number) != 0 && referenced_id(number) <= largest_network_id;
}

/// Carries a reference in an `Entity` until the world has one for it. Its index is odd, so it is never taken for null.
[[nodiscard]] constexpr Entity placeholder(std::uint64_t reference) noexcept {
    return Entity::from_bits(2 * reference + 1);
}
[[nodiscard]] constexpr std::uint64_t reference_in(Entity placeholder) noexcept {
    return placeholder.bits() / 2;
}

struct CapturedComponent {
    std::size_t type = 0;  ///< In `DeltaSchema::components`.
    std::string packed{};

    friend bool operator==(const CapturedComponent&, const CapturedComponent&) = default;
};

struct CapturedEntity {
    bool enabled = true;
    std::vector<CapturedComponent> components{};  ///< In order of type.

    // These repeat what the lists say, so that a delta can be checked without searching those.
    std::uint64_t parent = 0;       ///< A reference.
    std::size_t relation_ends = 0;  ///< How often it is a source or a target.

    /// Compares only the flag and the components.
    friend bool operator==(const CapturedEntity& a, const CapturedEntity& b) noexcept {
        return a.enabled == b.enabled && a.components == b.components;
    }
};

struct CapturedRelation {
    std::uint64_t from = 0;  ///< An id.
    std::uint64_t to = 0;    ///< A reference.
    std::string packed{};

    friend bool operator==(const CapturedRelation&, const CapturedRelation&) = default;
};

using CapturedChildren = std::vector<std::uint64_t>;
using CapturedRelations = std::vector<CapturedRelation>;

/// Sums over the entities and lists of a state, so that a delta can update them for only what it touches.
struct StateTotals {
    std::uint64_t hash = 0;
    std::uint64_t bytes = 0;  ///< An estimate of the memory in the state and in a world that follows it.

    void add(StateTotals part) noexcept {
        hash += part.hash;
        bytes += part.bytes;
    }
    void subtract(StateTotals part) noexcept {
        hash -= part.hash;
        bytes -= part.bytes;
    }
    /// What a delta says of the state from which it starts.
    [[nodiscard]] std::uint32_t short_hash() const noexcept { return static_cast<std::uint32_t>(hash >> 32U); }
};

/// It has no empty list.
struct CapturedState {
    std::shared_ptr<const DeltaSchema> schema{};
    std::map<std::uint64_t, CapturedEntity> entities{};
    std::map<std::uint64_t, CapturedChildren> families{};    ///< By a reference to the parent.
    std::map<std::uint64_t, CapturedRelations> relations{};  ///< By index in `DeltaSchema::relations`.
    StateTotals totals{};
};

// Each takes a key and a value of one of those maps. An empty list counts for nothing.
[[nodiscard]] StateTotals totals_of(const DeltaSchema& schema, std::uint64_t id, const CapturedEntity& entity) noexcept;
[[nodiscard]] StateTotals totals_of(const DeltaSchema& schema, std::uint64_t parent,
                                    const CapturedChildren& children) noexcept;
[[nodiscard]] StateTotals totals_of(const DeltaSchema& schema, std::uint64_t type,
                                    const CapturedRelations& relations) noexcept;

}  // namespace kitloft::detail

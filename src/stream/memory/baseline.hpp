#pragma once

// A baseline is what an entity keeps of how its file made it, to tell later what the game has changed. It has only
// hashes, so it is small, holds no asset, and stays true when the file is patched. Each entry is an address in its high
// half and the hash of a value in its low half, and they are sorted. What has no entry had its default.
// Saved games hold baselines, so the hashes must never change.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "save/scenes/fingerprint.hpp"
#include "stream/memory/tracked_types.hpp"

namespace kitloft::detail {

/// What an entity has besides components. Each is a 64-bit hash, which is 0 by default.
enum class BaselineLink : std::uint32_t { parent, disabled, relations };

/// One relation's share of `BaselineLink::relations`, which is their sum.
[[nodiscard]] std::uint64_t hash_relation(const Description& relation, std::uint64_t target_key, ValueView value,
                                          const KeyOf& key_of);

class BaselineWriter {
public:
    void add(const TrackedType& type, ValueView value, const KeyOf& key_of);
    void add(BaselineLink link, std::uint64_t hash);
    /// Leaves the writer empty.
    [[nodiscard]] std::vector<std::uint64_t> take();

private:
    std::vector<std::uint64_t> entries_;
};

/// Compares an entity with its baseline.
class BaselineReader {
public:
    BaselineReader(std::span<const std::uint64_t> entries, const TrackedTypes& types);

    [[nodiscard]] bool has(const TrackedType& type) const noexcept { return find(type.address).has_value(); }
    [[nodiscard]] bool differs(const TrackedField& field, ValueView value, const KeyOf& key_of) const;
    [[nodiscard]] bool differs(BaselineLink link, std::uint64_t hash) const noexcept;
    /// Calls `visit(const TrackedType&)` for each component that it had.
    template <class Visit>
    void each_component(const Visit& visit) const {
        for (const std::uint64_t entry : entries_) {
            if (static_cast<std::uint32_t>(entry) != 0) continue;
            if (const TrackedType* type = types_->at_address(static_cast<std::uint32_t>(entry >> 32U))) visit(*type);
        }
    }

private:
    [[nodiscard]] std::optional<std::uint32_t> find(std::uint32_t address) const noexcept;

    const TrackedTypes* types_;
    std::vector<std::uint64_t> entries_;
};

}  // namespace kitloft::detail

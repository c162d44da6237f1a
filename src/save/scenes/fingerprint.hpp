#pragma once

// What an instance remembers of the scene that it was made from, to tell later which fields the file changed and which
// the game did. It has only hashes, so it holds no asset. Saved games store it, so the hashes must never change.

#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/core/detail/fnv.hpp>
#include <kitloft/save/schema.hpp>

namespace kitloft::detail {

/// Hashes the component's name in saved games, which does not depend on the compiler or on the game's other names.
[[nodiscard]] std::uint64_t component_path(const Description& description) noexcept;

/// Returns the key of a `HashEntry`, which stands for one part's `component_path`, `Leaf::path` or such.
[[nodiscard]] std::uint64_t address_of(std::uint64_t part_key, std::uint64_t path) noexcept;
inline constexpr std::uint64_t parent_path = 0;
inline constexpr std::uint64_t disabled_path = 1;

/// Returns what takes the place of a part's key in the addresses of the relations from one part to another.
[[nodiscard]] std::uint64_t pair_key(std::uint64_t source_key, std::uint64_t target_key) noexcept;

/// A field that changes as a whole: anything but a record.
struct Leaf {
    std::uint64_t path = 0;
    std::size_t field = 0;  ///< Which of the component's own fields it is, or is inside.
    ValueRef value{};
};

/// In the same order for every value of a type. Write through them only if the value may be written.
[[nodiscard]] std::vector<Leaf> leaves_of(const Description& description, ValueView value);

/// A path under which an earlier release of the game knew a component or leaf.
struct Renaming {
    std::uint64_t former = 0;
    std::uint64_t now = 0;
};

struct Renamings {
    std::vector<Renaming> of_components{};
    std::vector<Renaming> of_relations{};
};

[[nodiscard]] Renamings renamings_in(const Schema& schema);

/// Returns the hash of the key of the part that an entity stands for, or 0 if it is to count as no entity.
using KeyOf = std::function<std::uint64_t(Entity)>;
[[nodiscard]] std::uint32_t hash_value(ValueView value, const KeyOf& key_of);

struct HashEntry {
    std::uint64_t address = 0;
    std::uint32_t value = 0;

    friend auto operator<=>(const HashEntry&, const HashEntry&) = default;
};

struct Fingerprint {
    std::vector<std::uint64_t> parts{};  ///< The hash of each part's key, or 0 for one that is removed.
    /// Sorted. One for each parent link, disabled part, component, relation and specified leaf; a leaf that has none
    /// had its default. A component's or relation's entry holds its version.
    std::vector<HashEntry> hashes{};

    [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t address) const noexcept;

    [[nodiscard]] std::string to_text() const;
    [[nodiscard]] static Result<Fingerprint> from_text(std::string_view text);

    friend bool operator==(const Fingerprint&, const Fingerprint&) = default;
};

}  // namespace kitloft::detail

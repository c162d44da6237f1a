#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <unordered_map>
#include <vector>

#include <kitloft/save/schema.hpp>

#include "reflect/schema_state.hpp"
#include "reflect/value_walk.hpp"

namespace kitloft::detail {

/// A field that is compared as a whole: a `Leaf`, with what need be worked out only once for its type.
struct TrackedField {
    enum class Role {
        state,
        clock,       ///< Time alone changes it, which is not worth remembering.
        tile_frame,  ///< The same, if the entity has an `AnimatedTile`.
    };

    std::uint32_t address = 0;  ///< The hash of its path. Saved games hold these, so they must never change.
    std::size_t outer = 0;      ///< Which of the component's own fields it is, or is inside.
    ValueView plain{};          ///< Its default value.
    Role role = Role::state;
    std::size_t comparable_bytes = 0;  ///< Its size, if equal values have equal bytes.

    [[nodiscard]] bool is_default(ValueView value) const {
        if (comparable_bytes == 0) return same_value(value, plain);
        return std::memcmp(ValueAccess::address(value), ValueAccess::address(plain), comparable_bytes) == 0;
    }
};

/// A component that regions remember.
struct TrackedType {
    const Description* description = nullptr;
    TypeId id{};
    std::uint32_t address = 0;
    std::size_t order = 0;  ///< In which to add it: Kitloft's own first, and each after those that it requires.
    OwnedValue plain{};
    std::vector<TrackedField> fields{};
    std::vector<const TrackedType*> required{};
    bool has_references = false;
    /// Whether some of its fields can be written without the others. A game's migration may need them all.
    bool writes_in_part = false;

    /// Calls `visit(const TrackedField&, ValueRef)` for each of `fields`.
    template <class Visit>
    void each_field(ValueView whole, const Visit& visit) const {
        std::size_t next = 0;
        if (!fields.empty())
            walk(ValueAccess::refer(ValueAccess::type(whole), ValueAccess::address(whole)), next, visit);
    }

private:
    template <class Visit>
    void walk(ValueRef value, std::size_t& next, const Visit& visit) const {
        const ValueType& type = ValueAccess::type(value);
        if (type.kind != ValueKind::record) return visit(fields[next++], value);
        for (std::size_t index = 0; index < type.fields.size(); ++index)
            walk(unchecked_part(value, index), next, visit);
    }
};

/// A schema's components, as streaming sees them.
class TrackedTypes {
public:
    explicit TrackedTypes(const Schema& schema);

    [[nodiscard]] const Schema& schema() const noexcept { return schema_; }
    /// These return null for a type that is not described, is skipped, or is worked out afresh for each entity.
    [[nodiscard]] const TrackedType* find(TypeId type) const noexcept;
    [[nodiscard]] const TrackedType* at_address(std::uint32_t address) const noexcept;
    /// Null unless it is described and not skipped.
    [[nodiscard]] const Description* find_relation(TypeId type) const noexcept;
    [[nodiscard]] std::span<const TrackedType> all() const noexcept { return types_; }

    /// Turns an address that an earlier release of the game saved under a former name into today's.
    [[nodiscard]] std::uint32_t current_address(std::uint32_t address) const noexcept;
    [[nodiscard]] bool has_former_names() const noexcept { return !renamed_.empty(); }

private:
    Schema schema_;
    std::vector<TrackedType> types_;
    std::unordered_map<TypeId, const TrackedType*> by_type_;
    std::unordered_map<std::uint32_t, const TrackedType*> by_address_;
    std::unordered_map<std::uint32_t, std::uint32_t> renamed_;
};

}  // namespace kitloft::detail

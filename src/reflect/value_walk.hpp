#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <kitloft/reflect/detail/value_type.hpp>

namespace kitloft::detail {

[[nodiscard]] inline bool has_elements(const ValueType& type) noexcept {
    return type.kind == ValueKind::list || type.kind == ValueKind::optional;
}

[[nodiscard]] inline bool has_keys(const ValueType& type) noexcept {
    return type.kind == ValueKind::set || type.kind == ValueKind::map;
}

/// As `ValueView::at`, for inner loops that know the index to be in range.
[[nodiscard]] inline ValueRef unchecked_part(ValueView value, std::size_t index) noexcept {
    const ValueType& type = ValueAccess::type(value);
    void* const address = ValueAccess::address(value);
    if (has_elements(type)) return ValueAccess::refer(*type.element, type.at(address, index));
    if (has_keys(type)) return ValueAccess::refer(*type.element, type.keyed.entry_at(address, index).value);
    if (type.kind == ValueKind::variant) {
        return ValueAccess::refer(*type.alternatives[type.alternative(address)], type.at(address, 0));
    }
    const FieldType& field = type.fields[index];
    return ValueAccess::refer(*field.type, field.address_in(address));
}

/// The entries of a set or map in its own order, in linear time.
[[nodiscard]] std::vector<KeyedEntry> entries_of(ValueView container);

/// Searches a type and the types of its parts, at any depth. Returns the first that is `wanted`, or null.
[[nodiscard]] const ValueType* find_type_within(const ValueType& type,
                                                const std::function<bool(const ValueType&)>& wanted);

/// Whether a value of this type can have a part of this kind, however deep.
[[nodiscard]] bool can_contain(const ValueType& type, ValueKind kind);

/// Replaces every entity in the value, other than `Entity{}`, with what `map` gives for it.
void remap_entities(ValueRef value, const std::function<Entity(Entity)>& map);

/// Visits every entity in the value, other than `Entity{}`.
void for_each_entity(ValueView value, const std::function<void(Entity)>& visit);

/// What a typical allocator takes for a block of this size.
[[nodiscard]] constexpr std::uint64_t block_bytes(std::uint64_t size_bytes) noexcept {
    return size_bytes == 0 ? 0 : (size_bytes + sizeof(void*) + 15) / 16 * 16;
}

/// The memory that each entry takes in a resizable list, a set or a map, without what the entry itself allocates.
[[nodiscard]] std::uint64_t entry_bytes(const ValueType& container) noexcept;

/// Estimates the memory that a value's described parts have allocated. Its own size is not included.
[[nodiscard]] std::uint64_t allocated_bytes(ValueView value);

}  // namespace kitloft::detail

// What goes through all the parts of a value or a type.

#include "reflect/value_walk.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>
#include <string>
#include <unordered_set>

namespace kitloft {
namespace detail {
namespace {

const ValueType* search_type(const ValueType& type, const std::function<bool(const ValueType&)>& wanted,
                             std::unordered_set<const ValueType*>& seen) {
    if (!seen.insert(&type).second) return nullptr;
    if (wanted(type)) return &type;
    if (has_elements(type)) return search_type(*type.element, wanted, seen);
    std::vector<const ValueType*> parts;
    if (has_keys(type)) parts = {type.key, type.element};
    if (type.kind == ValueKind::variant) parts = type.alternatives;
    for (const FieldType& field : type.fields) parts.push_back(field.type);
    for (const ValueType* part : parts) {
        if (const ValueType* found = search_type(*part, wanted, seen)) return found;
    }
    return nullptr;
}

void assign_entries(ValueRef to, ValueView from) {
    const ValueType& type = ValueAccess::type(to);
    const ValueType& source = ValueAccess::type(from);
    type.keyed.clear(ValueAccess::address(to));
    for (const KeyedEntry& entry : entries_of(from)) {
        type.keyed.insert(ValueAccess::address(to), [&](KeyedEntry made) {
            ValueAccess::refer(*type.key, made.key).assign(ValueAccess::refer(*source.key, entry.key));
            if (type.kind == ValueKind::set) return true;
            ValueAccess::refer(*type.element, made.value).assign(ValueAccess::refer(*source.element, entry.value));
            return true;
        });
    }
}

/// The two have the same type and size.
bool same_entries(ValueView a, ValueView b) {
    const ValueType& type = ValueAccess::type(a);
    const auto same = [&type](KeyedEntry x, KeyedEntry y) {
        return same_value(ValueAccess::refer(*type.key, x.key), ValueAccess::refer(*type.key, y.key)) &&
               (type.kind == ValueKind::set ||
                same_value(ValueAccess::refer(*type.element, x.value), ValueAccess::refer(*type.element, y.value)));
    };
    const std::vector<KeyedEntry> entries = entries_of(a);
    if (type.keyed.ordered) return std::ranges::equal(entries, entries_of(b), same);
    // An unordered container keeps the entries of one key together, but in no set order.
    std::vector<KeyedEntry> others;
    for (std::span left{entries}; !left.empty(); left = left.subspan(others.size())) {
        others.clear();
        type.keyed.entries(ValueAccess::address(b), left.front().key, others);
        if (others.empty() || others.size() > left.size()) return false;
        if (!std::is_permutation(others.begin(), others.end(), left.begin(), same)) return false;
    }
    return true;
}

/// Whether its values have no parts that are entities or that allocate.
bool is_plain(const ValueType& type) noexcept {
    switch (type.kind) {
        case ValueKind::boolean:
        case ValueKind::integer:
        case ValueKind::unsigned_integer:
        case ValueKind::number:
        case ValueKind::enumeration:
        case ValueKind::color:
        case ValueKind::asset:
        case ValueKind::vector:
            return true;
        default:
            return false;
    }
}

void remap_entries(ValueRef container, const std::function<Entity(Entity)>& map) {
    const ValueType& type = ValueAccess::type(container);
    if (!is_plain(*type.key) && can_contain(*type.key, ValueKind::entity)) {
        type.keyed.edit_keys(ValueAccess::address(container),
                             [&](void* key) { remap_entities(ValueAccess::refer(*type.key, key), map); });
    }
    if (type.kind == ValueKind::set) return;
    for (const KeyedEntry& entry : entries_of(container)) {
        remap_entities(ValueAccess::refer(*type.element, entry.value), map);
    }
}

std::uint64_t text_bytes(ValueView value) {
    const auto* text = value.as<std::string>();
    if (text == nullptr) return block_bytes(value.text().size());
    return text->capacity() > std::string{}.capacity() ? block_bytes(text->capacity() + 1) : 0;
}

}  // namespace

std::vector<KeyedEntry> entries_of(ValueView container) {
    std::vector<KeyedEntry> entries;
    entries.reserve(container.size());
    ValueAccess::type(container).keyed.entries(ValueAccess::address(container), nullptr, entries);
    return entries;
}

const ValueType* find_type_within(const ValueType& type, const std::function<bool(const ValueType&)>& wanted) {
    std::unordered_set<const ValueType*> seen;
    return search_type(type, wanted, seen);
}

bool can_contain(const ValueType& type, ValueKind kind) {
    return find_type_within(type, [kind](const ValueType& part) { return part.kind == kind; }) != nullptr;
}

void remap_entities(ValueRef value, const std::function<Entity(Entity)>& map) {
    const ValueType& type = ValueAccess::type(value);
    if (type.kind == ValueKind::entity && value.entity()) value.set_entity(map(value.entity()));
    if (is_plain(type)) return;
    if (has_keys(type)) return remap_entries(value, map);
    for (std::size_t i = 0; i < value.size(); ++i) remap_entities(unchecked_part(value, i), map);
}

void for_each_entity(ValueView value, const std::function<void(Entity)>& visit) {
    const ValueType& type = ValueAccess::type(value);
    if (type.kind == ValueKind::entity && value.entity()) visit(value.entity());
    if (is_plain(type)) return;
    if (!has_keys(type)) {
        for (std::size_t i = 0; i < value.size(); ++i) for_each_entity(unchecked_part(value, i), visit);
        return;
    }
    for (const KeyedEntry& entry : entries_of(value)) {
        for_each_entity(ValueAccess::refer(*type.key, entry.key), visit);
        if (type.kind == ValueKind::map) for_each_entity(ValueAccess::refer(*type.element, entry.value), visit);
    }
}

std::uint64_t entry_bytes(const ValueType& container) noexcept {
    if (!has_keys(container)) return container.element->size_bytes;
    constexpr std::size_t links_bytes = 4 * sizeof(void*);
    const std::size_t value_bytes = container.kind == ValueKind::map ? container.element->size_bytes : 0;
    return block_bytes(links_bytes + container.key->size_bytes + value_bytes);
}

std::uint64_t allocated_bytes(ValueView value) {
    const ValueType& type = ValueAccess::type(value);
    if (is_plain(type)) return 0;
    if (type.kind == ValueKind::text) return text_bytes(value);
    const std::size_t size = value.size();
    std::uint64_t bytes = 0;
    if (has_keys(type)) {
        for (const KeyedEntry& entry : entries_of(value)) {
            bytes += entry_bytes(type) + allocated_bytes(ValueAccess::refer(*type.key, entry.key));
            if (type.kind == ValueKind::map) bytes += allocated_bytes(ValueAccess::refer(*type.element, entry.value));
        }
        return bytes;
    }
    if (type.kind == ValueKind::list && value.resizable()) bytes = block_bytes(size * entry_bytes(type));
    if (type.kind == ValueKind::list && is_plain(*type.element)) return bytes;
    for (std::size_t i = 0; i < size; ++i) bytes += allocated_bytes(unchecked_part(value, i));
    return bytes;
}

}  // namespace detail

using detail::ValueAccess;

void ValueRef::assign(ValueView from) const {
    if (from.type() != type()) {
        detail::stop({"ValueRef::assign: a ", from.type().name(), " is not a ", type().name(), "."});
    }
    void* const to = ValueAccess::address(*this);
    switch (kind()) {
        case ValueKind::boolean:
            return set_boolean(from.boolean());
        case ValueKind::color:
            return set_color(from.color());
        case ValueKind::entity:
            return set_entity(from.entity());
        case ValueKind::asset:
            ValueAccess::type(*this).handle(to) = from.asset();
            return;
        case ValueKind::integer:
        case ValueKind::unsigned_integer:
        case ValueKind::enumeration:
        case ValueKind::number:
            std::memmove(to, ValueAccess::address(from), ValueAccess::type(*this).width_bytes);
            return;
        case ValueKind::text:
            if (const Result<void> set = set_text(from.text()); !set) {
                detail::stop({"Schema::text: ", type().name(), " refuses its own text: ", set.error().message});
            }
            return;
        case ValueKind::set:
        case ValueKind::map:
            return detail::assign_entries(*this, from);
        default:
            if (kind() == ValueKind::variant) set_alternative(from.alternative());
            if (resizable()) resize(from.size());
            for (std::size_t i = 0; i < size(); ++i) at(i).assign(from.at(i));
    }
}

bool same_value(ValueView a, ValueView b) {
    if (!a || !b) return !a && !b;
    if (a.type() != b.type() || a.kind() != b.kind() || a.size() != b.size()) return false;
    switch (a.kind()) {
        case ValueKind::boolean:
            return a.boolean() == b.boolean();
        case ValueKind::integer:
        case ValueKind::unsigned_integer:
        case ValueKind::enumeration:
            return a.integer() == b.integer();
        case ValueKind::number:
            if (std::isnan(a.number())) return std::isnan(b.number());
            return a.number() == b.number() && std::signbit(a.number()) == std::signbit(b.number());
        case ValueKind::text:
            return a.text() == b.text();
        case ValueKind::color:
            return a.color() == b.color();
        case ValueKind::entity:
            return a.entity() == b.entity();
        case ValueKind::asset:
            return a.asset() == b.asset();
        case ValueKind::set:
        case ValueKind::map:
            return detail::same_entries(a, b);
        default:
            if (a.kind() == ValueKind::variant && a.alternative() != b.alternative()) return false;
            for (std::size_t i = 0; i < a.size(); ++i) {
                if (!same_value(a.at(i), b.at(i))) return false;
            }
            return true;
    }
}

}  // namespace kitloft

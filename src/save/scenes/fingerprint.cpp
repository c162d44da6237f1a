#include "save/scenes/fingerprint.hpp"

#include <algorithm>
#include <charconv>

#include "assets/paths.hpp"
#include "reflect/json_values.hpp"
#include "reflect/schema_state.hpp"

namespace kitloft::detail {
namespace {

std::uint64_t field_path(std::uint64_t whole, std::string_view name) noexcept {
    return fnv1a_64(name, fnv1a_64(".", whole));
}

void collect_leaves(ValueView value, std::uint64_t path, std::size_t field, std::vector<Leaf>& leaves) {
    if (value.kind() != ValueKind::record) {
        leaves.push_back({path, field, ValueAccess::refer(ValueAccess::type(value), ValueAccess::address(value))});
        return;
    }
    for (std::size_t index = 0; index < value.size(); ++index) {
        collect_leaves(value.at(index), field_path(path, value.name_at(index)), field == SIZE_MAX ? index : field,
                       leaves);
    }
}

/// `whole` is one of the paths that a value of this type has had.
void collect_renamings(const ValueType& type, Renaming whole, std::vector<Renaming>& renamings) {
    if (whole.former != whole.now) renamings.push_back(whole);
    if (type.kind != ValueKind::record) return;
    for (const FieldType& field : type.fields) {
        const std::uint64_t now = field_path(whole.now, field.name);
        collect_renamings(*field.type, {field_path(whole.former, field.name), now}, renamings);
        for (const std::string& name : field.former_names) {
            collect_renamings(*field.type, {field_path(whole.former, name), now}, renamings);
        }
    }
}

std::vector<Renaming> renamings_among(const DescriptionList& described) {
    std::vector<Renaming> renamings;
    for (const auto& [name, description] : described.by_name) {
        const ValueType& type = *SchemaAccess::type(*description).value;
        const Renaming whole{fnv1a_64(name), component_path(*description)};
        collect_renamings(type, whole, renamings);
        if (type.kind == ValueKind::record) continue;
        collect_renamings(type, {field_path(whole.former, ""), field_path(whole.now, "")}, renamings);
    }
    return renamings;
}

template <class Number>
void append_digits(std::string& text, Number number) {
    for (int shift = 8 * sizeof(Number) - 4; shift >= 0; shift -= 4) text += "0123456789abcdef"[number >> shift & 15U];
}

template <class Number>
bool take_digits(std::string_view& text, Number& number) {
    constexpr std::size_t count = 2 * sizeof(Number);
    if (text.size() < count) return false;
    const char* const start = std::to_address(text.begin());
    text.remove_prefix(count);
    return std::from_chars(start, start + count, number, 16).ptr == start + count;
}

}  // namespace

std::uint64_t component_path(const Description& description) noexcept {
    return fnv1a_64(SchemaAccess::type(description).saved_name);
}

std::uint64_t address_of(std::uint64_t part_key, std::uint64_t path) noexcept {
    const std::uint64_t spread = (part_key ^ part_key >> 32U) * 0x9e3779b97f4a7c15U;
    return (spread ^ spread >> 29U) + path;
}

std::uint64_t pair_key(std::uint64_t source_key, std::uint64_t target_key) noexcept {
    return address_of(address_of(source_key, 0), target_key);
}

std::vector<Leaf> leaves_of(const Description& description, ValueView value) {
    std::vector<Leaf> leaves;
    leaves.reserve(value.size());
    // A component that is no struct is its own leaf, and the two must not share an address.
    const std::uint64_t path = component_path(description);
    collect_leaves(value, value.kind() == ValueKind::record ? path : field_path(path, ""), SIZE_MAX, leaves);
    return leaves;
}

Renamings renamings_in(const Schema& schema) {
    const SchemaState& state = *SchemaAccess::state(schema);
    return {renamings_among(state.components), renamings_among(state.relations)};
}

std::uint32_t hash_value(ValueView value, const KeyOf& key_of) {
    std::string text;
    std::uint64_t hash = fnv1a_64_basis;
    const JsonWriting writing{.entity = [&](Entity entity) -> Result<Node> {
                                  const auto key = static_cast<std::int64_t>(key_of(entity));
                                  return key != 0 ? json_integer(key) : Node{};
                              },
                              .path = [](const AnyHandle& handle) { return fold_case(handle.path()); },
                              .drain =
                                  [&] {
                                      hash = fnv1a_64(text, hash);
                                      text.clear();
                                      return true;
                                  }};
    // What cannot be written cannot have come from a file, and no text that can is empty.
    const bool written = write_json(value, text, writing);
    hash = written ? fnv1a_64(text, hash) : fnv1a_64_basis;
    return static_cast<std::uint32_t>(hash ^ hash >> 32U);
}

std::optional<std::uint32_t> Fingerprint::find(std::uint64_t address) const noexcept {
    const auto found = std::ranges::lower_bound(hashes, address, {}, &HashEntry::address);
    if (found == hashes.end() || found->address != address) return std::nullopt;
    return found->value;
}

std::string Fingerprint::to_text() const {
    std::string text;
    for (const std::uint64_t part : parts) append_digits(text, part);
    text += ':';
    for (const HashEntry& entry : hashes) {
        append_digits(text, entry.address);
        append_digits(text, entry.value);
    }
    return text;
}

Result<Fingerprint> Fingerprint::from_text(std::string_view text) {
    Fingerprint fingerprint;
    bool whole = true;
    while (whole && !text.starts_with(':')) whole = take_digits(text, fingerprint.parts.emplace_back());
    if (whole) text.remove_prefix(1);
    while (whole && !text.empty()) {
        HashEntry& entry = fingerprint.hashes.emplace_back();
        whole = take_digits(text, entry.address) && take_digits(text, entry.value);
    }
    if (!whole || !std::ranges::is_sorted(fingerprint.hashes)) return Error{"this is not the fingerprint of a scene"};
    return fingerprint;
}

}  // namespace kitloft::detail

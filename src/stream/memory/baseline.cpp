#include "stream/memory/baseline.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "assets/paths.hpp"

namespace kitloft::detail {
namespace {

/// A value of 0 marks the entry of a component, so no other has it.
std::uint32_t entry_value(std::uint64_t hash) noexcept {
    return std::max(static_cast<std::uint32_t>(pair_key(hash, 0) >> 32U), std::uint32_t{1});
}

/// As `hash_value`, but several times as fast for the kinds that most fields have.
std::uint64_t hash_field(ValueView value, const KeyOf& key_of) {
    const ValueType& type = ValueAccess::type(value);
    std::uint64_t hash = fnv1a_64_basis;
    switch (type.kind) {
        case ValueKind::integer:
        case ValueKind::unsigned_integer:
            return pair_key(value.unsigned_integer(), hash);
        case ValueKind::number:
            // Each processor makes a NaN with other bits.
            return std::isnan(value.number()) ? hash : pair_key(std::bit_cast<std::uint64_t>(value.number()), 0);
        case ValueKind::vector:
            for (std::size_t axis = 0; axis < type.fields.size(); ++axis)
                hash = pair_key(hash, hash_field(unchecked_part(value, axis), key_of));
            return hash;
        case ValueKind::asset:
            if (value.asset().settings().empty()) return fnv1a_64(fold_case(value.asset().path()));
            [[fallthrough]];
        default:
            return hash_value(value, key_of);
    }
}

std::uint64_t baseline_entry(std::uint32_t address, std::uint32_t value) noexcept {
    return std::uint64_t{address} << 32U | value;
}

}  // namespace

std::uint64_t hash_relation(const Description& relation, std::uint64_t target_key, ValueView value,
                            const KeyOf& key_of) {
    return pair_key(pair_key(component_path(relation), target_key), hash_value(value, key_of));
}

void BaselineWriter::add(const TrackedType& type, ValueView value, const KeyOf& key_of) {
    entries_.push_back(baseline_entry(type.address, 0));
    type.each_field(value, [&](const TrackedField& field, ValueView part) {
        if (field.is_default(part)) return;
        entries_.push_back(baseline_entry(field.address, entry_value(hash_field(part, key_of))));
    });
}

void BaselineWriter::add(BaselineLink link, std::uint64_t hash) {
    if (hash != 0) entries_.push_back(baseline_entry(static_cast<std::uint32_t>(link), entry_value(hash)));
}

std::vector<std::uint64_t> BaselineWriter::take() {
    std::ranges::sort(entries_);
    std::vector<std::uint64_t> taken = entries_;
    entries_.clear();
    return taken;
}

BaselineReader::BaselineReader(std::span<const std::uint64_t> entries, const TrackedTypes& types)
    : types_(&types), entries_(entries.begin(), entries.end()) {
    if (!types.has_former_names()) return;
    for (std::uint64_t& entry : entries_) {
        entry = baseline_entry(types.current_address(static_cast<std::uint32_t>(entry >> 32U)),
                               static_cast<std::uint32_t>(entry));
    }
    std::ranges::sort(entries_);
}

std::optional<std::uint32_t> BaselineReader::find(std::uint32_t address) const noexcept {
    const auto found = std::ranges::lower_bound(entries_, baseline_entry(address, 0));
    if (found == entries_.end() || *found >> 32U != address) return std::nullopt;
    return static_cast<std::uint32_t>(*found);
}

bool BaselineReader::differs(const TrackedField& field, ValueView value, const KeyOf& key_of) const {
    const std::optional<std::uint32_t> was = find(field.address);
    return was ? *was != entry_value(hash_field(value, key_of)) : !field.is_default(value);
}

bool BaselineReader::differs(BaselineLink link, std::uint64_t hash) const noexcept {
    return find(static_cast<std::uint32_t>(link)).value_or(0) != (hash != 0 ? entry_value(hash) : 0);
}

}  // namespace kitloft::detail

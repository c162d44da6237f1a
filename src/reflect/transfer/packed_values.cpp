#include "reflect/transfer/packed_values.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "json/parse.hpp"
#include "reflect/transfer/captured_state.hpp"
#include "reflect/value_error.hpp"

namespace kitloft::detail {
namespace {

enum class Packing { varint, four_bytes, eight_bytes, json };

Packing packing_of(const FlatField& field) noexcept {
    switch (field.type->kind) {
        case ValueKind::boolean:
        case ValueKind::integer:
        case ValueKind::unsigned_integer:
        case ValueKind::enumeration:
        case ValueKind::entity:
            return Packing::varint;
        case ValueKind::color:
            return Packing::four_bytes;
        case ValueKind::number:
            return field.type->width_bytes == sizeof(float) ? Packing::four_bytes : Packing::eight_bytes;
        default:
            return Packing::json;
    }
}

/// JSON comes without its length.
std::string_view take_packed_field(const FlatField& field, DeltaCursor& from) noexcept {
    const Packing packing = packing_of(field);
    if (packing == Packing::json) return from.bytes(from.varint());
    if (packing != Packing::varint) return from.bytes(packing == Packing::four_bytes ? 4 : 8);
    const std::string_view start = from.rest();
    from.varint();
    return start.substr(0, start.size() - from.rest().size());
}

bool mask_has(std::string_view mask, std::size_t field) noexcept {
    return mask.empty() || (static_cast<std::uint8_t>(mask[field / 8]) >> (field % 8) & 1U) != 0;
}

/// Small numbers of either sign become small unsigned ones.
std::uint64_t to_zigzag(std::uint64_t bits) noexcept {
    return bits << 1U ^ (0 - (bits >> 63U));
}

std::uint64_t from_zigzag(std::uint64_t number) noexcept {
    return number >> 1U ^ (0 - (number & 1U));
}

/// Every NaN is written alike, as in saves.
void append_packed_number(std::string& out, double number, bool single) {
    if (single) {
        append_fixed(out, std::isnan(number) ? 0x7fc00000U : std::bit_cast<std::uint32_t>(static_cast<float>(number)),
                     4);
    } else {
        append_fixed(out, std::isnan(number) ? 0x7ff8000000000000U : std::bit_cast<std::uint64_t>(number), 8);
    }
}

/// Returns false if the value does not fit.
bool unpack_binary(std::string_view bytes, ValueRef into) noexcept {
    const ValueType& type = ValueAccess::type(into);
    DeltaCursor from{bytes};
    if (type.kind == ValueKind::number) {
        const std::uint64_t bits = from.fixed(bytes.size());
        return into.set_number(bytes.size() == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                                 : std::bit_cast<double>(bits));
    }
    if (type.kind == ValueKind::color) {
        const auto channel = [bytes](std::size_t at) { return static_cast<std::uint8_t>(bytes[at]); };
        into.set_color({channel(0), channel(1), channel(2), channel(3)});
        return true;
    }
    const std::uint64_t number = from.varint();
    switch (type.kind) {
        case ValueKind::boolean:
            into.set_boolean(number != 0);
            return number <= 1;
        case ValueKind::entity:
            into.set_entity(number != 0 ? placeholder(number) : Entity{});
            return number == 0 || is_reference(number);
        case ValueKind::unsigned_integer:
            return into.set_unsigned_integer(number);
        default:
            return type.is_signed ? into.set_integer(static_cast<std::int64_t>(from_zigzag(number)))
                                  : into.set_unsigned_integer(from_zigzag(number));
    }
}

/// Says how many bytes at the start and the end of `before` stay, and what goes between them.
void append_splice(std::string_view before, std::string_view after, std::string& out) {
    const auto start = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    before.remove_prefix(start);
    after.remove_prefix(start);
    const auto last = std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend());
    const auto end = static_cast<std::size_t>(last.first - before.rbegin());
    after.remove_suffix(end);
    for (const std::size_t count : {start, end, after.size()}) append_varint(out, count);
    out += after;
}

/// Appends the field with its length.
bool take_splice(std::string_view before, DeltaCursor& from, std::string& out) {
    const std::uint64_t start = from.varint();
    const std::uint64_t end = from.varint();
    const std::string_view between = from.bytes(from.varint());
    if (start > before.size() || end > before.size() - start) return false;
    append_varint(out, start + between.size() + end);
    out.append(before.substr(0, static_cast<std::size_t>(start))).append(between);
    out.append(before.substr(before.size() - static_cast<std::size_t>(end)));
    return true;
}

}  // namespace

ValuePacker::ValuePacker(std::function<std::uint64_t(Entity)> reference) : reference_(std::move(reference)) {
    writing_.positional = true;
    writing_.entity = [this](Entity entity) {
        const std::uint64_t number = reference_(entity);
        return number != 0 ? json_integer(static_cast<std::int64_t>(number)) : Node{};
    };
}

Result<std::string> ValuePacker::pack(const DeltaType& type, ValueView value) {
    std::string packed;
    for (const FlatField& field : type.fields) {
        if (const Result<void> added = pack_field(field, field.in(value), packed); !added) return added.error();
    }
    return packed;
}

Result<void> ValuePacker::pack_field(const FlatField& field, ValueView value, std::string& out) {
    switch (field.type->kind) {
        case ValueKind::boolean:
            append_varint(out, value.boolean() ? 1 : 0);
            break;
        case ValueKind::unsigned_integer:
            append_varint(out, value.unsigned_integer());
            break;
        case ValueKind::integer:
        case ValueKind::enumeration:  // As signed, since compilers differ on that.
            append_varint(out, to_zigzag(value.unsigned_integer()));
            break;
        case ValueKind::number:
            append_packed_number(out, value.number(), packing_of(field) == Packing::four_bytes);
            break;
        case ValueKind::color: {
            const Color color = value.color();
            for (const std::uint8_t channel : {color.r, color.g, color.b, color.a}) append_fixed(out, channel, 1);
            break;
        }
        case ValueKind::entity:
            append_varint(out, value.entity() ? reference_(value.entity()) : 0);
            break;
        default:
            json_.clear();
            if (Result<void> written = write_json(value, json_, writing_, field.name); !written) return written;
            append_varint(out, json_.size());
            out += json_;
    }
    return {};
}

ValueUnpacker::ValueUnpacker(DecodingBudget& budget, const HandleLoader& loader)
    : reading_(reading_within(budget, loader)) {
    reading_.positional = true;
    reading_.entity = [](const Node& from) -> Result<Entity> {
        const auto number = from.kind == Node::Kind::integer ? static_cast<std::uint64_t>(from.integer) : 0;
        if (is_reference(number)) return placeholder(number);
        return Error{"expected a reference to an entity, but found " + from.summary() + "."};
    };
}

Result<void> ValueUnpacker::unpack(const DeltaType& type, std::string_view packed, std::string_view mask,
                                   ValueRef into) {
    DeltaCursor from{packed};
    for (std::size_t i = 0; i < type.fields.size(); ++i) {
        const FlatField& field = type.fields[i];
        const std::string_view bytes = take_packed_field(field, from);
        if (!mask_has(mask, i)) continue;
        if (Result<void> read = unpack_field(field, bytes, field.in(into)); !read) return read;
    }
    return {};
}

Result<void> ValueUnpacker::unpack_field(const FlatField& field, std::string_view bytes, ValueRef into) {
    if (packing_of(field) != Packing::json) {
        if (unpack_binary(bytes, into)) return {};
        return Error{field.name + ": the value does not fit a " + std::string{field.type->id.name()} + "."};
    }
    const JsonOptions options{.max_depth = max_value_depth + 2,
                              .limit_bytes = std::uint64_t{1} << 20U,
                              .holds_data = [](std::span<const OpenContainer>) { return true; }};
    if (const Result<void> parsed = parse_json(bytes, json_, options); !parsed) {
        return Error{field.name + ": " + parsed.error().message, parsed.error().code};
    }
    return read_json(json_, into, reading_, field.name);
}

std::string_view take_packed(const DeltaType& type, DeltaCursor& from) noexcept {
    const std::string_view start = from.rest();
    for (const FlatField& field : type.fields) take_packed_field(field, from);
    return start.substr(0, start.size() - from.rest().size());
}

void append_patch(const DeltaType& type, std::string_view before, std::string_view after, std::string& out) {
    const std::size_t mask_at = out.size();
    out.append((type.fields.size() + 7) / 8, '\0');
    DeltaCursor old_fields{before};
    DeltaCursor new_fields{after};
    for (std::size_t i = 0; i < type.fields.size(); ++i) {
        const std::string_view was = take_packed_field(type.fields[i], old_fields);
        const std::string_view now = take_packed_field(type.fields[i], new_fields);
        if (was == now) continue;
        char& bits = out[mask_at + i / 8];
        bits = static_cast<char>(static_cast<std::uint8_t>(bits) | 1U << (i % 8));
        if (packing_of(type.fields[i]) == Packing::json) {
            append_splice(was, now, out);
        } else {
            out += now;
        }
    }
}

bool take_patch(const DeltaType& type, std::string_view before, DeltaCursor& from, PatchedValue& into) {
    const std::size_t count = type.fields.size();
    into.mask = from.bytes((count + 7) / 8);
    if (into.mask.find_first_not_of('\0') == std::string_view::npos) return false;
    if (count % 8 != 0 && static_cast<std::uint8_t>(into.mask.back()) >> (count % 8) != 0) return false;
    DeltaCursor old_fields{before};
    for (std::size_t i = 0; i < count; ++i) {
        const FlatField& field = type.fields[i];
        const std::string_view start = old_fields.rest();
        const std::string_view was = take_packed_field(field, old_fields);
        if (!mask_has(into.mask, i)) {
            into.packed += start.substr(0, start.size() - old_fields.rest().size());
        } else if (packing_of(field) != Packing::json) {
            into.packed += take_packed_field(field, from);
        } else if (!take_splice(was, from, into.packed)) {
            return false;
        }
    }
    return !from.failed();
}

std::vector<const FlatField*> masked_fields(const DeltaType& type, std::string_view mask) {
    std::vector<const FlatField*> fields;
    for (std::size_t i = 0; i < type.fields.size(); ++i) {
        if (mask_has(mask, i)) fields.push_back(&type.fields[i]);
    }
    return fields;
}

}  // namespace kitloft::detail

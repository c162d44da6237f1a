#include "formats/ase/user_data.hpp"

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <iterator>
#include <utility>

#include "formats/ase/file.hpp"
#include "formats/errors.hpp"

namespace kitloft::detail::ase {
namespace {

/// In the order of their numbers in the file.
enum class ValueType : std::uint16_t {
    mixed,  ///< Only for a vector's elements, each of which then says its own.
    boolean,
    int8,
    uint8,
    int16,
    uint16,
    int32,
    uint32,
    int64,
    uint64,
    fixed,
    float32,
    float64,
    text,
    point,
    size,
    rect,
    vector,
    map,
    uuid,
};

std::optional<double> read_scalar(Cursor& in, ValueType type) {
    switch (type) {
        case ValueType::boolean:
            return in.u8() != 0 ? 1 : 0;
        case ValueType::int8:
            return static_cast<std::int8_t>(in.u8());
        case ValueType::uint8:
            return in.u8();
        case ValueType::int16:
            return in.i16();
        case ValueType::uint16:
            return in.u16();
        case ValueType::int32:
            return in.i32();
        case ValueType::uint32:
            return in.u32();
        case ValueType::int64:
            return static_cast<double>(static_cast<std::int64_t>(in.u64()));
        case ValueType::uint64:
            return static_cast<double>(in.u64());
        case ValueType::fixed:
            return in.i32() / 65536.0;
        case ValueType::float32:
            return static_cast<double>(std::bit_cast<float>(in.u32()));
        case ValueType::float64:
            return std::bit_cast<double>(in.u64());
        default:
            return std::nullopt;
    }
}

std::string uuid_text(std::string_view bytes) {
    constexpr std::string_view hex_digits = "0123456789abcdef";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const auto byte = static_cast<unsigned char>(bytes[at]);
        if (at == 4 || at == 6 || at == 8 || at == 10) text += '-';
        text.append({hex_digits[byte / 16], hex_digits[byte % 16]});
    }
    return text;
}

}  // namespace

Result<void> UserDataReader::reserve(std::uint64_t bytes) {
    if (bytes > bytes_left_) {
        return past_limit("the user data takes too many bytes", "map_expansion_bytes", limits_.map_expansion_bytes);
    }
    bytes_left_ -= bytes;
    return {};
}

void UserDataReader::read_extension_names(Cursor& in) {
    constexpr int of_properties = 2;
    std::uint32_t count = in.u32();
    in.take(8);
    for (; count > 0 && !in.overran(); --count) {
        const std::uint32_t id = in.u32();
        const int type = in.u8();
        in.take(7);
        const std::string_view name = in.text();
        if (type == of_properties) extension_names_[id] = name;
    }
}

Result<UserData> UserDataReader::read(Cursor& in) {
    UserData data;
    const std::uint32_t flags = in.u32();
    if ((flags & 1U) != 0) data.text = in.text();
    if ((flags & 2U) != 0) data.color = in.rgba();
    if ((flags & 4U) != 0) {
        if (const Result<void> done = read_maps(in, data.properties); !done) return done.error();
    }
    return data;
}

/// The artist's own properties come out at the top, and each extension's in a record of its name.
Result<void> UserDataReader::read_maps(Cursor& in, Properties& properties) {
    in.take(4);
    for (std::uint32_t count = in.u32(); count > 0 && !in.overran(); --count) {
        const std::uint32_t key = in.u32();
        Properties map;
        if (Result<void> done = read_members(in, true, map, 1); !done) return done;
        if (key == 0) {
            std::ranges::move(map.items, std::back_inserter(properties.items));
            continue;
        }
        const auto found = extension_names_.find(key);
        std::string name = found != extension_names_.end() ? std::string{found->second} : std::to_string(key);
        if (Result<void> fits = reserve(sizeof(Property) + name.size()); !fits) return fits;
        properties.items.push_back({.name = std::move(name), .type = PropertyType::record, .members = std::move(map)});
    }
    return {};
}

Result<void> UserDataReader::read_members(Cursor& in, bool named, Properties& members, int depth) {
    if (depth > limits_.nesting_levels) return too_deep(limits_.nesting_levels);
    const std::uint32_t count = in.u32();
    const unsigned common_type = named ? 0 : in.u16();
    if (count > in.rest().size()) return broken("a list of properties is cut short");
    if (Result<void> fits = reserve(std::uint64_t{count} * sizeof(Property)); !fits) return fits;
    members.items.resize(count);
    for (Property& member : members.items) {
        if (named) member.name = in.text();
        const unsigned type = common_type != 0 ? common_type : in.u16();
        if (in.overran()) break;
        if (Result<void> done = read_value(in, type, member, depth); !done) return done;
    }
    return {};
}

Result<void> UserDataReader::read_value(Cursor& in, unsigned type_number, Property& property, int depth) {
    const auto type = static_cast<ValueType>(type_number);
    if (const std::optional<double> number = read_scalar(in, type)) {
        property.number = *number;
        property.type = type == ValueType::boolean ? PropertyType::boolean
                        : type < ValueType::fixed  ? PropertyType::integer
                                                   : PropertyType::number;
        return {};
    }
    const auto read_record = [&](const char* name, std::initializer_list<const char*> fields) -> Result<void> {
        if (Result<void> fits = reserve(fields.size() * sizeof(Property)); !fits) return fits;
        property.type = PropertyType::record;
        property.custom_type = name;
        property.members.items.reserve(fields.size());
        for (const char* field : fields) {
            property.members.items.push_back(
                {.name = field, .type = PropertyType::integer, .number = static_cast<double>(in.i32())});
        }
        return {};
    };
    switch (type) {
        case ValueType::text:
            property.text = in.text();
            return {};
        case ValueType::uuid:
            property.custom_type = "Uuid";
            property.text = uuid_text(in.take(16));
            return {};
        case ValueType::point:
            return read_record("Point", {"x", "y"});
        case ValueType::size:
            return read_record("Size", {"width", "height"});
        case ValueType::rect:
            return read_record("Rectangle", {"x", "y", "width", "height"});
        case ValueType::vector:
        case ValueType::map:
            property.type = type == ValueType::map ? PropertyType::record : PropertyType::list;
            return read_members(in, type == ValueType::map, property.members, depth + 1);
        default:
            return unknown_feature("a property of type", type_number);
    }
}

}  // namespace kitloft::detail::ase

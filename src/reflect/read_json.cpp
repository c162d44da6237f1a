#include <algorithm>
#include <charconv>
#include <functional>
#include <limits>
#include <optional>
#include <utility>

#include "assets/paths.hpp"
#include "core/quote.hpp"
#include "json/parse.hpp"
#include "json/print.hpp"
#include "reflect/json_values.hpp"
#include "reflect/value_error.hpp"
#include "reflect/value_walk.hpp"

namespace kitloft::detail {
namespace {

std::optional<std::string> bytes_from_hex(std::string_view digits) {
    if (digits.size() % 2 != 0) return std::nullopt;
    std::string bytes;
    for (; !digits.empty(); digits.remove_prefix(2)) {
        const char* first = std::to_address(digits.begin());
        unsigned char byte = 0;
        if (std::from_chars(first, first + 2, byte, 16).ptr != first + 2) return std::nullopt;
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

/// Text in either of its forms. `decoded` holds what had to be decoded.
const std::string* text_in(const Node& from, std::optional<std::string>& decoded) {
    if (from.kind == Node::Kind::text) return &from.text;
    const Node* digits = from.member("bytes");
    if (digits != nullptr && digits->kind == Node::Kind::text) decoded = bytes_from_hex(digits->text);
    return decoded ? &*decoded : nullptr;
}

template <class Named>
std::string list_names(const std::vector<Named>& all) {
    std::string names;
    for (const Named& named : all) names.append(names.empty() ? "" : ", ").append(named.name);
    return names.empty() ? "none" : names;
}

Error no_such_field(const ValueType& type, const std::string& name) {
    std::string guess;
    std::size_t least = SIZE_MAX;
    for (const FieldType& field : type.fields) {
        const std::size_t distance = name_distance(fold_case(name), fold_case(field.name)).value_or(SIZE_MAX);
        if (distance < least) guess = " Did you mean " + in_quotes(field.name) + "?";
        least = std::min(least, distance);
    }
    return {"there is no field " + in_quotes(name) + "." + guess + " It has: " + list_names(type.fields) + "."};
}

std::string range_of(const ValueType& type) {
    const std::uint64_t most = UINT64_MAX >> (64 - 8 * type.width_bytes + (type.is_signed ? 1 : 0));
    const std::int64_t least = type.is_signed ? -static_cast<std::int64_t>(most) - 1 : 0;
    return "a whole number from " + std::to_string(least) + " to " + std::to_string(most);
}

class ValueReader {
public:
    explicit ValueReader(const JsonReading& reading) noexcept : reading_(reading) {}

    bool read(const Node& from, ValueRef into) {
        const ValueType& type = ValueAccess::type(into);
        switch (type.kind) {
            case ValueKind::boolean:
                if (from.kind != Node::Kind::boolean) return expected("true or false", from);
                into.set_boolean(from.integer != 0);
                return true;
            case ValueKind::integer:
            case ValueKind::unsigned_integer:
                return read_integer(from, into) || expected(range_of(type), from);
            case ValueKind::number:
                return read_number(from, into);
            case ValueKind::text:
                return read_text(from, into);
            case ValueKind::enumeration:
                return read_choice(from, into, type);
            case ValueKind::color:
                return read_color(from, into);
            case ValueKind::entity:
                return read_entity(from, into);
            case ValueKind::asset:
                return read_asset(from, into, type);
            case ValueKind::vector:
            case ValueKind::tuple:
                return from.kind == Node::Kind::object ? read_fields(from, into, type) : read_elements(from, into);
            case ValueKind::record:
                return reading_.positional && type.described ? read_elements(from, into)
                                                             : read_fields(from, into, type);
            case ValueKind::list:
                return read_elements(from, into);
            case ValueKind::set:
            case ValueKind::map:
                return read_entries(from, into, type);
            case ValueKind::variant:
                return read_variant(from, into, type);
            default:
                return read_optional(from, into, type);
        }
    }

    [[nodiscard]] const ValueError& error() const noexcept { return error_; }

private:
    bool fail(Error error, const Node& at) {
        if (error.line == 0) error.line = at.line;
        return error_.set(std::move(error));
    }

    bool expected(const std::string& wanted, const Node& found) {
        return fail({"expected " + wanted + ", but found " + found.summary() + "."}, found);
    }

    static bool read_integer(const Node& from, ValueRef into) {
        if (from.kind == Node::Kind::integer) return into.set_integer(from.integer);
        if (from.kind == Node::Kind::large_integer)
            return into.set_unsigned_integer(static_cast<std::uint64_t>(from.integer));
        // Beyond this, a number written as "3.0" or "1e17" may already have been rounded.
        const bool exact = (from.kind == Node::Kind::number || from.kind == Node::Kind::float_number) &&
                           from.number >= -0x1p53 && from.number <= 0x1p53;
        return exact && into.kind() != ValueKind::enumeration && into.set_number(from.number);
    }

    bool read_number(const Node& from, ValueRef into) {
        using Limits = std::numeric_limits<double>;
        double value = 0;
        if (from.kind == Node::Kind::number || from.kind == Node::Kind::float_number) {
            value = from.number;
        } else if (from.kind == Node::Kind::integer) {
            value = static_cast<double>(from.integer);
        } else if (from.kind == Node::Kind::large_integer) {
            value = static_cast<double>(static_cast<std::uint64_t>(from.integer));
        } else if (from.kind == Node::Kind::text && (from.text == "inf" || from.text == "-inf")) {
            value = from.text == "inf" ? Limits::infinity() : -Limits::infinity();
        } else if (from.kind == Node::Kind::text && from.text == "nan") {
            value = Limits::quiet_NaN();
        } else {
            return expected("a number such as 1.5", from);
        }
        return into.set_number(value) || expected("a number that fits in a float", from);
    }

    bool read_text(const Node& from, ValueRef into) {
        std::optional<std::string> decoded;
        const std::string* text = text_in(from, decoded);
        if (text == nullptr && ValueAccess::type(into).reads_numbers) {
            print_json(from, decoded.emplace(), JsonLayout::compact);
            text = &*decoded;
        }
        if (text == nullptr) return expected("text in quotes", from);
        const Result<void> set = into.set_text(*text);
        return set || fail(set.error(), from);
    }

    bool read_choice(const Node& from, ValueRef into, const ValueType& type) {
        if (from.kind == Node::Kind::text) {
            const auto choice = std::ranges::find(type.choices, from.text, &EnumChoice::name);
            if (choice != type.choices.end()) {
                return type.is_signed ? into.set_integer(choice->value)
                                      : into.set_unsigned_integer(static_cast<std::uint64_t>(choice->value));
            }
        }
        return read_integer(from, into) ||
               expected(type.choices.empty() ? range_of(type) : "one of " + list_names(type.choices), from);
    }

    bool read_color(const Node& from, ValueRef into) {
        std::optional<std::string> channels;
        if (from.kind == Node::Kind::text && from.text.starts_with('#')) {
            channels = bytes_from_hex(std::string_view{from.text}.substr(1));
        }
        if (channels && channels->size() == 3) *channels += '\xff';
        if (!channels || channels->size() != 4) return expected(R"(a colour as "#rrggbb" or "#rrggbbaa")", from);
        const auto channel = [&](std::size_t at) { return static_cast<std::uint8_t>((*channels)[at]); };
        into.set_color({channel(0), channel(1), channel(2), channel(3)});
        return true;
    }

    bool read_entity(const Node& from, ValueRef into) {
        Entity entity;
        if (from.kind != Node::Kind::null && reading_.entity) {
            const Result<Entity> named = reading_.entity(from);
            if (!named) return fail(named.error(), from);
            entity = *named;
        } else if (from.kind != Node::Kind::null) {
            if (from.kind == Node::Kind::text) entity = parse_entity(from.text);
            if (entity == Entity{}) return expected(R"(an entity such as "41v2", or null)", from);
        }
        into.set_entity(entity);
        return true;
    }

    bool read_settings(const Node& from, const ValueType& handle_type, LoadOptions& options) {
        if (handle_type.settings == nullptr) {
            const std::string asset{handle_type.asset_type.name()};
            return fail({"no settings are described for " + asset + ". Call settings<" + asset +
                             ", YourSettings>() on the schema.",
                         ErrorCode::unsupported},
                        from);
        }
        OwnedValue settings = ValueAccess::make(*handle_type.settings);
        if (!read(from, settings.edit())) return false;
        options.settings = handle_type.settings->to_settings(ValueAccess::address(settings.view()));
        return true;
    }

    bool read_asset(const Node& from, ValueRef into, const ValueType& type) {
        if (from.kind == Node::Kind::null) return into.set_asset({});
        const Node* inner_path = from.member("path");
        const Node* settings = from.member("settings");
        std::optional<std::string> decoded;
        const std::string* path = text_in(inner_path != nullptr ? *inner_path : from, decoded);
        const bool extra_key =
            from.kind == Node::Kind::object && from.children.size() > (settings != nullptr ? 2U : 1U);
        if (path == nullptr || extra_key) return expected(R"(a path, null, or {"path": ..., "settings": ...})", from);

        AssetRequest asked{.handle_type = &type, .path = *path, .line = from.line};
        if (settings != nullptr && !read_settings(*settings, type, asked.options)) return error_.inside("settings");
        Result<AnyHandle> handle = reading_.asset ? reading_.asset(asked) : AnyHandle{};
        if (!handle) return fail(handle.error(), from);
        return into.set_asset(std::move(*handle)) || fail({"the asset is of another type than the field."}, from);
    }

    bool read_fields(const Node& from, ValueRef into, const ValueType& type) {
        if (!type.described) return fail(undescribed_struct(type), from);
        if (from.kind != Node::Kind::object) return expected("an object", from);
        for (std::size_t i = 0; i < from.children.size(); ++i) {
            const Node& member = from.children[i];
            const bool in_order = i < type.fields.size() && type.fields[i].name == member.name;
            const ValueRef field = in_order ? unchecked_part(into, i) : into.find(member.name);
            if (field) {
                if (!read(member, field)) return error_.inside(member.name);
            } else if (reading_.refuse_unknown_fields) {
                return fail(no_such_field(type, member.name), member);
            }
        }
        return true;
    }

    /// Calls `read_one(element, index)` until it fails.
    template <class ReadOne>
    bool read_each(const Node& list, const ReadOne& read_one) {
        std::size_t index = 0;
        bool fine = true;
        const Result<void> parsed = for_each_element(list, [&](const Node& element) {
            fine = read_one(element, index++);
            return fine;
        });
        return parsed ? fine : fail(parsed.error(), list);
    }

    bool reserve(const Node& list, const ValueType& type) {
        if (!reading_.reserve) return true;
        const Result<void> allowed = reading_.reserve(list.size() * entry_bytes(type));
        return allowed || fail(allowed.error(), list);
    }

    bool read_elements(const Node& from, ValueRef into) {
        const bool fixed = !into.resizable();
        if (from.kind != Node::Kind::array || (fixed && from.size() != into.size())) {
            return expected(fixed ? "a list of " + std::to_string(into.size()) : "a list", from);
        }
        if (!fixed) {
            if (!reserve(from, ValueAccess::type(into))) return false;
            into.resize(0);
            into.resize(from.size());
        }
        return read_each(from, [&](const Node& element, std::size_t index) {
            return read(element, unchecked_part(into, index)) || error_.inside(index);
        });
    }

    bool read_optional(const Node& from, ValueRef into, const ValueType& type) {
        into.resize(from.kind == Node::Kind::null ? 0 : 1);
        if (from.kind == Node::Kind::null) return true;
        const bool wrapped = may_be_null(*type.element) && from.kind == Node::Kind::array && from.size() == 1;
        if (!wrapped) return read(from, into.at(0));
        return read_each(from, [&](const Node& value, std::size_t) { return read(value, into.at(0)); });
    }

    /// `from` is an element of a list or, if `member` is true, a member of an object.
    bool read_entry(const Node& from, bool member, KeyedEntry into, const ValueType& type) {
        const ValueRef key = ValueAccess::refer(*type.key, into.key);
        const ValueRef value = ValueAccess::refer(*type.element, into.value);
        if (type.kind == ValueKind::set) return read(from, key);
        if (member) {
            Node name = json_text(from.name);
            name.line = from.line;
            return read(name, key) && read(from, value);
        }
        if (from.kind != Node::Kind::array || from.size() != 2) return expected("[key, value]", from);
        return read_each(from,
                         [&](const Node& part, std::size_t index) { return read(part, index == 0 ? key : value); });
    }

    bool read_entries(const Node& from, ValueRef into, const ValueType& type) {
        const bool members = from.kind == Node::Kind::object && (type.kind == ValueKind::map || from.size() == 0);
        if (!members && from.kind != Node::Kind::array) return expected("a list", from);
        if (!reserve(from, type)) return false;
        void* const container = ValueAccess::address(into);
        type.keyed.clear(container);
        return read_each(from, [&](const Node& element, std::size_t index) {
            bool whole = false;
            const auto fill = [&](KeyedEntry entry) {
                whole = read_entry(element, members, entry, type);
                return whole;
            };
            if (type.keyed.insert(container, std::ref(fill))) return true;
            // A delta names absent entities alike, which can make two keys equal in the type's own order.
            if (whole && reading_.positional) return true;
            if (whole) fail({"this key is given twice. Remove one."}, element);
            return members ? error_.inside_key(element.name) : error_.inside(index);
        });
    }

    bool read_variant(const Node& from, ValueRef into, const ValueType& type) {
        if (from.kind == Node::Kind::object && from.size() == 0) return true;
        const bool single = from.kind == Node::Kind::object && from.size() == 1;
        const auto choice =
            single ? std::ranges::find(type.choices, from.children[0].name, &EnumChoice::name) : type.choices.end();
        if (choice == type.choices.end()) {
            return fail({"expected an object whose only key is one of " + list_names(type.choices) + ", but found " +
                         (single ? in_quotes(from.children[0].name) : from.summary()) + "."},
                        from);
        }
        into.set_alternative(static_cast<std::size_t>(choice->value));
        return read(from.children[0], into.at(0)) || error_.inside(choice->name);
    }

    const JsonReading& reading_;
    ValueError error_;
};

}  // namespace

Result<void> read_json(const Node& from, ValueRef into, const JsonReading& reading, std::string_view name) {
    ValueReader reader{reading};
    if (!reader.read(from, into)) return reader.error().with_path(name);
    return {};
}

Entity parse_entity(std::string_view text) noexcept {
    const char* const end = std::to_address(text.end());
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    const auto first = std::from_chars(std::to_address(text.begin()), end, index);
    if (first.ec != std::errc{} || first.ptr == end || *first.ptr != 'v') return {};
    const auto second = std::from_chars(first.ptr + 1, end, generation);
    return second.ec == std::errc{} && second.ptr == end ? make_entity(index, generation) : Entity{};
}

}  // namespace kitloft::detail

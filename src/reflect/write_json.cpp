#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "core/quote.hpp"
#include "core/utf8.hpp"
#include "json/print.hpp"
#include "reflect/json_values.hpp"
#include "reflect/schema_state.hpp"
#include "reflect/value_error.hpp"
#include "reflect/value_walk.hpp"

namespace kitloft::detail {
namespace {

/// Whether the container's own order is the same on every run, and no two of its keys can be written alike.
bool has_reliable_order(const ValueType& container) noexcept {
    const ValueKind key = container.key->kind;
    return container.keyed.ordered &&
           (key == ValueKind::boolean || key == ValueKind::integer || key == ValueKind::unsigned_integer ||
            key == ValueKind::number || key == ValueKind::enumeration || container.key->id == type_id<std::string>());
}

/// Where one entry of a set or map is in the text of them all. A map's entry has no brackets there.
struct WrittenEntry {
    std::size_t start = 0;
    std::size_t key_end = 0;
    std::size_t end = 0;

    [[nodiscard]] std::string_view key(std::string_view all) const { return all.substr(start, key_end - start); }
    [[nodiscard]] std::string_view whole(std::string_view all) const { return all.substr(start, end - start); }
};

void sort_entries(std::vector<WrittenEntry>& entries, std::string_view text, const ValueType& container) {
    const bool by_length = container.key->kind != ValueKind::text;  // So that 9 comes before 10.
    const auto rank = [&](const WrittenEntry& entry) {
        const std::string_view key = entry.key(text);
        // An ordered container keeps equal keys in the order of their insertion.
        return std::tuple{by_length ? key.size() : 0, key, container.keyed.ordered ? key : entry.whole(text),
                          entry.start};
    };
    std::ranges::sort(entries, {}, rank);
}

class ValueWriter {
public:
    ValueWriter(const JsonWriting& writing, std::string& out, bool drains) noexcept
        : writing_(writing), out_(out), drain_at_(drains ? out.size() + bytes_per_drain : SIZE_MAX) {}

    bool write(ValueView from, int depth) {
        if (depth > max_value_depth) {
            return error_.set({"it is nested over " + std::to_string(max_value_depth) +
                                   " deep. Keep a tree this deep in a flat list, or as entities.",
                               ErrorCode::over_limit});
        }
        const ValueType& type = ValueAccess::type(from);
        switch (type.kind) {
            case ValueKind::boolean:
                return append(from.boolean() ? "true" : "false");
            case ValueKind::integer:
            case ValueKind::unsigned_integer:
            case ValueKind::enumeration:
                return write_integer(from.integer(), type);
            case ValueKind::number:
                return write_number(from.number(), type);
            case ValueKind::text:
                if (const auto* text = from.as<std::string>()) return write_text(*text);
                return write_text(from.text());
            case ValueKind::color:
                return write_color(from.color());
            case ValueKind::entity:
                return write_entity(from.entity());
            case ValueKind::asset:
                return write_asset(from.asset(), type, depth);
            case ValueKind::optional:
                if (from.size() == 0) return append("null");
                return may_be_null(*type.element) ? write_parts(from, type, depth) : write(from.at(0), depth);
            case ValueKind::set:
            case ValueKind::map:
                return has_reliable_order(type) ? write_entries(from, type, depth) : write_sorted(from, type, depth);
            case ValueKind::variant:
                return write_variant(from, type, depth);
            default:
                return write_parts(from, type, depth);
        }
    }

    [[nodiscard]] const ValueError& error() const noexcept { return error_; }

private:
    static constexpr std::size_t bytes_per_drain = std::size_t{1} << 16U;

    bool append(std::string_view json) {
        out_ += json;
        return true;
    }

    void append_hex(std::uint8_t byte) {
        for (const unsigned digit : {byte / 16U, byte % 16U}) out_ += "0123456789abcdef"[digit];
    }

    void append_key(std::string_view name) {
        print_json_text(name, out_);
        out_ += ':';
    }

    bool append_node(const Node& json) {
        print_json(json, out_, JsonLayout::compact);
        return true;
    }

    /// Goes between the parts of a container.
    bool append_comma() {
        out_ += ',';
        if (out_.size() < drain_at_) return true;
        if (!writing_.drain()) return error_.set({"writing was given up.", ErrorCode::cancelled});
        drain_at_ = out_.size() + bytes_per_drain;
        return true;
    }

    bool write_text(std::string_view text) {
        if (is_valid_utf8(text)) {
            print_json_text(text, out_);
            return true;
        }
        out_ += R"({"bytes":")";
        for (const char byte : text) append_hex(static_cast<std::uint8_t>(byte));
        return append("\"}");
    }

    bool write_integer(std::int64_t value, const ValueType& type) {
        const auto choice = std::ranges::find(type.choices, value, &EnumChoice::value);
        if (choice != type.choices.end() && !writing_.positional) return write_text(choice->name);
        number_.kind = value < 0 && !type.is_signed ? Node::Kind::large_integer : Node::Kind::integer;
        number_.integer = value;
        return append_node(number_);
    }

    bool write_number(double value, const ValueType& type) {
        if (std::isnan(value)) return write_text("nan");
        if (std::isinf(value)) return write_text(value > 0 ? "inf" : "-inf");
        number_.kind = type.width_bytes == sizeof(float) ? Node::Kind::float_number : Node::Kind::number;
        number_.number = value;
        return append_node(number_);
    }

    bool write_color(Color color) {
        out_ += "\"#";
        for (const std::uint8_t channel : {color.r, color.g, color.b}) append_hex(channel);
        if (color.a != 255) append_hex(color.a);
        return append("\"");
    }

    bool write_entity(Entity entity) {
        if (entity == Entity{}) return append("null");
        if (!writing_.entity) return write_text(to_string(entity));
        const Result<Node> named = writing_.entity(entity);
        return named ? append_node(*named) : error_.set(named.error());
    }

    bool write_path(const AnyHandle& handle) {
        return writing_.path ? write_text(writing_.path(handle)) : write_text(handle.path());
    }

    bool write_asset(const AnyHandle& handle, const ValueType& type, int depth) {
        if (handle.empty()) return append("null");
        const AssetSettings& given = handle.settings();
        if (given.empty()) return write_path(handle);
        const void* settings = type.settings != nullptr ? type.settings->in_settings(given) : nullptr;
        if (settings == nullptr) {
            return error_.set({in_quotes(handle.path()) +
                                   " was loaded with settings that are not described. Call settings<" +
                                   std::string{type.asset_type.name()} + ", " + std::string{given.type().name()} +
                                   ">() on the schema, and name their fields.",
                               ErrorCode::unsupported});
        }
        out_ += R"({"path":)";
        write_path(handle);
        out_ += R"(,"settings":)";
        return write(ValueAccess::refer(*type.settings, settings), depth + 1) ? append("}") : error_.inside("settings");
    }

    bool write_parts(ValueView from, const ValueType& type, int depth) {
        if (!type.described) return error_.set(undescribed_struct(type));
        const bool named = type.kind == ValueKind::record && !writing_.positional;
        out_ += named ? '{' : '[';
        for (std::size_t i = 0, size = from.size(); i < size; ++i) {
            if (i > 0 && !append_comma()) return false;
            if (named) append_key(type.fields[i].name);
            if (!write(unchecked_part(from, i), depth + 1))
                return named ? error_.inside(type.fields[i].name) : error_.inside(i);
        }
        out_ += named ? '}' : ']';
        return true;
    }

    bool write_variant(ValueView from, const ValueType& type, int depth) {
        if (from.size() == 0) return error_.set({"an exception has left this variant with no value. Give it one."});
        const std::string& name = type.choices[from.alternative()].name;
        out_ += '{';
        append_key(name);
        return write(from.at(0), depth + 1) ? append("}") : error_.inside(name);
    }

    bool write_key(KeyedEntry entry, const ValueType& type, int depth) {
        return write(ValueAccess::refer(*type.key, entry.key), depth + (type.kind == ValueKind::map ? 2 : 1));
    }

    bool write_mapped(KeyedEntry entry, const ValueType& type, int depth) {
        return type.kind == ValueKind::set ||
               (append(",") && write(ValueAccess::refer(*type.element, entry.value), depth + 2));
    }

    bool write_entries(ValueView from, const ValueType& type, int depth) {
        const bool pairs = type.kind == ValueKind::map;
        const std::vector<KeyedEntry> entries = entries_of(from);
        out_ += '[';
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (i > 0 && !append_comma()) return false;
            if (pairs) out_ += '[';
            if (!write_key(entries[i], type, depth) || !write_mapped(entries[i], type, depth)) return error_.inside(i);
            if (pairs) out_ += ']';
        }
        return append("]");
    }

    /// In the order of the keys' text, which depends on neither hashes, addresses nor the ids of a scene's instance.
    bool write_sorted(ValueView from, const ValueType& type, int depth) {
        std::string text;
        std::vector<WrittenEntry> entries;
        entries.reserve(from.size());
        ValueWriter unsorted{writing_, text, false};
        for (const KeyedEntry& entry : entries_of(from)) {
            const std::size_t start = text.size();
            const bool has_key = unsorted.write_key(entry, type, depth);
            const std::size_t key_end = text.size();
            if (!has_key || !unsorted.write_mapped(entry, type, depth)) {
                error_ = unsorted.error_;
                return error_.inside(entries.size());
            }
            entries.push_back({start, key_end, text.size()});
        }
        sort_entries(entries, text, type);
        return append_sorted(entries, text, type);
    }

    bool append_sorted(const std::vector<WrittenEntry>& entries, std::string_view text, const ValueType& type) {
        const bool pairs = type.kind == ValueKind::map;
        out_ += '[';
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const std::string_view key = entries[i].key(text);
            if (i > 0 && type.keyed.unique && key == entries[i - 1].key(text)) {
                if (writing_.entity && can_contain(*type.key, ValueKind::entity)) continue;
                return error_.set({"two keys are both written as " + in_quotes(key) +
                                       ", so one would be lost. Describe every field that tells keys apart.",
                                   ErrorCode::unsupported});
            }
            if (i > 0 && !append_comma()) return false;
            out_.append(pairs ? "[" : "").append(entries[i].whole(text)).append(pairs ? "]" : "");
        }
        return append("]");
    }

    const JsonWriting& writing_;
    std::string& out_;
    std::size_t drain_at_;
    Node number_;
    ValueError error_;
};

}  // namespace

Result<void> write_json(ValueView from, std::string& out, const JsonWriting& writing, std::string_view name) {
    ValueWriter writer{writing, out, writing.drain != nullptr};
    if (!writer.write(from, 0)) return writer.error().with_path(name);
    return {};
}

Result<void> expect_described(const Description& description) {
    const ValueType* lacking =
        find_type_within(*SchemaAccess::type(description).value, [](const ValueType& part) { return !part.described; });
    if (lacking == nullptr) return {};
    Error error = undescribed_struct(*lacking);
    error.message.insert(0, std::string{description.name()} + " has a field whose type ");
    return error;
}

Error undescribed_struct(const ValueType& type) {
    const std::string name{type.id.name()};
    if (type.has_bad_part) {
        return {name + " holds a type that cannot be a field, such as a pointer, or one with no default constructor. " +
                    "Change that, or call text<" + name + ">() on the schema to store it as text.",
                ErrorCode::unsupported};
    }
    return {name + " is not described. Call record<" + name + ">() on the schema and name its fields, or text<" + name +
                ">() to store it as text.",
            ErrorCode::unsupported};
}

}  // namespace kitloft::detail

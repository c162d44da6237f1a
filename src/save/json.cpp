#include "save/json.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>

#include <nlohmann/json.hpp>

namespace kitloft::detail {
namespace {

/// How far the parser has read, which it does not tell by itself.
struct JsonCursor {
    const char* read_to;
    const char* counted_to;
    int line = 1;

    /// The last character read may only have ended a number, so a newline there does not count yet.
    int current_line() noexcept {
        for (; read_to - counted_to > 1; ++counted_to) line += *counted_to == '\n' ? 1 : 0;
        return line;
    }
};

struct JsonInput {
    using value_type = char;
    using reference = const char&;
    using pointer = const char*;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::input_iterator_tag;

    const char** at;  ///< Copies share their place.

    bool operator==(const JsonInput& end) const noexcept { return *at == *end.at; }
    const char& operator*() const noexcept { return **at; }
    JsonInput& operator++() noexcept {
        ++*at;
        return *this;
    }
};

std::vector<const Json*> sorted_by_key(const std::vector<Json>& members) {
    std::vector<const Json*> sorted;
    sorted.reserve(members.size());
    for (const Json& member : members) sorted.push_back(&member);
    std::sort(sorted.begin(), sorted.end(),
              [](const Json* a, const Json* b) { return a->key != b->key ? a->key < b->key : a < b; });
    return sorted;
}

const Json* repeated_member(const std::vector<Json>& members) {
    constexpr std::size_t few = 24;
    if (members.size() <= few) {
        for (const Json& member : members) {
            for (const Json* earlier = members.data(); earlier != &member; ++earlier) {
                if (earlier->key == member.key) return &member;
            }
        }
        return nullptr;
    }
    const std::vector<const Json*> sorted = sorted_by_key(members);
    const auto twin = std::ranges::adjacent_find(sorted, {}, &Json::key);
    return twin != sorted.end() ? twin[1] : nullptr;
}

/// Writes the parser's events over an existing tree. The names of the calls are the parser's.
class JsonFiller {
public:
    JsonFiller(JsonCursor& cursor, Json& top) noexcept : cursor_(cursor), top_(top) {}

    bool null() { return whole(JsonKind::null, 0); }
    bool boolean(bool value) { return whole(JsonKind::boolean, value ? 1 : 0); }
    bool number_integer(std::int64_t value) { return whole(JsonKind::integer, value); }
    bool number_unsigned(std::uint64_t value) {
        return whole(value > INT64_MAX ? JsonKind::large : JsonKind::integer, static_cast<std::int64_t>(value));
    }
    bool number_float(double value, const std::string& /*as_written*/) {
        plain(JsonKind::number).number = value;
        return true;
    }
    bool string(const std::string& value) {
        plain(JsonKind::text).text = value;
        return true;
    }
    static bool binary(const nlohmann::json::binary_t& /*not_in_json*/) { return false; }
    bool key(const std::string& name) {
        upcoming().key = name;
        return true;
    }
    bool start_array(std::size_t /*unknown*/) { return descend(JsonKind::array); }
    bool start_object(std::size_t /*unknown*/) { return descend(JsonKind::object); }
    bool end_array() {
        ascend();
        return true;
    }
    bool end_object() {
        const Json* repeated = repeated_member(ascend().items);
        return repeated == nullptr || refuse({"the key " + in_quotes(repeated->key) + " is given twice. Remove one.",
                                              ErrorCode::bad_data, repeated->line});
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*last_token*/, const std::exception& thrown) {
        // Only the middle is of use: "[code] place: context - cause; last read: 'any amount of the input'".
        const std::string_view whole_message = thrown.what();
        const std::string_view front = whole_message.substr(0, whole_message.find("; last read")).substr(0, 300);
        const std::size_t dash = front.find(" - ");
        const std::string cause{front.substr(dash != std::string_view::npos ? dash + 3 : front.find("] ") + 2, 100)};
        return refuse({"this is not JSON: " + cause + ".", ErrorCode::bad_data, cursor_.current_line()});
    }

    [[nodiscard]] Result<void> result() const { return result_; }

private:
    struct Open {
        Json* parent;
        std::size_t filled;
    };

    bool refuse(Error error) {
        result_ = std::move(error);
        return false;
    }

    Json& upcoming() {
        if (depth_ == 0) return top_;
        const Open& open = open_[depth_ - 1];
        return open.filled < open.parent->items.size() ? open.parent->items[open.filled]
                                                       : open.parent->items.emplace_back();
    }

    Json& begin_value(JsonKind kind) {
        Json& value = upcoming();
        if (depth_ == 0 || open_[depth_ - 1].parent->kind == JsonKind::array) value.key.clear();
        if (depth_ != 0) ++open_[depth_ - 1].filled;
        value.kind = kind;
        value.line = cursor_.current_line();
        return value;
    }

    Json& plain(JsonKind kind) {
        Json& value = begin_value(kind);
        value.items.clear();
        return value;
    }

    bool whole(JsonKind kind, std::int64_t value) {
        plain(kind).integer = value;
        return true;
    }

    bool descend(JsonKind kind) {
        if (depth_ == open_.size()) {
            return refuse({"lists and objects are nested over " + std::to_string(deepest_json) + " deep.",
                           ErrorCode::over_limit, cursor_.current_line()});
        }
        Json& value = begin_value(kind);
        open_[depth_++] = {&value, 0};
        return true;
    }

    Json& ascend() {
        const Open& open = open_[--depth_];
        open.parent->items.resize(open.filled);
        return *open.parent;
    }

    JsonCursor& cursor_;
    Json& top_;
    std::array<Open, deepest_json> open_{};
    std::size_t depth_ = 0;
    Result<void> result_;
};

void print_text(std::string_view text, std::string& out) {
    out += '"';
    std::size_t printed = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto letter = static_cast<unsigned char>(text[i]);
        if (letter >= ' ' && letter != '"' && letter != '\\') continue;
        out.append(text, printed, i - printed) += '\\';
        printed = i + 1;
        if (const std::size_t known = std::string_view{"\"\\\n\r\t"}.find(text[i]); known != std::string_view::npos) {
            out += "\"\\nrt"[known];
        } else {
            out.append(letter < 16 ? "u000" : "u001") += "0123456789abcdef"[letter % 16];
        }
    }
    out.append(text, printed) += '"';
}

template <class Number>
void print_digits(Number value, std::string& out) {
    std::array<char, 32> digits{};
    out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr - digits.data());
}

void print_fraction(const Json& value, std::string& out) {
    // Readers go through a double, and this one float's shortest spelling is rounded wrongly by the two steps.
    constexpr double rounded_twice = 7.038531e-26F;
    if (value.number == 0) {
        out += std::signbit(value.number) ? "-0.0" : "0";  // "-0" would be read as an integer, which has no sign.
    } else if (value.kind == JsonKind::single && std::abs(value.number) != rounded_twice) {
        print_digits(static_cast<float>(value.number), out);
    } else {
        print_digits(value.number, out);
    }
}

bool is_nested(const Json& value) noexcept {
    return value.kind == JsonKind::array || value.kind == JsonKind::object;
}

void print_on_one_line(const Json& value, std::string& out, bool spaced) {
    switch (value.kind) {
        case JsonKind::null:
            out += "null";
            return;
        case JsonKind::boolean:
            out += value.integer != 0 ? "true" : "false";
            return;
        case JsonKind::integer:
            return print_digits(value.integer, out);
        case JsonKind::large:
            return print_digits(static_cast<std::uint64_t>(value.integer), out);
        case JsonKind::number:
        case JsonKind::single:
            return print_fraction(value, out);
        case JsonKind::text:
            return print_text(value.text, out);
        default:
            break;
    }
    const bool object = value.kind == JsonKind::object;
    out += object ? '{' : '[';
    for (const Json& item : value.items) {
        if (&item != value.items.data()) out += ',';
        if (&item != value.items.data() && spaced) out += ' ';
        if (object) {
            print_text(item.key, out);
            out += ':';
        }
        print_on_one_line(item, out, spaced);
    }
    out += object ? '}' : ']';
}

void print_readably(const Json& value, std::string& out, std::size_t indent) {
    constexpr std::size_t widest_array = 100;
    const bool object = value.kind == JsonKind::object;
    if (!is_nested(value) || value.items.empty()) return print_on_one_line(value, out, true);
    if (!object && std::ranges::none_of(value.items, is_nested)) {
        const std::size_t start = out.size();
        print_on_one_line(value, out, true);
        if (out.size() - start <= widest_array) return;
        out.resize(start);
    }
    out += object ? '{' : '[';
    for (const Json& item : value.items) {
        out.append(&item != value.items.data() ? ",\n" : "\n").append(indent + 2, ' ');
        if (object) {
            print_text(item.key, out);
            out += ": ";
        }
        print_readably(item, out, indent + 2);
    }
    out.append("\n").append(indent, ' ') += object ? '}' : ']';
}

std::optional<double> as_double(const Json& value) noexcept {
    if (value.kind == JsonKind::integer) return static_cast<double>(value.integer);
    if (value.kind == JsonKind::large) return static_cast<double>(static_cast<std::uint64_t>(value.integer));
    if (value.kind == JsonKind::number || value.kind == JsonKind::single) return value.number;
    return std::nullopt;
}

/// The length of the character that starts the text, or 0 if it is not UTF-8.
std::size_t character_length(std::string_view text) noexcept {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    const std::size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return 0;
    char32_t code = lead & (0x7fU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((static_cast<unsigned char>(next) & 0xc0U) != 0x80) return 0;
        code = code << 6U | (static_cast<unsigned char>(next) & 0x3fU);
    }
    const char32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    return code >= least && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

}  // namespace

const Json* Json::find(std::string_view name) const noexcept {
    if (kind != JsonKind::object) return nullptr;
    const auto found = std::ranges::find(items, name, &Json::key);
    return found != items.end() ? &*found : nullptr;
}

Json* Json::find(std::string_view name) noexcept {
    return const_cast<Json*>(std::as_const(*this).find(name));
}

std::string Json::summary() const {
    if (kind == JsonKind::array) return "a list of " + std::to_string(items.size());
    if (kind == JsonKind::object) return "an object";
    if (kind == JsonKind::text) return "the text " + in_quotes(text);
    std::string words = as_double(*this) ? "the number " : "";
    print_on_one_line(*this, words, false);
    return words;
}

bool operator==(const Json& a, const Json& b) {
    const std::optional<double> first = as_double(a);
    const std::optional<double> second = as_double(b);
    const bool both_whole = a.kind == b.kind && (a.kind == JsonKind::integer || a.kind == JsonKind::large);
    if (first && second) return both_whole ? a.integer == b.integer : *first == *second;
    if (a.kind != b.kind) return false;
    if (a.kind == JsonKind::boolean) return a.integer == b.integer;
    if (a.kind == JsonKind::text) return a.text == b.text;
    if (a.kind != JsonKind::object) return a.kind == JsonKind::null || a.items == b.items;
    return std::ranges::equal(sorted_by_key(a.items), sorted_by_key(b.items),
                              [](const Json* x, const Json* y) { return x->key == y->key && *x == *y; });
}

bool is_utf8(std::string_view text) noexcept {
    while (!text.empty()) {
        const std::size_t length = character_length(text);
        if (length == 0) return false;
        text.remove_prefix(length);
    }
    return true;
}

Result<void> parse_json(std::string_view text, Json& into) {
    JsonCursor cursor{std::to_address(text.begin()), std::to_address(text.begin())};
    const char* end = std::to_address(text.end());
    JsonFiller filler{cursor, into};
    if (!nlohmann::json::sax_parse(JsonInput{&cursor.read_to}, JsonInput{&end}, &filler)) return filler.result();
    // The parser takes a zero byte for the end.
    if (cursor.read_to[-1] != '\0') return {};
    return Error{"this is not JSON: it has a zero byte.", ErrorCode::bad_data, cursor.current_line()};
}

void print_json(const Json& value, std::string& out, JsonLayout layout) {
    if (layout == JsonLayout::compact) return print_on_one_line(value, out, false);
    print_readably(value, out, 0);
    out += '\n';
}

}  // namespace kitloft::detail

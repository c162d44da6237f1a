#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/core/result.hpp>

#include "core/quote.hpp"

namespace kitloft::detail {

/// Arrays and objects nested deeper than this are neither written nor read.
inline constexpr int deepest_json = 256;

enum class JsonKind : std::uint8_t {
    null,
    boolean,  ///< `integer`, as 0 or 1
    integer,  ///< `integer`
    large,    ///< `integer`, holding the bits of an unsigned one above `INT64_MAX`
    number,   ///< `number`, which is finite
    single,   ///< `number`, to be printed with only the digits that a `float` needs; never made by parsing
    text,     ///< `text`, which is UTF-8
    array,    ///< `items`
    object,   ///< `items`, each with its `key`
};

/// A JSON value that remembers its order and its lines. Members that its kind does not name mean nothing.
struct Json {
    JsonKind kind = JsonKind::null;
    int line = 0;  ///< Counted from 1; 0 if it was not parsed.
    std::int64_t integer = 0;
    double number = 0;
    std::string key{};
    std::string text{};
    std::vector<Json> items{};

    /// An object's member, or null, also for other kinds. Linear in their number.
    [[nodiscard]] const Json* find(std::string_view name) const noexcept;
    [[nodiscard]] Json* find(std::string_view name) noexcept;
    /// For messages: "a list", "the number 3", `the text "abc"`.
    [[nodiscard]] std::string summary() const;

    /// Ignores lines, the two values' own keys, the order of an object's members, and how a number is spelled.
    friend bool operator==(const Json& a, const Json& b);
};

[[nodiscard]] bool is_utf8(std::string_view text) noexcept;

/// Parses into `into`, reusing its memory. An error has its line, and no file. A key given twice is one. Never throws.
/// After a failure `into` holds nothing of use.
Result<void> parse_json(std::string_view text, Json& into);

enum class JsonLayout {
    compact,  ///< One line with no spaces.
    /// Indented by two, a member to a line; arrays of plain values that fit stay on one line. Ends in a newline.
    readable,
};

/// Appends to `out`.
void print_json(const Json& value, std::string& out, JsonLayout layout);

}  // namespace kitloft::detail

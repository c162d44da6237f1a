#pragma once

// Described values as JSON, for saved games and scene files alike.
//
//   boolean, integers   true, -3
//   number              1.5, or "nan", "inf", "-inf"
//   text                "any", or {"bytes": "ff00"} if it is not UTF-8
//   enumeration         "name", or an integer
//   color               "#rrggbb" or "#rrggbbaa"
//   entity              null, or what the caller's hook makes of it
//   asset               null, "path" or {"path": "ui.ttf", "settings": {"size": 24}}
//   vector              [x, y]; a quaternion is [x, y, z, w] and a rect [x, y, width, height]. Also read: {"y": 2}
//   record              {"field": ...}
//   list                [...]
//   optional            null, or its value; that is wrapped as [value] if it is itself an optional, entity or asset
//   tuple               [first, second]. Also read: {"second": 2}
//   set                 [key, ...]
//   map                 [[key, value], ...]. Also read, if its keys are texts or names: {"key": value}
//   variant             {"name or index of the alternative": value}

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include <kitloft/reflect/schema.hpp>

#include "json/node.hpp"

namespace kitloft::detail {

/// An asset that a field names.
struct AssetRequest {
    const ValueType* handle_type = nullptr;  ///< With `asset_type`, and `load` for a `HandleLoader`.
    std::string_view path{};
    LoadOptions options{};
    int line = 0;
};

struct JsonReading {
    /// Gives the handle for a field, for example `asked.handle_type->load({.context = &in}, asked.path,
    /// asked.options)`. By default the field is checked and left empty.
    std::function<Result<AnyHandle>(const AssetRequest& asked)> asset{};
    /// Turns anything but null into an entity. By default it reads "41v2".
    std::function<Result<Entity>(const Node&)> entity{};
    /// A key that names no field is an error, which lists the fields. Otherwise it is ignored.
    bool refuse_unknown_fields = false;
    /// Is told of the memory that a list, set or map is about to take, and may refuse it.
    std::function<Result<void>(std::uint64_t bytes)> reserve{};
    /// Reads a record from a list of its fields, as `JsonWriting::positional` writes it, and merges equal keys.
    bool positional = false;
};

/// Writes into `into` what `from` has: parts of records and vectors that it does not mention stay as they are, so it
/// also applies an override. A list's elements start afresh. On failure `into` is partly written, the error has its
/// line, and the message starts with the field path, as in `slots[2].count: expected ...`, after any `name`.
Result<void> read_json(const Node& from, ValueRef into, const JsonReading& reading, std::string_view name = {});

/// The same for a whole component or resource that `version` wrote, with its migrations. Messages start with its name,
/// as in `Bag.slots[2].count: expected ...`.
Result<void> read_json(const Node& from, const Description& description, int version, ValueRef into,
                       const JsonReading& reading);

struct JsonWriting {
    /// Makes the JSON for an entity other than `Entity{}`. By default it is "41v2". If it makes the same for two keys
    /// of a set or map, only one of them is written.
    std::function<Result<Node>(Entity)> entity{};
    /// Gives the path to write for a handle that is not empty. By default it is the handle's own.
    std::function<std::string(const AnyHandle&)> path{};
    /// Called as the text of a large value grows, to take what there is so far out of it. Returns false to give up.
    std::function<bool()> drain{};
    /// Writes a record as a list of its fields, and an enumeration as a number, for a reader with the same schema.
    bool positional = false;
};

/// Appends the value in `JsonLayout::compact`, with every field in the order described. Reading it back gives the same
/// value, and equal values give the same text. Messages start with the field path, from `name` if that is given.
Result<void> write_json(ValueView from, std::string& out, const JsonWriting& writing, std::string_view name = {});

/// The error for a field whose type is a struct that was never described.
[[nodiscard]] Error undescribed_struct(const ValueType& type);

/// Fails if the type has such a struct anywhere within it, even in a list that is empty.
Result<void> expect_described(const Description& description);

/// Reads "41v2". `Entity{}` if it is anything else.
[[nodiscard]] Entity parse_entity(std::string_view text) noexcept;

}  // namespace kitloft::detail

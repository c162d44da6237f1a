#pragma once

// What the readers of themes and particle effects share. People write those files by hand.

#include <cstddef>
#include <string>
#include <string_view>

#include <kitloft/core/result.hpp>

#include "json/node.hpp"

namespace kitloft::detail {

/// Refuses a file of over 256 KiB. Call it before asking for the text, which may have to be converted. `what` names
/// the kind of file in the error, as in "a theme".
Result<void> check_small_file_size(std::size_t size_bytes, std::string_view what);

/// Allows comments and trailing commas. Every number is a `Node::Kind::number`.
[[nodiscard]] Result<Node> parse_small_json_file(std::string_view text);

/// A limit or a size for a message: to six decimals at most, and with no exponent.
[[nodiscard]] std::string short_number(double value);

}  // namespace kitloft::detail

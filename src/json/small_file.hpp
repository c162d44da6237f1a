#pragma once

// What the readers of themes and particle effects share. People write those files by hand.

#include <cstddef>
#include <string>
#include <string_view>

#include <kitloft/core/result.hpp>

#include "json/node.hpp"

namespace kitloft::detail {

/// Parses up to 256 KiB, with comments and trailing commas. Every number is a `Node::Kind::number`.
/// `what` names the kind of file in an error, as in "a theme".
[[nodiscard]] Result<Node> parse_small_json_file(std::string_view text, std::string_view what);

/// A limit or a size for a message: to six decimals at most, and with no exponent.
[[nodiscard]] std::string short_number(double value);

}  // namespace kitloft::detail

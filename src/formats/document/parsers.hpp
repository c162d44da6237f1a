#pragma once

#include <string_view>

#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>

#include "json/node.hpp"

namespace kitloft::detail {

/// Parses JSON that another program wrote. Duplicate keys are all kept, every number is a `Node::Kind::number`, and the
/// 32-bit numbers of an array named "data", which can be millions, are in `Node::packed`. An error has a line, no file.
Result<Node> parse_json(std::string_view text, const FormatLimits& limits);

/// The same for telling a file's kind: long arrays are `Node::deferred`, but for those that hold a sheet's frames.
Result<Node> parse_json_outline(std::string_view text, const FormatLimits& limits);

/// The same for an LDtk project or level. "intGridCsv" is packed, and the arrays of tiles and entities are
/// `Node::deferred`, as are those that only the editor needs.
Result<Node> parse_ldtk_json(std::string_view text, const FormatLimits& limits);

/// Parses XML and returns the root element. A "data" or "chunk" that has only `<tile gid="N"/>` elements, which can be
/// millions, has those numbers in `Node::packed` instead. An error has a line, no file.
Result<Node> parse_xml(std::string_view text, const FormatLimits& limits);

inline constexpr std::string_view json_bytes_option = "FormatLimits::json_bytes";
inline constexpr std::string_view xml_bytes_option = "FormatLimits::xml_bytes";

/// Whether parsing failed on one of those two.
bool is_past_tree_bytes(const Error& error);

}  // namespace kitloft::detail

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "formats/document/parsers.hpp"
#include "formats/errors.hpp"
#include "json/parse.hpp"

namespace kitloft::detail {
namespace {

Result<Node> parse_json_with(std::string_view text, const FormatLimits& limits, JsonOptions options) {
    options.max_depth = limits.nesting_levels;
    options.strict = false;
    options.integers_as_numbers = true;
    options.syntax_error = [](std::string_view cause) { return broken_file("JSON", cause); };
    options.limit_bytes = limits.json_bytes;
    options.limit_option = json_bytes_option;
    Node root;
    const Result<void> parsed = parse_json(text, root, options);
    if (parsed) return root;
    Error error = parsed.error();
    if (error.code == ErrorCode::over_limit && !is_past_tree_bytes(error))
        error.message = too_deep(limits.nesting_levels).message;
    return error;
}

}  // namespace

Result<Node> parse_json(std::string_view text, const FormatLimits& limits) {
    return parse_json_with(text, limits, {.packed_array_name = "data"});
}

Result<Node> parse_ldtk_json(std::string_view text, const FormatLimits& limits) {
    const auto is_bulky = [](std::span<const OpenContainer> path) {
        constexpr auto names =
            std::to_array<std::string_view>({"autoLayerTiles", "gridTiles", "entityInstances", "autoRuleGroups",
                                             "fieldDefs", "intGrid", "realEditorValues", "savedSelections", "toc"});
        return std::ranges::find(names, path.back().node->name) != names.end();
    };
    return parse_json_with(text, limits,
                           {.packed_array_name = "intGridCsv", .holds_data = is_bulky, .most_data_values = 0});
}

Result<Node> parse_json_outline(std::string_view text, const FormatLimits& limits) {
    const auto holds_no_frames = [](std::span<const OpenContainer> path) {
        return path.size() < 2 || (path[1].node->name != "frames" && path[1].node->name != "textures");
    };
    return parse_json_with(text, limits, {.holds_data = holds_no_frames});
}

}  // namespace kitloft::detail

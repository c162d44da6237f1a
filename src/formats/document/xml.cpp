#include "formats/document/node.hpp"
#include "formats/errors.hpp"

#if KITLOFT_HAS_PUGIXML
#include <pugixml.hpp>
#endif

namespace kitloft::detail {

#if KITLOFT_HAS_PUGIXML

namespace {

/// False if elements nest deeper than `levels_left`; `deepest_line` is then where.
bool copy_element(const pugi::xml_node& from, Node& to, LineCounter& lines, int levels_left, int& deepest_line) {
    to = {.kind = Node::Kind::object, .line = lines.line_at(from.offset_debug()), .name = from.name()};
    deepest_line = to.line;
    if (levels_left <= 0) return false;
    for (const pugi::xml_attribute& attribute : from.attributes()) {
        to.children.push_back({Node::Kind::text, to.line, 0, attribute.name(), attribute.value()});
    }
    for (const pugi::xml_node& child : from.children()) {
        if (child.type() != pugi::node_element) {
            to.text += child.value();
        } else if (!copy_element(child, to.children.emplace_back(), lines, levels_left - 1, deepest_line)) {
            return false;
        }
    }
    return true;
}

}  // namespace

Result<Node> parse_xml(std::string_view text, const FormatLimits& limits) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
    LineCounter lines{text};
    Error error;
    if (!parsed) {
        const bool at_end = static_cast<std::size_t>(parsed.offset) + 2 >= text.size();
        error = broken_file("XML", at_end ? cut_short : parsed.description());
        error.line = lines.line_at(parsed.offset);
        return error;
    }
    Node root;
    error = too_deep(limits.nesting_levels);
    if (!copy_element(document.document_element(), root, lines, limits.nesting_levels, error.line)) return error;
    return root;
}

#else

Result<Node> parse_xml(std::string_view /*text*/, const FormatLimits& /*limits*/) {
    return missing_library("reading XML", "pugixml");
}

#endif

}  // namespace kitloft::detail

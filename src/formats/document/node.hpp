#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>

namespace kitloft::detail {

/// A JSON value or a piece of XML, with its line. An XML element is an object whose children are its attributes, as
/// texts, and then its elements. Children keep the file's order, and repeated names are all kept.
struct Node {
    enum class Kind { null, boolean, number, text, array, object };

    Kind kind = Kind::null;
    int line = 0;
    double number = 0;  ///< Of a number or boolean.
    std::string name{};
    std::string text{};  ///< Of a text, or what an XML element holds.
    std::vector<Node> children{};
    /// The 32-bit numbers in a JSON array named "data", which can be millions. Its other values are its children.
    std::vector<std::uint32_t> packed{};

    /// The first child with that name, unless it is JSON's null.
    [[nodiscard]] const Node* find(std::string_view child_name) const {
        for (const Node& child : children) {
            if (child.name == child_name) return child.kind == Kind::null ? nullptr : &child;
        }
        return nullptr;
    }
};

Result<Node> parse_json(std::string_view text, const FormatLimits& limits);
/// Returns the root element.
Result<Node> parse_xml(std::string_view text, const FormatLimits& limits);

/// Gives the line of an offset. Going through a text in order takes one pass over it.
class LineCounter {
public:
    explicit LineCounter(std::string_view text) : text_(text) {}

    int line_at(std::size_t offset) {
        offset = std::min(offset, text_.size());
        if (offset < offset_) *this = LineCounter{text_};
        line_ += static_cast<int>(std::count(text_.begin() + offset_, text_.begin() + offset, '\n'));
        offset_ = offset;
        return line_;
    }

private:
    std::string_view text_;
    std::size_t offset_ = 0;
    int line_ = 1;
};

}  // namespace kitloft::detail

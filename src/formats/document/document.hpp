#pragma once

#include <climits>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/media/color.hpp>

#include "core/quote.hpp"
#include "formats/document/parsers.hpp"

namespace kitloft::detail {

using JsonParser = Result<Node> (*)(std::string_view, const FormatLimits&);

/// Parses a file as XML or JSON, according to its first character. An error names the file.
Result<Node> parse_document(const AssetFile& file, const FormatLimits& limits, std::string_view wanted,
                            JsonParser json_parser = parse_json);

/// Parses a whole text as a finite number, whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// What the fields of one file have in common.
struct Document {
    const AssetFile& file;
    std::optional<Error>& fault;  ///< The first error found, in this file or another of the same load.
    bool xml = false;
};

enum class AlphaDigits { first, last };

/// Reads the fields of an XML element or a JSON object alike. A missing field returns the fallback. An invalid one does
/// too, and records the error, so a reader need check for errors only once, at the end.
class Fields {
public:
    /// As a key, names the node itself.
    static constexpr std::string_view itself{};

    Fields(const Node& node, const Document& document) : node_(&node), document_(&document) {}

    [[nodiscard]] const Node& node() const { return *node_; }
    [[nodiscard]] const AssetFile& file() const { return document_->file; }
    [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
    [[nodiscard]] bool is_xml() const { return document_->xml; }

    /// Records the error if it is the first. It gets this file and this node's line, unless it has its own.
    void fail(Error error) const;
    void fail(std::string message) const { fail(Error{std::move(message)}); }
    [[nodiscard]] bool failed() const { return document_->fault.has_value(); }
    void require(std::initializer_list<std::string_view> keys) const;

    [[nodiscard]] std::optional<Fields> child(std::string_view key) const;
    [[nodiscard]] std::vector<Fields> children() const;
    /// All children but an XML element's attributes. Each must be an object.
    [[nodiscard]] std::vector<Fields> objects() const;
    /// The objects in the JSON array or XML element `key`.
    [[nodiscard]] std::vector<Fields> list(std::string_view key) const;
    /// The XML elements named `xml_name` that are direct children of this one or, if there are none, `list(key)`.
    [[nodiscard]] std::vector<Fields> list(std::string_view key, std::string_view xml_name) const;
    /// Visits the elements of the JSON array `key`, even a deferred one, until reading fails. Each is valid during its
    /// visit.
    void for_each(std::string_view key, const std::function<void(const Fields&)>& visit) const;
    /// Fills `into` from the JSON array `key`, which must hold just that many numbers.
    void numbers(std::string_view key, std::span<float> into) const;

    [[nodiscard]] std::string_view text(std::string_view key, std::string_view fallback = {}) const;
    [[nodiscard]] double precise(std::string_view key, double fallback = 0) const;
    [[nodiscard]] float number(std::string_view key, float fallback = 0) const;
    [[nodiscard]] glm::vec2 pair(std::string_view x_key, std::string_view y_key, glm::vec2 fallback = {0, 0}) const;
    [[nodiscard]] std::int64_t whole(std::string_view key, std::int64_t fallback, std::int64_t least,
                                     std::int64_t most) const;
    [[nodiscard]] int integer(std::string_view key, int fallback = 0, int least = INT_MIN, int most = INT_MAX) const {
        return static_cast<int>(whole(key, fallback, least, most));
    }
    [[nodiscard]] bool boolean(std::string_view key, bool fallback = false) const;
    [[nodiscard]] std::optional<Color> color(std::string_view key, AlphaDigits alpha = AlphaDigits::first) const;

    /// The index of the field's word among `words`; 0 if it is missing.
    [[nodiscard]] int choice(std::string_view key, std::initializer_list<std::string_view> words) const;

private:
    [[nodiscard]] const Node* find(std::string_view key) const { return key.empty() ? node_ : node_->find(key); }
    /// Null for an empty text too.
    [[nodiscard]] const Node* value(std::string_view key) const;
    void reject(const Node& field, const std::string& wanted) const;

    const Node* node_;
    const Document* document_;
};

/// Keeps a file and its tree for the `Fields` that point into them, so it cannot move.
class ParsedFile {
public:
    ParsedFile(AssetFile file, Node root, std::optional<Error>& fault)
        : file_(std::move(file)), root_(std::move(root)), document_{file_, fault, !root_.name.empty()} {}
    ParsedFile(const ParsedFile&) = delete;
    ParsedFile& operator=(const ParsedFile&) = delete;

    [[nodiscard]] Fields fields() const { return {root_, document_}; }

private:
    AssetFile file_;
    Node root_;
    Document document_;
};

}  // namespace kitloft::detail

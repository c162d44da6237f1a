#include "formats/document/document.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "formats/errors.hpp"
#include "json/parse.hpp"
#include "mesh/parse_float.hpp"

namespace kitloft::detail {
namespace {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string spelled(const Node& node) {
    switch (node.kind) {
        case Node::Kind::text:
            return in_quotes(node.text);
        case Node::Kind::number: {
            std::array<char, 32> digits{};
            return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), node.number).ptr};
        }
        case Node::Kind::integer:
        case Node::Kind::large_integer:
            return node.kind == Node::Kind::integer ? std::to_string(node.integer) : "too large";
        case Node::Kind::boolean:
            return node.integer != 0 ? "true" : "false";
        case Node::Kind::null:
            return "null";
        default:
            return node.kind == Node::Kind::array ? "an array" : "an object";
    }
}

}  // namespace

Result<Node> parse_document(const AssetFile& file, const FormatLimits& limits, std::string_view wanted,
                            JsonParser json_parser) {
    const std::string_view text = file.text();
    const std::string_view start = trimmed(text).substr(0, 1);
    Result<Node> root = unknown_contents(text, wanted);
    if (start == "<") root = parse_xml(text, limits);
    // A comment is not allowed, but the parser can say so.
    if (start == "{" || start == "[" || start == "/") root = json_parser(text, limits);
    if (root) return root;
    Error error = root.error();
    error.file = file.path();
    return error;
}

bool is_past_tree_bytes(const Error& error) {
    const auto names = [&](std::string_view option) { return error.message.find(option) != std::string::npos; };
    return error.code == ErrorCode::over_limit && (names(json_bytes_option) || names(xml_bytes_option));
}

std::optional<double> parse_number(std::string_view text) {
    return parse_double(trimmed(text));
}

void Fields::fail(Error error) const {
    if (failed()) return;
    if (error.file.empty()) {
        error.file = file().path();
        if (error.line == 0) error.line = node_->line;
    }
    document_->fault = std::move(error);
}

void Fields::reject(const Node& field, const std::string& wanted) const {
    const std::string owner = node_->name.empty() ? "a list" : in_quotes(node_->name);
    const std::string name = field.name.empty() ? "an item of " + owner : in_quotes(field.name);
    fail(Error{.message = name + " is " + spelled(field) + ", but must be " + wanted + ".", .line = field.line});
}

void Fields::require(std::initializer_list<std::string_view> keys) const {
    for (const std::string_view key : keys) {
        if (value(key) != nullptr) continue;
        fail(in_quotes(key) + " is missing" + (node_->name.empty() ? "" : " from " + in_quotes(node_->name)) +
             ". Add it, or export the file again.");
    }
}

const Node* Fields::value(std::string_view key) const {
    const Node* field = find(key);
    return field != nullptr && field->kind == Node::Kind::text && field->text.empty() ? nullptr : field;
}

std::optional<Fields> Fields::child(std::string_view key) const {
    const Node* found = find(key);
    return found != nullptr ? std::optional{Fields{*found, *document_}} : std::nullopt;
}

std::vector<Fields> Fields::children() const {
    std::vector<Fields> found;
    found.reserve(node_->children.size());
    for (const Node& item : node_->children) found.emplace_back(item, *document_);
    return found;
}

std::vector<Fields> Fields::objects() const {
    if (node_->kind != Node::Kind::array && node_->kind != Node::Kind::object) reject(*node_, "a list");
    std::vector<Fields> found;
    for (const Node& item : node_->children) {
        if (item.kind == Node::Kind::object) {
            found.emplace_back(item, *document_);
        } else if (node_->kind == Node::Kind::array) {
            reject(item, "an object");
        }
    }
    return found;
}

std::vector<Fields> Fields::list(std::string_view key) const {
    const std::optional<Fields> container = child(key);
    return container ? container->objects() : std::vector<Fields>{};
}

std::vector<Fields> Fields::list(std::string_view key, std::string_view xml_name) const {
    std::vector<Fields> found;
    for (const Node& item : node_->children) {
        if (item.kind == Node::Kind::object && item.name == xml_name) found.emplace_back(item, *document_);
    }
    return found.empty() ? list(key) : found;
}

void Fields::for_each(std::string_view key, const std::function<void(const Fields&)>& visit) const {
    const Node* array = find(key);
    if (array == nullptr || failed()) return;
    if (array->kind != Node::Kind::array) return reject(*array, "a list");
    const Result<void> parsed = for_each_element(*array, [&](const Node& element) {
        visit({element, *document_});
        return !failed();
    });
    if (!parsed) fail(parsed.error());
}

void Fields::numbers(std::string_view key, std::span<float> into) const {
    const Node* array = find(key);
    if (array == nullptr) return require({key});
    if (array->kind != Node::Kind::array || array->children.size() != into.size()) {
        return reject(*array, "a list of " + std::to_string(into.size()) + " numbers");
    }
    for (std::size_t at = 0; at < into.size(); ++at) into[at] = Fields{array->children[at], *document_}.number(itself);
}

std::string_view Fields::text(std::string_view key, std::string_view fallback) const {
    const Node* field = value(key);
    if (field == nullptr) return fallback;
    if (field->kind == Node::Kind::text) return field->text;
    reject(*field, "text");
    return fallback;
}

double Fields::precise(std::string_view key, double fallback) const {
    const Node* field = value(key);
    if (field == nullptr) return fallback;
    if (field->kind == Node::Kind::number) return field->number;
    if (field->kind == Node::Kind::integer) return static_cast<double>(field->integer);
    // A node that the parser has reused may still hold an earlier text.
    const std::optional<double> parsed = field->kind == Node::Kind::text ? parse_number(field->text) : std::nullopt;
    if (parsed) return *parsed;
    reject(*field, "a number, with a point before any decimals");
    return fallback;
}

float Fields::number(std::string_view key, float fallback) const {
    const double found = precise(key, fallback);
    if (std::abs(found) <= std::numeric_limits<float>::max()) return static_cast<float>(found);
    if (const Node* field = value(key)) reject(*field, "a smaller number");
    return fallback;
}

glm::vec2 Fields::pair(std::string_view x_key, std::string_view y_key, glm::vec2 fallback) const {
    return {number(x_key, fallback.x), number(y_key, fallback.y)};
}

std::int64_t Fields::whole(std::string_view key, std::int64_t fallback, std::int64_t least, std::int64_t most) const {
    const Node* field = value(key);
    if (field == nullptr) return fallback;
    const double found = precise(key, static_cast<double>(fallback));
    if (found >= static_cast<double>(least) && found <= static_cast<double>(most) && found == std::floor(found)) {
        return static_cast<std::int64_t>(found);
    }
    reject(*field, "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    return fallback;
}

bool Fields::boolean(std::string_view key, bool fallback) const {
    const Node* field = value(key);
    if (field == nullptr) return fallback;
    if (field->kind == Node::Kind::boolean || field->kind == Node::Kind::integer) return field->integer != 0;
    if (field->kind == Node::Kind::number) return field->number != 0;
    const std::string_view word = field->kind == Node::Kind::text ? field->text : std::string_view{};
    if (word == "1" || word == "true") return true;
    if (word == "0" || word == "false") return false;
    reject(*field, "true or false");
    return fallback;
}

std::optional<Color> Fields::color(std::string_view key, AlphaDigits alpha) const {
    std::string_view digits = text(key);
    if (digits.empty()) return std::nullopt;
    if (digits.starts_with('#')) digits.remove_prefix(1);
    std::uint32_t bits = 0;
    const char* const end = digits.data() + digits.size();
    const bool has_alpha = digits.size() == 8;
    if ((!has_alpha && digits.size() != 6) ||
        std::from_chars(std::to_address(digits.begin()), end, bits, 16).ptr != end) {
        reject(*value(key), alpha == AlphaDigits::first ? "#RRGGBB or #AARRGGBB" : "#RRGGBB or #RRGGBBAA");
        return std::nullopt;
    }
    const auto byte = [&](unsigned index) { return static_cast<std::uint8_t>(bits >> (8 * index)); };
    if (has_alpha && alpha == AlphaDigits::last) return Color{byte(3), byte(2), byte(1), byte(0)};
    return Color{byte(2), byte(1), byte(0), has_alpha ? byte(3) : std::uint8_t{255}};
}

int Fields::choice(std::string_view key, std::initializer_list<std::string_view> words) const {
    const std::string_view word = text(key);
    if (word.empty()) return 0;
    if (const auto* found = std::find(words.begin(), words.end(), word); found != words.end()) {
        return static_cast<int>(found - words.begin());
    }
    std::string choices;
    for (const std::string_view choice : words) choices.append(choices.empty() ? "one of: " : ", ").append(choice);
    reject(*value(key), choices);
    return 0;
}

}  // namespace kitloft::detail

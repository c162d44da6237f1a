#include <iterator>
#include <memory>
#include <optional>
#include <utility>

#include "formats/document/node.hpp"
#include "formats/errors.hpp"

#if KITLOFT_HAS_JSON
#include <nlohmann/json.hpp>
#endif

namespace kitloft::detail {

#if KITLOFT_HAS_JSON

namespace {

/// The parser does not say where it is, so it reads through an iterator that does.
struct TellingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    const char** last_read;

    reference operator*() const { return *at; }
    TellingIterator& operator++() {
        *last_read = at++;
        return *this;
    }
    bool operator==(const TellingIterator& other) const { return at == other.at; }
};

/// Takes the parser's events; their names are its choice.
class TreeBuilder {
public:
    TreeBuilder(std::string_view text, const FormatLimits& limits)
        : text_(text), last_read_(text.data()), lines_(text), most_levels_(limits.nesting_levels) {}

    Result<Node> build() {
        nlohmann::json::sax_parse(TellingIterator{std::to_address(text_.begin()), &last_read_},
                                  TellingIterator{text_.data() + text_.size(), &last_read_}, this);
        if (error_) return *error_;
        return std::move(top_.children.front());
    }

    bool null() { return add({}); }
    bool boolean(bool value) { return add({.kind = Node::Kind::boolean, .number = value ? 1.0 : 0.0}); }
    bool number_integer(std::int64_t value) { return number(static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return number(static_cast<double>(value)); }
    bool number_float(double value, const std::string& /*spelling*/) { return number(value); }
    bool string(std::string& value) { return add({.kind = Node::Kind::text, .text = std::move(value)}); }
    static bool binary(nlohmann::json::binary_t& /*never_in_text*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Node::Kind::object); }
    bool start_array(std::size_t /*size*/) { return open(Node::Kind::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        key_ = std::move(name);
        return true;
    }

    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/, const nlohmann::json::exception& problem) {
        // Its message starts with a code and a place, and ends with all that it last read, which can be megabytes.
        std::string_view cause = problem.what();
        cause.remove_prefix(cause.find("] ") + 2);
        if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
        cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 100));
        return fail(broken_file("JSON", cause));
    }

private:
    int line() { return lines_.line_at(last_read_ - text_.data()); }

    bool fail(Error error) {
        error.line = line();
        error_ = std::move(error);
        return false;
    }

    bool add(Node node) {
        node.line = line();
        node.name = std::exchange(key_, {});
        open_.back()->children.push_back(std::move(node));
        return true;
    }

    bool number(double value) {
        // Some exporters write the top bit as a sign.
        if (packing_ && value >= INT32_MIN && value <= UINT32_MAX) {
            const auto whole = static_cast<std::int64_t>(value);
            if (static_cast<double>(whole) == value) {
                open_.back()->packed.push_back(static_cast<std::uint32_t>(whole));
                return true;
            }
        }
        return add({.kind = Node::Kind::number, .number = value});
    }

    bool open(Node::Kind kind) {
        if (std::ssize(open_) > most_levels_) return fail(too_deep(most_levels_));
        packing_ = kind == Node::Kind::array && key_ == "data";
        add({.kind = kind});
        open_.push_back(&open_.back()->children.back());
        return true;
    }

    bool close() {
        packing_ = false;
        open_.pop_back();
        return true;
    }

    std::string_view text_;
    const char* last_read_;
    LineCounter lines_;
    int most_levels_;
    Node top_;
    std::vector<Node*> open_{&top_};
    std::string key_;
    bool packing_ = false;
    std::optional<Error> error_;
};

}  // namespace

Result<Node> parse_json(std::string_view text, const FormatLimits& limits) {
    return TreeBuilder{text, limits}.build();
}

#else

Result<Node> parse_json(std::string_view /*text*/, const FormatLimits& /*limits*/) {
    return missing_library("reading JSON", "nlohmann-json");
}

#endif

}  // namespace kitloft::detail

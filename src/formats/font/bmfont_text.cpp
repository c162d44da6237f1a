#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/document/document.hpp"
#include "formats/errors.hpp"
#include "formats/font/bmfont.hpp"
#include "formats/text.hpp"

namespace kitloft::detail {
namespace {

constexpr std::string_view bmfont_blanks = " \t";

/// Takes up to the first of `ends` from the front of `line`.
std::string_view take_until(std::string_view& line, std::string_view ends) {
    const std::string_view taken = line.substr(0, line.find_first_of(ends));
    line.remove_prefix(taken.size());
    return taken;
}

/// Nothing is escaped, as in `letter="""`, so only a quote before a blank or the end closes a value.
std::string_view take_bmfont_value(std::string_view& line) {
    if (!line.starts_with('"')) return take_until(line, bmfont_blanks);
    std::size_t end = line.find('"', 1);
    while (end < line.size() - 1 && bmfont_blanks.find(line[end + 1]) == std::string_view::npos) {
        end = line.find('"', end + 1);
    }
    end = std::min(end, line.size());
    const std::string_view value = line.substr(1, end - 1);
    line.remove_prefix(std::min(end + 1, line.size()));
    return value;
}

/// Makes `record` the element that XML would have for the line.
void parse_bmfont_line(std::string_view line, Node& record) {
    // Several times what any tool writes. It keeps one long line from taking many times its size.
    constexpr std::size_t most_keys = 64;
    line = without_indent(line);
    record.name = take_until(line, bmfont_blanks);
    record.children.clear();
    while (!line.empty() && record.children.size() < most_keys) {
        line = without_indent(line);
        const std::string_view key = take_until(line, "= \t");
        if (!line.starts_with('=')) continue;
        line.remove_prefix(1);
        record.add(key, json_text(take_bmfont_value(line))).line = record.line;
    }
}

/// Text has no end mark, so the count before its last list is all that shows where it was cut. But tools and people
/// also get counts wrong.
struct LastList {
    std::string tag{};  ///< "chars" or "kernings"; empty if the file states no count.
    std::int64_t stated = 0;
    int line = 0;

    Result<void> check(BmFont& font, bool ends_in_mid_line) const {
        const std::int64_t found = tag == "chars" ? std::ssize(font.chars) : std::ssize(font.kernings);
        const std::int64_t missing = stated - found;
        if (missing <= 0) return {};
        const std::string fault =
            "the file ends after " + std::to_string(found) + " of its " + std::to_string(stated) + " " + tag;
        if (missing > 1 && (ends_in_mid_line || (tag == "chars" && missing > stated / 10))) {
            return Error{.message = fault + ", as if cut short. Export it again, or correct the count.", .line = line};
        }
        font.warnings.push_back({.message = fault + ". Export it again, or correct the count.", .line = line});
        return {};
    }
};

}  // namespace

Result<BmFont> read_text_bmfont(const AssetFile& in) {
    std::string_view text = in.text();
    text = text.substr(0, text.find_last_not_of('\0') + 1);
    const bool ends_in_mid_line = !text.ends_with('\n') && !text.ends_with('\r');

    std::optional<Error> fault;
    const Document document{in, fault, true};
    BmFont font{.encoding = "text"};
    Node record{Node::Kind::object};
    const Fields fields{record, document};
    LastList list;
    bool has_common = false;
    while (!text.empty() && !fault) {
        ++record.line;
        parse_bmfont_line(take_text_line(text), record);
        read_bmfont_record(record.name, fields, font);
        has_common = has_common || record.name == "common";
        if (record.name == "chars" || record.name == "kernings") {
            list = {record.name, fields.integer("count"), record.line};
        }
    }
    if (fault) return *fault;
    if (!has_common) return broken_file("a BMFont", "it has no \"common\" line");
    if (const Result<void> whole = list.check(font, ends_in_mid_line); !whole) return whole.error();
    return font;
}

}  // namespace kitloft::detail

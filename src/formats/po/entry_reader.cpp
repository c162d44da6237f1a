#include "formats/po/entry_reader.hpp"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <system_error>
#include <utility>

#include "core/quote.hpp"
#include "formats/text.hpp"

namespace kitloft::detail {
namespace {

constexpr std::string_view po_entry_advice = R"(An entry is msgid "source", and then msgstr "translation".)";

bool has_fuzzy_flag(std::string_view flags) noexcept {
    while (!flags.empty()) {
        const std::size_t end = std::min(flags.find_first_of(", \t"), flags.size());
        if (flags.substr(0, end) == "fuzzy") return true;
        flags.remove_prefix(std::min(end + 1, flags.size()));
    }
    return false;
}

}  // namespace

Result<std::optional<PoEntry>> PoEntryReader::next() {
    skip();
    if (rest_.empty()) return std::optional<PoEntry>{};
    PoEntry entry{.line = line_, .fuzzy = std::exchange(fuzzy_, false)};
    TranslationCatalog::Message& message = entry.message;
    if (take_keyword("msgctxt")) {
        if (Result<void> read = read_strings(message.context); !read) return read.error();
    }
    if (!take_keyword("msgid")) return lack_of("msgid", po_entry_advice);
    if (Result<void> read = read_strings(message.source); !read) return read.error();
    if (Result<void> read = read_forms(message); !read) return read.error();
    return std::optional{std::move(entry)};
}

Result<void> PoEntryReader::read_forms(TranslationCatalog::Message& message) {
    if (!take_keyword("msgid_plural")) {
        if (!take_keyword("msgstr")) return lack_of("msgstr", po_entry_advice);
        if (rest_.starts_with('[')) return fault("msgstr has an index, but its entry has no msgid_plural. Add that.");
        return read_strings(message.forms.emplace_back());
    }
    if (Result<void> read = read_strings(message.plural_source); !read) return read;
    constexpr std::string_view advice = "After msgid_plural come msgstr[0], msgstr[1] and so on, in order.";
    while (take_keyword("msgstr")) {
        const std::string index = '[' + std::to_string(message.forms.size()) + ']';
        if (!rest_.starts_with(index)) return lack_of(index, advice);
        rest_.remove_prefix(index.size());
        skip();
        if (Result<void> read = read_strings(message.forms.emplace_back()); !read) return read;
    }
    if (message.forms.empty()) return lack_of("msgstr[0]", advice);
    return {};
}

void PoEntryReader::skip() {
    for (;;) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\f\v"), rest_.size()));
        if (rest_.empty() || std::string_view{"#\r\n"}.find(rest_.front()) == std::string_view::npos) return;
        const std::string_view comment = take_text_line(rest_);
        if (!rest_.empty()) ++line_;
        const bool has_flags = comment.starts_with("#,") || comment.starts_with("#=");
        if (has_flags && has_fuzzy_flag(comment.substr(2))) fuzzy_ = true;
        // The flags before an obsolete entry are its own.
        if (comment.starts_with("#~")) fuzzy_ = false;
    }
}

bool PoEntryReader::take_keyword(std::string_view keyword) {
    if (rest_.substr(0, rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyz_")) != keyword) return false;
    rest_.remove_prefix(keyword.size());
    skip();
    return true;
}

Result<void> PoEntryReader::read_strings(std::string& out) {
    if (!rest_.starts_with('"')) return lack_of("a text", R"(Put it between straight quotes, as in "text".)");
    while (rest_.starts_with('"')) {
        if (Result<void> read = read_string(out); !read) return read;
        const std::size_t next = rest_.find_first_not_of(" \t");
        const bool goes_on = next != std::string_view::npos && !rest_.substr(next).starts_with("msg") &&
                             std::string_view{"\"#\r\n"}.find(rest_[next]) == std::string_view::npos;
        if (goes_on) return lack_of("the end of the line", R"(Write a quote inside a text as \".)");
        skip();
    }
    return {};
}

Result<void> PoEntryReader::read_string(std::string& out) {
    rest_.remove_prefix(1);
    for (;;) {
        const std::size_t end = rest_.find_first_of("\"\\\r\n");
        if (end == std::string_view::npos) return fault("the file is cut short, inside a text. Save or copy it again.");
        const char stop = rest_[end];
        out += rest_.substr(0, end);
        rest_.remove_prefix(end + 1);
        if (stop == '"') return {};
        if (stop != '\\') return fault(R"(a text has no closing quote. End it with ", and write a line break as \n.)");
        if (Result<void> read = read_escape(out); !read) return read;
    }
}

Result<void> PoEntryReader::read_escape(std::string& out) {
    if (rest_.empty()) return {};
    if (rest_.starts_with('\r') || rest_.starts_with('\n')) {  // The string goes on in the next line.
        take_text_line(rest_);
        ++line_;
        return {};
    }
    constexpr std::string_view letters = "ntrabfv\\\"'?";
    constexpr std::string_view meanings = "\n\t\r\a\b\f\v\\\"'?";
    if (const std::size_t known = letters.find(rest_.front()); known != std::string_view::npos) {
        out += meanings[known];
        rest_.remove_prefix(1);
        return {};
    }
    const bool hex = rest_.starts_with('x');
    const std::string_view digits = hex ? rest_.substr(1, 2) : rest_.substr(0, 3);
    unsigned char byte = 0;
    const std::from_chars_result read =
        std::from_chars(digits.data(), digits.data() + digits.size(), byte, hex ? 16 : 8);
    if (read.ec != std::errc{}) {
        return fault("a backslash before " + in_quotes(rest_.substr(0, decode_utf8(rest_).bytes)) +
                     R"( is no escape. Write a backslash as \\, and any other character as itself.)");
    }
    out += static_cast<char>(byte);
    rest_.remove_prefix(static_cast<std::size_t>(read.ptr - rest_.data()));
    return {};
}

Error PoEntryReader::fault(std::string message) const {
    return {std::move(message), ErrorCode::bad_data, line_};
}

Error PoEntryReader::lack_of(std::string_view wanted, std::string_view advice) const {
    if (rest_.empty())
        return fault("the file is cut short, before " + std::string{wanted} + ". Save or copy it again.");
    if (rest_.starts_with("<<<<<<<") || rest_.starts_with("=======") || rest_.starts_with(">>>>>>>"))
        return fault("the file has a merge conflict. Resolve it.");
    return fault("expected " + std::string{wanted} + ", but found " +
                 in_quotes(rest_.substr(0, rest_.find_first_of("\r\n"))) + ". " + std::string{advice});
}

}  // namespace kitloft::detail

#include "assets/web/fetch_index.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "assets/paths.hpp"

namespace kitloft::detail {
namespace {

/// Each further line is a size, a hash, a kind or `-`, and a percent-encoded path.
constexpr std::string_view fetch_index_heading = "kitloft index 1";

std::string percent_encoded(std::string_view path) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string text;
    for (const char letter : path) {
        const auto byte = static_cast<unsigned char>(letter);
        if (is_ascii_alphanumeric(letter) || std::string_view{"/-._~"}.find(letter) != std::string_view::npos) {
            text += letter;
        } else {
            text.append({'%', digits[byte >> 4U], digits[byte & 0xFU]});
        }
    }
    return text;
}

template <class Number>
bool read_index_number(std::string_view text, Number& number, int base = 10) {
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    return problem == std::errc{} && end == text.data() + text.size();
}

std::optional<std::string> percent_decoded(std::string_view text) {
    std::string path;
    for (std::size_t at = 0; at < text.size(); ++at) {
        auto byte = static_cast<unsigned char>(text[at]);
        if (byte == '%') {
            if (text.size() - at < 3 || !read_index_number(text.substr(at + 1, 2), byte, 16)) return std::nullopt;
            at += 2;
        }
        path += static_cast<char>(byte);
    }
    return path;
}

/// Removes and returns what comes before the first `separator`, or everything.
std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), taken.size() + 1));
    return taken;
}

/// Version control may have changed the line endings on the way to the host.
std::string_view take_index_line(std::string_view& text) {
    const std::string_view line = take_until(text, '\n');
    return line.substr(0, line.find('\r'));
}

std::optional<FetchEntry> read_fetch_entry(std::string_view line) {
    FetchEntry entry;
    if (!read_index_number(take_until(line, ' '), entry.size_bytes)) return std::nullopt;
    if (!read_index_number(take_until(line, ' '), entry.hash)) return std::nullopt;
    if (const std::string_view kind = take_until(line, ' '); kind != "-") entry.cooked_kind = kind;
    std::optional<std::string> path = percent_decoded(line);
    if (!path || path->empty() || refuse_path(*path) || normalise(*path) != *path) return std::nullopt;
    if (!std::ranges::all_of(entry.cooked_kind, is_ascii_alphanumeric)) return std::nullopt;
    entry.path = std::move(*path);
    return entry;
}

}  // namespace

std::string write_fetch_index(const std::vector<FetchEntry>& entries) {
    std::string text = std::string{fetch_index_heading} + '\n';
    for (const FetchEntry& entry : entries) {
        text.append(std::to_string(entry.size_bytes)).append(" ").append(std::to_string(entry.hash)).append(" ");
        text.append(entry.cooked_kind.empty() ? "-" : entry.cooked_kind).append(" ");
        text.append(percent_encoded(entry.path)).append("\n");
    }
    return text;
}

Result<std::vector<FetchEntry>> read_fetch_index(std::string_view text) {
    const auto damaged = [](int line) {
        return Error{.message = "the list of files to fetch is damaged. Export the game again", .line = line};
    };
    if (take_index_line(text) != fetch_index_heading) return damaged(1);
    std::vector<FetchEntry> entries;
    for (int line = 2; !text.empty(); ++line) {
        std::optional<FetchEntry> entry = read_fetch_entry(take_index_line(text));
        if (!entry) return damaged(line);
        entries.push_back(std::move(*entry));
    }
    return entries;
}

std::string served_path(std::string_view pack, const FetchEntry& entry) {
    if (entry.cooked_kind.empty()) return std::string{pack} + ".files/" + entry.path;
    return std::string{pack} + ".cooked/" + entry.path + '.' + entry.cooked_kind;
}

std::string served_url(std::string_view pack, const FetchEntry& entry) {
    return percent_encoded(served_path(pack, entry)) + '?' + std::to_string(entry.hash);
}

std::string served_bytes(std::string_view contents) {
    const bool has_mark =
        contents.starts_with("\xef\xbb\xbf") || contents.starts_with("\xfe\xff") || contents.starts_with("\xff\xfe");
    return std::string{has_mark ? " " : ""}.append(contents);
}

}  // namespace kitloft::detail

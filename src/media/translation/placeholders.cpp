#include "media/translation/placeholders.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/utf8.hpp"
#include "media/text/unicode.hpp"

namespace kitloft::detail {
namespace {

constexpr char32_t left_to_right_isolate = 0x2066;
constexpr char32_t first_strong_isolate = 0x2068;
constexpr char32_t pop_directional_isolate = 0x2069;

/// Returns the first placeholder with its braces, as a view of the text; or an empty view.
std::string_view first_placeholder(std::string_view text) noexcept {
    const auto in_name = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
    };
    for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{', open + 1)) {
        std::size_t close = open + 1;
        while (close < text.size() && in_name(text[close])) ++close;
        if (close > open + 1 && close < text.size() && text[close] == '}') return text.substr(open, close + 1 - open);
    }
    return {};
}

std::string_view without_braces(std::string_view placeholder) noexcept {
    return placeholder.substr(1, placeholder.size() - 2);
}

/// Whether it has a character of a right-to-left script, or a direction control.
bool can_reorder_neighbours(std::string_view text) noexcept {
    static constexpr auto controls = std::to_array<CodeRange>({{0x200F, 0x200F}, {0x202A, 0x202E}, {0x2066, 0x2069}});
    while (!text.empty()) {
        const Utf8Character first = decode_utf8(text);
        if (is_of_right_to_left_script(first.code_point) || is_in(controls, first.code_point)) return true;
        text.remove_prefix(first.bytes);
    }
    return false;
}

/// The value's own isolates are balanced, so that a player's name can neither end ours nor leave it open.
void append_isolated(std::string& out, std::string_view value) {
    append_utf8(out, first_strong_isolate);
    std::size_t open = 0;
    while (!value.empty()) {
        const Utf8Character first = decode_utf8(value);
        const bool pops = first.code_point == pop_directional_isolate;
        if (!pops || open > 0) out += value.substr(0, first.bytes);
        if (pops && open > 0) --open;
        if (first.code_point >= left_to_right_isolate && first.code_point <= first_strong_isolate) ++open;
        value.remove_prefix(first.bytes);
    }
    for (std::size_t closed = 0; closed <= open; ++closed) append_utf8(out, pop_directional_isolate);
}

/// Whether each character is a digit of ASCII, Arabic or Persian.
bool is_bare_number(std::string_view text) noexcept {
    while (!text.empty()) {
        const Utf8Character first = decode_utf8(text);
        const auto counts_from = [&](char32_t zero) {
            return first.code_point >= zero && first.code_point <= zero + 9;
        };
        if (!counts_from(U'0') && !counts_from(0x660) && !counts_from(0x6F0)) return false;
        text.remove_prefix(first.bytes);
    }
    return true;
}

void append_value(std::string& out, std::string_view value, bool right_to_left) {
    // Bare digits must join their neighbours, or "{minutes}:{seconds}" would show its seconds on the left.
    if (right_to_left ? !is_bare_number(value) : can_reorder_neighbours(value)) {
        append_isolated(out, value);
    } else {
        out += value;
    }
}

}  // namespace

std::vector<std::string_view> placeholder_names(std::string_view text) {
    std::vector<std::string_view> names;
    for (std::string_view found = first_placeholder(text); !found.empty(); found = first_placeholder(text)) {
        names.push_back(without_braces(found));
        text.remove_prefix(static_cast<std::size_t>(found.data() - text.data()) + found.size());
    }
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return names;
}

std::string fill_placeholders(std::string_view text, const std::vector<PlaceholderValue>& values, bool right_to_left) {
    std::string out;
    for (std::string_view found = first_placeholder(text); !found.empty(); found = first_placeholder(text)) {
        const auto before = static_cast<std::size_t>(found.data() - text.data());
        out += text.substr(0, before);
        const auto value = std::ranges::find(values, without_braces(found), &PlaceholderValue::name);
        if (value != values.end()) {
            append_value(out, value->text, right_to_left);
        } else {
            out += found;
        }
        text.remove_prefix(before + found.size());
    }
    out += text;
    return out;
}

}  // namespace kitloft::detail

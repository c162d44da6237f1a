#pragma once

// Lists of words with a space between them, as the tables of file extensions have.

#include <algorithm>
#include <string_view>

namespace kitloft::detail {

/// Removes the first word from the list, and returns it.
constexpr std::string_view take_listed_word(std::string_view& list) noexcept {
    const std::string_view word = list.substr(0, list.find(' '));
    list.remove_prefix(std::min(word.size() + 1, list.size()));
    return word;
}

/// The list is in lower case, and the word's ASCII letters may be in either.
constexpr bool lists_word(std::string_view list, std::string_view word) noexcept {
    const auto lowered = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    while (!list.empty()) {
        if (std::ranges::equal(take_listed_word(list), word, {}, {}, lowered)) return true;
    }
    return false;
}

}  // namespace kitloft::detail

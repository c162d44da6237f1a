#pragma once

// For the readers of formats that are lines of text.

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace kitloft::detail {

/// Without the spaces, tabs and line ends at its start.
[[nodiscard]] inline std::string_view without_indent(std::string_view text) noexcept {
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

/// Removes the first line from `text`, and returns it without its end, which is LF, CRLF or CR.
inline std::string_view take_text_line(std::string_view& text) noexcept {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

}  // namespace kitloft::detail

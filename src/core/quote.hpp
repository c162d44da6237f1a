#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/escape.hpp"
#include "core/utf8.hpp"

namespace kitloft::detail {

/// Quotes the start of a text for a message, with its control characters escaped.
inline std::string in_quotes(std::string_view text) {
    const std::size_t shown = character_start(text, 60);
    return '"' + escape_controls(text.substr(0, shown)) + (shown < text.size() ? "...\"" : "\"");
}

}  // namespace kitloft::detail

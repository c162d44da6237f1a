#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/utf8.hpp"

namespace kitloft::detail {

/// As many whole characters of `text` as fit in `most_bytes`, with U+FFFD for bytes that are not UTF-8.
[[nodiscard]] inline std::string valid_utf8_prefix(std::string_view text, std::size_t most_bytes) {
    std::string valid;
    while (!text.empty()) {
        const Utf8Character first = decode_utf8(text);
        const std::size_t before = valid.size();
        append_utf8(valid, first.code_point);
        if (valid.size() > most_bytes) return valid.substr(0, before);
        text.remove_prefix(first.bytes);
    }
    return valid;
}

}  // namespace kitloft::detail

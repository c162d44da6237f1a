#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace kitloft::detail {

/// U+FFFD, which stands in for bytes that are not a character.
inline constexpr char32_t replacement_character = 0xFFFD;

/// Whether `byte` is the second, third or fourth byte of a UTF-8 sequence.
[[nodiscard]] constexpr bool is_utf8_continuation(char byte) noexcept {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

struct Utf8Character {
    char32_t code_point;  ///< `replacement_character` if not `valid`.
    unsigned bytes;       ///< How far to advance: 1 to 4, and never past the end of the text.
    bool valid;
};

/// Decodes the first character of `text`, which must not be empty. Truncated and overlong sequences, surrogates and
/// values above U+10FFFF are invalid. An invalid sequence covers its lead byte and the continuation bytes that it has.
[[nodiscard]] constexpr Utf8Character decode_utf8(std::string_view text) noexcept {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return {lead, 1, true};
    if (lead < 0xC2 || lead > 0xF4) return {replacement_character, 1, false};

    const unsigned length = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
    char32_t code_point = lead & (0x7FU >> length);
    for (unsigned i = 1; i < length; ++i) {
        if (i == text.size() || !is_utf8_continuation(text[i])) return {replacement_character, i, false};
        code_point = code_point << 6U | (static_cast<unsigned char>(text[i]) & 0x3FU);
    }
    const bool overlong = code_point < (length == 4 ? 0x10000U : (length == 3 ? 0x800U : 0x80U));
    const bool surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    if (overlong || surrogate || code_point > 0x10FFFF) return {replacement_character, length, false};
    return {code_point, length, true};
}

/// Where the character that holds the byte at `offset` starts, as decoding from the text's start would find it. Past
/// the last byte, that is the text's size.
[[nodiscard]] constexpr std::size_t character_start(std::string_view text, std::size_t offset) noexcept {
    if (offset >= text.size()) return text.size();
    std::size_t lead = offset;
    while (lead > 0 && offset - lead < 3 && is_utf8_continuation(text[lead])) --lead;
    return lead + decode_utf8(text.substr(lead)).bytes > offset ? lead : offset;
}

[[nodiscard]] constexpr bool is_valid_utf8(std::string_view text) noexcept {
    while (!text.empty()) {
        const Utf8Character first = decode_utf8(text);
        if (!first.valid) return false;
        text.remove_prefix(first.bytes);
    }
    return true;
}

/// Appends the encoding of `code_point`, which must be at most U+10FFFF and not a surrogate.
inline void append_utf8(std::string& text, char32_t code_point) {
    const unsigned trailing = code_point < 0x80 ? 0 : (code_point < 0x800 ? 1 : (code_point < 0x10000 ? 2 : 3));
    const unsigned lead = trailing == 0 ? 0 : 0xFF80U >> trailing;
    text.push_back(static_cast<char>(lead | code_point >> (6 * trailing)));
    for (unsigned left = trailing; left-- > 0;) {
        text.push_back(static_cast<char>(0x80U | (code_point >> (6 * left) & 0x3FU)));
    }
}

}  // namespace kitloft::detail

#pragma once

// Asks the system for a font. Each system has its own source file, and sources.cmake picks one.

#include <functional>
#include <string>

#include <kitloft/core/result.hpp>

#include "media/translation/language_tag.hpp"

namespace kitloft::detail {

struct InstalledFont {
    std::string file{};  ///< In UTF-8. A TrueType or OpenType font, or a collection of them.
    unsigned face = 0;
    std::string family{};
};

using FontFinder = std::function<Result<InstalledFont>(const LanguageTag& language)>;

/// It does nothing until its first call.
[[nodiscard]] FontFinder system_font_finder();

inline Error no_font_for(const LanguageTag& language) {
    return {
        "This system has no font for the language \"" + language.text() + "\". Install one, or ship one with the game.",
        ErrorCode::not_found};
}

}  // namespace kitloft::detail

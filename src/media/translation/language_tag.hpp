#pragma once

#include <string>
#include <string_view>

namespace kitloft::detail {

/// A BCP 47 tag, with each part in its usual letter case. Any part may be empty.
struct LanguageTag {
    std::string language{};  ///< "sr"
    std::string script{};    ///< "Latn"
    std::string region{};    ///< "RS"
    std::string variants{};  ///< Each after a hyphen: "-valencia".

    /// Takes a POSIX locale's name too: `sr_RS.UTF-8@latin`. Anything else gives an empty tag.
    [[nodiscard]] static LanguageTag parse(std::string_view text);

    [[nodiscard]] std::string text() const;
    /// `script`, or else the usual one. Known only for languages that have several, or run from right to left.
    [[nodiscard]] std::string_view likely_script() const noexcept;
    [[nodiscard]] bool right_to_left() const noexcept;
};

}  // namespace kitloft::detail

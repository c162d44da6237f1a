#pragma once

// Files that artists commonly hand over, and that Kitloft does not read.

#include <string>
#include <string_view>

namespace kitloft::detail {

/// What to make of such a file.
struct ExportTarget {
    std::string_view extension;  ///< With its dot. The advice suits any loader that takes this.
    std::string_view advice;     ///< A sentence.
};

struct UnreadFormat {
    std::string_view name;        ///< With its article: "a Photoshop document".
    std::string_view extensions;  ///< In lower case, with spaces between them.
    ExportTarget target;
    bool (*matches)(std::string_view contents) = nullptr;  ///< Null if its first bytes do not tell.
    std::string_view shared_extension{};  ///< One that it has in common with a format that Kitloft reads.

    /// "this is a GIF picture, which Kitloft does not read. Export it as PNG."
    [[nodiscard]] std::string refusal() const;
};

/// By the extension, in any letter case. Null if it is none of them.
[[nodiscard]] const UnreadFormat* unread_format_named(std::string_view path) noexcept;

/// By the first bytes. Null if it is none of them.
[[nodiscard]] const UnreadFormat* unread_format_in(std::string_view contents) noexcept;

}  // namespace kitloft::detail

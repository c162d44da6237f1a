#pragma once

// The wording that all file readers share.

#include <string>
#include <string_view>

#include <kitloft/core/error.hpp>

#include "core/export_advice.hpp"

namespace kitloft::detail {

inline Error missing_library(std::string_view job, std::string_view library) {
    return {std::string{job} + " needs " + std::string{library} +
                ", which was missing when Kitloft was built. Install it and build again.",
            ErrorCode::unsupported};
}

/// `what` says how large the input is; `field` is a member of `FormatLimits`.
template <class Number>
Error past_limit(const std::string& what, std::string_view field, Number limit) {
    return {what + ", past the limit of " + std::to_string(limit) + " (FormatLimits::" + std::string{field} +
                "). Make it smaller, or raise the limit.",
            ErrorCode::over_limit};
}

inline Error broken_file(std::string_view format, std::string_view cause) {
    return {"cannot be read as " + std::string{format} + ": " + std::string{cause} +
            ". Export or copy the file again."};
}

inline bool is_lfs_pointer(std::string_view file) {
    return file.starts_with("version https://git-lfs");
}

/// For a file that does not even begin like what was wanted.
inline Error unknown_contents(std::string_view file, std::string_view wanted) {
    if (file.empty()) return {"the file is empty. Export or copy it again."};
    if (is_lfs_pointer(file)) {
        return {"this is a Git LFS pointer, not the file itself. Run `git lfs pull`."};
    }
    if (const UnreadFormat* format = unread_format_in(file)) return {format->refusal()};
    return {"this is not " + std::string{wanted} + ". Check the path, or export it in that form."};
}

inline constexpr std::string_view cut_short = "it is cut short";

}  // namespace kitloft::detail

#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <kitloft/core/error.hpp>

namespace kitloft::detail {

/// Whether it starts with a slash or a drive.
[[nodiscard]] bool is_absolute(std::string_view path) noexcept;

/// Turns `\` into `/`, and removes empty parts, `.` and what `..` cancels. A path that leads outside still does: it
/// keeps its leading `/`, drive or `../`.
[[nodiscard]] std::string normalise(std::string_view path);

/// Why a normalised path cannot name anything inside the mounts, if it cannot.
[[nodiscard]] std::optional<Error> refuse_path(std::string_view path);

/// In ASCII lower case, whatever the locale.
[[nodiscard]] std::string fold_case(std::string_view text);

/// All before the last part, with its slash: "a/b/" of "a/b/c.png".
[[nodiscard]] std::string_view folder_of(std::string_view path) noexcept;
[[nodiscard]] std::string_view name_of(std::string_view path) noexcept;
[[nodiscard]] std::string_view without_last_slash(std::string_view folder) noexcept;

/// `reference` as seen from `folder`, which is empty or ends in a slash. Not normalised.
[[nodiscard]] std::string join(std::string_view folder, std::string_view reference);

/// The way from one folder to another. Each of the three is empty or ends in a slash.
[[nodiscard]] std::string route_between(std::string_view from, std::string_view to);

/// How unlikely it is that `known` was meant by `asked`, or nothing if they are not alike. Both are in lower case.
[[nodiscard]] std::optional<std::size_t> unlikeness(std::string_view asked, std::string_view known);

/// Puts the place in front of a loader's or a source's error. `path` is the file being loaded.
[[nodiscard]] Error with_place(std::string_view path, Error error);

}  // namespace kitloft::detail

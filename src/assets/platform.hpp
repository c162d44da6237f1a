#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include <kitloft/assets/source.hpp>

namespace kitloft::detail {

/// Empty if the system does not say.
[[nodiscard]] std::filesystem::path executable_folder();

/// Where to look for a folder or an archive, in order: a relative one beside the executable, then in the working
/// directory.
[[nodiscard]] std::vector<std::filesystem::path> places_to_mount(std::string_view path);

/// The system's name for `path`, which is as a `Source` takes it. `root` ends in a separator.
[[nodiscard]] std::filesystem::path::string_type path_below(const std::filesystem::path::string_type& root,
                                                            std::string_view path);

/// Nothing unless it is, or links to, a plain file or a folder. One system call, where `std::filesystem` would take
/// three and still not see a file replaced by an older one of the same size.
[[nodiscard]] std::optional<SourceInfo> disk_info(const std::filesystem::path::string_type& path);

}  // namespace kitloft::detail

#pragma once

#include <filesystem>
#include <optional>

#include <kitloft/assets/source.hpp>

namespace kitloft::detail {

/// Empty if the system does not say.
[[nodiscard]] std::filesystem::path executable_folder();

/// Nothing unless it is, or links to, a plain file or a folder. One system call, where `std::filesystem` would take
/// three and still not see a file replaced by an older one of the same size.
[[nodiscard]] std::optional<SourceInfo> disk_info(const std::filesystem::path::string_type& path);

}  // namespace kitloft::detail

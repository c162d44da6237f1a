#pragma once

#include <string>
#include <vector>

#include <kitloft/core/result.hpp>

namespace kitloft::tool {

/// Returns the arguments with which CMake configures `project` for "linux", "windows" or "web", or says what must be
/// installed first. Other people's libraries come from the prefixes in `libraries`, or else from vcpkg if it is there.
[[nodiscard]] Result<std::vector<std::string>> toolchain_arguments(const std::string& system,
                                                                   const std::string& project,
                                                                   const std::vector<std::string>& libraries);

/// Where the libraries for that system can come from.
[[nodiscard]] std::string library_advice(const std::string& system);

}  // namespace kitloft::tool

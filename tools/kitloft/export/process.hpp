#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <kitloft/core/result.hpp>

namespace kitloft::tool {

/// An environment variable as UTF-8. Empty if it is not set.
[[nodiscard]] std::string environment_variable(const char* name);

/// The parts of a variable such as PATH.
[[nodiscard]] std::vector<std::string> environment_paths(const char* name);

[[nodiscard]] bool is_on_path(std::string_view program);

/// Runs a program from the PATH with no shell, and waits for it. It shares our standard streams. Fails unless it exits
/// with 0.
[[nodiscard]] Result<void> run_program(const std::vector<std::string>& words);

}  // namespace kitloft::tool

#pragma once

#include <string>
#include <vector>

namespace kitloft::detail {

/// The arguments of `main` as UTF-8. Windows gives them in its legacy code page, so there the process's own are read
/// again. Any others are returned as they are.
[[nodiscard]] std::vector<std::string> utf8_arguments(int argc, const char* const* argv);

}  // namespace kitloft::detail

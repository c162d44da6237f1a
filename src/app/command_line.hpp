#pragma once

#include <string>
#include <string_view>

#include <kitloft/app/options.hpp>

namespace kitloft::detail {

/// What `--help` prints. `program` may be a path.
[[nodiscard]] std::string help_text(std::string_view program, const AppOptions& options);

}  // namespace kitloft::detail

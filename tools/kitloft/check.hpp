#pragma once

#include <string>
#include <vector>

#include <kitloft/core/result.hpp>

#include "check_report.hpp"

namespace kitloft::tool {

/// Loads every file of a folder or a ZIP, but those that match a pattern. Fails only if it cannot be read at all.
[[nodiscard]] Result<CheckReport> check_files(const std::string& folder, const std::vector<std::string>& ignored);

}  // namespace kitloft::tool

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <kitloft/assets/cooker.hpp>

namespace kitloft::tool {

/// Unpacks `archive`, with its cooked files, into `output` as the files of `pack` that a browser fetches on demand, and
/// writes their index.
[[nodiscard]] Result<void> write_served_files(const std::filesystem::path& archive, const std::vector<Cooker>& cookers,
                                              const std::string& pack, const std::filesystem::path& output);

}  // namespace kitloft::tool

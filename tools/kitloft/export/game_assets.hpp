#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "export/game_build.hpp"

namespace kitloft::tool {

/// Prints each problem that `kitloft check` finds, and each kind of file for which the game's build has no library.
/// Fails if any of them keeps a file from loading. Files that match a pattern are not looked at.
[[nodiscard]] Result<void> check_game_assets(const ExportedGame& game, const std::vector<std::string>& ignored);

/// Writes the game's packs into `output`. What has not changed since the last export is not done again. Files
/// that match a pattern of `on_demand` are written beside the packs instead, for a browser to fetch.
[[nodiscard]] Result<void> pack_game_assets(const ExportedGame& game, bool cook,
                                            const std::vector<std::string>& on_demand,
                                            const std::filesystem::path& output);

}  // namespace kitloft::tool

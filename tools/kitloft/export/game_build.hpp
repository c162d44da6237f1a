#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <kitloft/core/result.hpp>

namespace kitloft::tool {

struct GameAssets {
    std::string pack;  ///< Without ".zip".
    std::string folder;
};

/// An executable that calls `kitloft_add_assets`, as cmake/KitloftExport.cmake describes it.
struct ExportedGame {
    std::string target{};
    std::filesystem::path work_folder{};
    std::string icon{};
    std::vector<GameAssets> assets{};
    /// The libraries that it is built with, if it links `formats`. Otherwise it decodes its files itself.
    std::optional<std::set<std::string>> libraries{};
};

/// A project's CMake build for one system, which is kept from one export to the next.
class GameBuild {
public:
    GameBuild(std::filesystem::path project, std::filesystem::path folder)
        : project_(std::move(project)), folder_(std::move(folder)) {}

    [[nodiscard]] Result<void> configure(const std::vector<std::string>& arguments) const;
    /// `target` may be empty if the project has one game.
    [[nodiscard]] Result<ExportedGame> find_game(const std::string& target) const;
    [[nodiscard]] Result<void> build(const ExportedGame& game) const;

    /// Adds the executable, its libraries and their licences to a folder that has the game's packs.
    [[nodiscard]] static Result<void> fill(const ExportedGame& game, const std::filesystem::path& output);

private:
    /// In order of name.
    [[nodiscard]] std::set<std::filesystem::path> described_games() const;

    std::filesystem::path project_;
    std::filesystem::path folder_;
};

}  // namespace kitloft::tool

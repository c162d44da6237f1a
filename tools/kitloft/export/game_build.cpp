#include "export/game_build.hpp"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <thread>

#include "core/escape.hpp"
#include "core/files.hpp"
#include "export/process.hpp"

namespace kitloft::tool {
namespace {

namespace fs = std::filesystem;

using detail::path_to_utf8;

ExportedGame read_game(const fs::path& folder) {
    ExportedGame game{path_to_utf8(folder.filename()), folder};
    std::ifstream file{folder / "game.txt"};
    for (std::string key, value; std::getline(file, key, '=') && std::getline(file, value);) {
        if (key == "icon") game.icon = value;
        if (key == "pack") game.assets.push_back({value, {}});
        if (key == "folder" && !game.assets.empty()) game.assets.back().folder = value;
        if (key == "library") (game.libraries ? *game.libraries : game.libraries.emplace()).insert(value);
    }
    return game;
}

}  // namespace

std::set<fs::path> GameBuild::described_games() const {
    std::set<fs::path> games;
    std::error_code none;
    for (const fs::directory_entry& entry : fs::directory_iterator{folder_ / "kitloft-export", none}) {
        if (fs::exists(entry.path() / "game.txt")) games.insert(entry.path());
    }
    return games;
}

Result<void> GameBuild::configure(const std::vector<std::string>& arguments) const {
    std::vector<std::string> words{"cmake",
                                   "-S",
                                   path_to_utf8(project_),
                                   "-B",
                                   path_to_utf8(folder_),
                                   "--log-level=WARNING",
                                   "--no-warn-unused-cli"};
    words.insert(words.end(), arguments.begin(), arguments.end());

    // CMake would go on with the compiler and libraries that it found for other arguments, or before a failure.
    std::string signature;
    for (const std::string& word : words) signature.append(word).append("\n");
    const fs::path note = folder_ / "kitloft-export" / "arguments.txt";
    if (fs::exists(folder_ / "CMakeCache.txt") && !fs::exists(note.parent_path())) {
        return Error{path_to_utf8(folder_) + " holds another build. Choose a new --build-folder.",
                     ErrorCode::bad_usage};
    }
    const Result<std::string> earlier = detail::read_whole_file(path_to_utf8(note), signature.size());
    if (fs::exists(note.parent_path()) && (!earlier || *earlier != signature)) {
        fs::remove(folder_ / "CMakeCache.txt");
        fs::remove_all(folder_ / "CMakeFiles");
    }
    fs::remove(note);
    fs::remove(note.parent_path() / "left-out.txt");
    fs::create_directories(note.parent_path());
    for (const fs::path& game : described_games()) fs::remove(game / "game.txt");

    if (Result<void> ran = run_program(words); !ran) return ran;
    return detail::write_whole_file(path_to_utf8(note), signature);
}

Result<ExportedGame> GameBuild::find_game(const std::string& target) const {
    const std::set<fs::path> games = described_games();
    const auto is_target = [&](const fs::path& game) { return path_to_utf8(game.filename()) == target; };
    if (target.empty() ? games.empty() : std::ranges::none_of(games, is_target)) {
        // The game may be among what was left out for want of a library.
        std::ifstream left_out{folder_ / "kitloft-export" / "left-out.txt"};
        for (std::string line; std::getline(left_out, line);) std::cerr << detail::printable_line(line) << '\n';
    }
    if (games.empty()) {
        return Error{path_to_utf8(project_) + ": no executable that can be built calls kitloft_add_assets."};
    }
    std::string names;
    for (const fs::path& game : games) {
        const std::string name = path_to_utf8(game.filename());
        if (name == target || (target.empty() && games.size() == 1)) return read_game(game);
        names.append(names.empty() ? "" : ", ").append(name);
    }
    return Error{"Choose one of the project's games with --target: " + names + ".", ErrorCode::bad_usage};
}

Result<void> GameBuild::build(const ExportedGame& game) const {
    std::vector<std::string> words{"cmake",    "--build",  path_to_utf8(folder_), "--config", "Release",
                                   "--target", game.target};
    if (environment_variable("CMAKE_BUILD_PARALLEL_LEVEL").empty()) {
        words.insert(words.end(), {"--parallel", std::to_string(std::max(std::thread::hardware_concurrency(), 1U))});
    }
    return run_program(words);
}

Result<void> GameBuild::fill(const ExportedGame& game, const fs::path& output) {
    return run_program(
        {"cmake", "-DOUTPUT=" + path_to_utf8(output), "-P", path_to_utf8(game.work_folder / "game.cmake")});
}

}  // namespace kitloft::tool

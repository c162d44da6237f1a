// `kitloft export`: builds a game for a system, and fills a folder with all that a player needs.

#include <algorithm>
#include <filesystem>
#include <iomanip>
#include <iostream>
#include <memory>

#include "command.hpp"
#include "core/escape.hpp"
#include "core/files.hpp"
#include "export/game_assets.hpp"
#include "export/game_build.hpp"
#include "export/icon.hpp"
#include "export/output_folder.hpp"
#include "export/toolchain.hpp"

namespace kitloft::tool {
namespace {

namespace fs = std::filesystem;

struct ExportArguments {
    std::string project = ".";
    std::string system;
    std::string output;
    std::string target;
    std::string build_folder;
    std::vector<std::string> libraries;
    std::vector<std::string> definitions;
    std::vector<std::string> ignored;
    std::vector<std::string> on_demand;
    bool allow_broken = false;
    bool no_cook = false;
};

void announce_stage(int number, std::string_view doing) {
    std::cerr << "== " << number << " of 5: " << detail::escape_controls(doing) << '\n';
}

Result<fs::path> resolve_folder(const std::string& name) {
    std::error_code cause;
    const fs::path path = detail::resolve_path(name, cause);
    if (cause) return Error{'"' + name + "\" cannot be reached: " + cause.message() + ".", ErrorCode::io};
    return path.has_filename() ? path : path.parent_path();
}

bool is_within(const fs::path& inner, const fs::path& outer) {
    return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

/// The assets are packed whole, and the export's folder is replaced whole.
Result<void> check_apart(const ExportedGame& game, const fs::path& build, const fs::path& output) {
    for (const GameAssets& assets : game.assets) {
        const Result<fs::path> folder = resolve_folder(assets.folder);
        if (!folder) return folder.error();
        if (is_within(output, *folder) || is_within(build, *folder) || is_within(*folder, output)) {
            return Error{assets.folder + ": the export and its build must be apart from the game's assets.",
                         ErrorCode::bad_usage};
        }
    }
    return {};
}

/// A file that is the same is left alone, so that nothing is built again for it.
Result<void> write_icon_file(const fs::path& path, const Result<std::string>& bytes) {
    if (!bytes) return bytes.error();
    const Result<std::string> old = detail::read_whole_file(detail::path_to_utf8(path), bytes->size());
    return old && *old == *bytes ? Result<void>{} : detail::write_whole_file(detail::path_to_utf8(path), *bytes);
}

Result<ExportedGame> configure_game(const ExportArguments& arguments, const fs::path& project, const GameBuild& build) {
    Result<std::vector<std::string>> settings =
        toolchain_arguments(arguments.system, detail::path_to_utf8(project), arguments.libraries);
    if (!settings) return settings.error();
    for (const std::string& definition : arguments.definitions) settings->push_back("-D" + definition);
    announce_stage(1, "configuring for " + arguments.system);
    if (const Result<void> configured = build.configure(*settings); !configured) {
        return Error{
            "The project could not be configured: " + configured.error().message + library_advice(arguments.system),
            configured.error().code};
    }
    Result<ExportedGame> game = build.find_game(arguments.target);
    if (game || game.error().code == ErrorCode::bad_usage) return game;
    return Error{game.error().message + library_advice(arguments.system), game.error().code};
}

Result<void> make_export(const ExportArguments& arguments, const GameBuild& build, const ExportedGame& game,
                         OutputFolder& output) {
    const Result<Image> icon = arguments.system != "linux" ? load_icon(game.icon) : Image{};
    if (!icon) return icon.error();

    announce_stage(2, "building " + game.target);
    Result<void> done;
    if (arguments.system == "windows") done = write_icon_file(game.work_folder / "game.ico", icon_for_windows(*icon));
    if (done) done = build.build(game);
    if (!done) return Error{"The game could not be built: " + done.error().message, done.error().code};

    // Only now, since the build may make some of them.
    announce_stage(3, "checking the assets");
    if (Result<void> checked = check_game_assets(game, arguments.ignored); !checked && !arguments.allow_broken) {
        return checked;
    }

    announce_stage(4, "packing the assets");
    const Result<fs::path> folder = output.begin();
    if (!folder) return folder.error();
    done = pack_game_assets(game, !arguments.no_cook, arguments.on_demand, *folder);
    if (done && arguments.system == "web") done = write_icon_file(*folder / "icon.png", icon_png(*icon, 192));
    if (!done) return done;

    announce_stage(5, "gathering libraries and licences");
    if (done = GameBuild::fill(game, *folder); !done) return done;
    const Result<std::uint64_t> bytes = output.commit();
    if (!bytes) return bytes.error();
    std::cerr << "Exported " << detail::escape_controls(game.target) << " to "
              << detail::escape_controls(arguments.output) << ": " << std::fixed << std::setprecision(1)
              << static_cast<double>(*bytes) / 1e6 << " MB.\n";
    return {};
}

Result<void> export_game(const ExportArguments& arguments) {
    if (arguments.system != "linux" && arguments.system != "windows" && arguments.system != "web") {
        return Error{"--for takes linux, windows or web, not \"" + arguments.system + "\".", ErrorCode::bad_usage};
    }
    if (!arguments.on_demand.empty() && arguments.system != "web") {
        return Error{"--on-demand is only for an export for the web.", ErrorCode::bad_usage};
    }
    const Result<fs::path> project = resolve_folder(arguments.project);
    const Result<fs::path> place = resolve_folder(arguments.output);
    const Result<fs::path> build_folder =
        resolve_folder(arguments.build_folder.empty() ? arguments.project + "/build/export-" + arguments.system
                                                      : arguments.build_folder);
    for (const Result<fs::path>* folder : {&project, &place, &build_folder}) {
        if (!*folder) return folder->error();
    }
    if (!fs::exists(*project / "CMakeLists.txt")) {
        return Error{arguments.project + ": there is no CMakeLists.txt. Name the folder of a game's project.",
                     ErrorCode::not_found};
    }
    if (is_within(*project, *place) || is_within(*build_folder, *place)) {
        return Error{arguments.output + ": the project or its build is inside it. Choose another folder.",
                     ErrorCode::bad_usage};
    }
    OutputFolder output{*place};
    if (Result<void> safe = output.check(); !safe) return safe;

    const GameBuild build{*project, *build_folder};
    const Result<ExportedGame> game = configure_game(arguments, *project, build);
    if (!game) return game.error();
    if (Result<void> apart = check_apart(*game, *build_folder, *place); !apart) return apart;
    return make_export(arguments, build, *game, output);
}

}  // namespace

Command export_command() {
    const auto arguments = std::make_shared<ExportArguments>();
    return {
        "export",
        "Build a game for Linux, Windows or the web, and fill a folder with all that a player needs",
        {{"PROJECT", &arguments->project, "The folder of its CMakeLists.txt; by default this one"},
         {"--for", &arguments->system, "The system", true, "linux|windows|web"},
         {"-o,--output", &arguments->output, "The folder to fill. An earlier export there is replaced", true, "DIR"},
         {"--target", &arguments->target, "Which game, if the project has several", false, "NAME"},
         {"--libraries", &arguments->libraries, "A prefix of libraries built for that system; may be repeated", false,
          "DIR"},
         {"-D", &arguments->definitions, "Set a CMake variable; may be repeated", false, "NAME=VALUE"},
         {"--build-folder", &arguments->build_folder, "By default PROJECT/build/export-SYSTEM", false, "DIR"},
         {"--ignore", &arguments->ignored, "Pack the files that match without checking them; may be repeated", false,
          "PATTERN"},
         {"--on-demand", &arguments->on_demand,
          "For the web: fetch the files that match as the game needs them; may be repeated", false, "PATTERN"},
         {"--allow-broken", &arguments->allow_broken, "Export even if some assets will not load"},
         {"--no-cook", &arguments->no_cook,
          "Add no cooked images and models: a smaller download that loads more slowly"}},
        [arguments] { return export_game(*arguments); }};
}

}  // namespace kitloft::tool

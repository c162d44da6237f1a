#include "export/game_assets.hpp"

#include <algorithm>
#include <array>
#include <iostream>

#include <kitloft/formats/cookers.hpp>

#include "check.hpp"
#include "core/escape.hpp"
#include "core/files.hpp"
#include "core/word_list.hpp"
#include "pack_progress.hpp"

namespace kitloft::tool {
namespace {

/// Either library will do. Their names are those of cmake/KitloftLibraryTable.cmake.
struct Decoder {
    std::string_view extensions;  ///< With spaces between them.
    std::string_view library;
    std::string_view other{};
};

constexpr std::array decoders{
    Decoder{"png", "spng", "libpng"},
    Decoder{"jpg jpeg jpe jfif", "jpeg"},
    Decoder{"tga", "stb"},
    Decoder{"webp", "webp"},
    Decoder{"aseprite ase", "zlib"},
    Decoder{"ttf otf ttc", "freetype"},
    Decoder{"tmx tsx", "pugixml"},
    Decoder{"tmj tsj ldtk world", "json"},
    Decoder{"gltf glb", "tinygltf"},
    Decoder{"wav wave flac mp3", "sndfile", "drlibs"},
    Decoder{"ogg oga", "sndfile", "vorbisfile"},
    Decoder{"opus", "sndfile", "opusfile"},
    Decoder{"mod s3m xm it mptm", "openmpt"},
};

bool has_library(const ExportedGame& game, std::string_view name) {
    return game.libraries && game.libraries->contains(std::string{name});
}

/// This command may have a library that the game's build lacks.
std::size_t report_missing_decoders(const ExportedGame& game, const std::set<std::string>& extensions) {
    std::size_t count = 0;
    for (const std::string& extension : extensions) {
        const auto decoder = std::ranges::find_if(
            decoders, [&](const Decoder& one) { return detail::lists_word(one.extensions, extension); });
        if (!game.libraries || decoder == decoders.end()) continue;
        if (has_library(game, decoder->library) || has_library(game, decoder->other)) continue;
        std::cerr << "The game has ." << extension << " files, but its build found no " << decoder->library
                  << (decoder->other.empty() ? "" : " or ") << decoder->other << " to read them with.\n";
        ++count;
    }
    return count;
}

}  // namespace

Result<void> check_game_assets(const ExportedGame& game, const std::vector<std::string>& ignored) {
    std::size_t problems = 0;
    for (const GameAssets& assets : game.assets) {
        const Result<CheckReport> report = check_files(assets.folder, ignored);
        if (!report) return report.error();
        for (const Problem& problem : report->problems) {
            const bool warning = problem.kind == Problem::Kind::warning;
            std::cerr << (warning ? "warning: " : "") << detail::printable_line(problem.message) << '\n';
            problems += warning ? 0 : 1;
        }
        problems += report_missing_decoders(game, report->extensions);
    }
    if (problems == 0) return {};
    return Error{"The assets have " + std::to_string(problems) + (problems == 1 ? " problem." : " problems.") +
                 " Mend the files, skip their check with --ignore, or export them as they are with --allow-broken."};
}

Result<void> pack_game_assets(const ExportedGame& game, bool cook, const std::filesystem::path& output) {
    PackOptions options{.progress = ProgressLines{}};
    if (cook && has_library(game, "lz4") && has_library(game, "xxhash")) {
        Result<std::vector<Cooker>> cookers = format_cookers();
        if (!cookers) return cookers.error();
        options.cookers = std::move(*cookers);
    }
    for (const GameAssets& assets : game.assets) {
        const std::filesystem::path name = detail::path_from_utf8(assets.pack + ".zip");
        const Result<PackReport> report =
            write_pack(assets.folder, detail::path_to_utf8(game.work_folder / name), options);
        if (!report) return report.error();
        for (const Error& warning : report->warnings) {
            std::cerr << "warning: " << detail::printable_line(warning.message) << '\n';
        }
        std::filesystem::create_directories((output / name).parent_path());
        std::filesystem::copy_file(game.work_folder / name, output / name);
    }
    return {};
}

}  // namespace kitloft::tool

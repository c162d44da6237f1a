#include "export/game_assets.hpp"

#include <algorithm>
#include <array>
#include <iostream>
#include <set>
#include <utility>

#include <kitloft/formats/cookers.hpp>

#include "check.hpp"
#include "core/escape.hpp"
#include "core/files.hpp"
#include "core/word_list.hpp"
#include "export/served_files.hpp"
#include "ignore_pattern.hpp"
#include "pack/write_part.hpp"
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

/// Translations still load without these, and Latin ones look right, so it is only a warning.
void warn_of_missing_text_libraries(const ExportedGame& game, const std::set<std::string>& extensions) {
    if (!game.libraries || !extensions.contains("po")) return;
    for (const auto& [library, effect] : {std::pair{"harfbuzz", "Arabic and Indic letters will not join"},
                                          {"fribidi", "all text will run from left to right"},
                                          {"unibreak", "lines will break only at spaces and hyphens"}}) {
        if (has_library(game, library)) continue;
        std::cerr << "warning: the game has translations, but its build has no " << library << ", so " << effect
                  << ".\n";
    }
}

class OnDemandPatterns {
public:
    explicit OnDemandPatterns(const std::vector<std::string>& texts) {
        for (const std::string& text : texts) patterns_.push_back({text, IgnorePattern{text}});
    }

    bool match(std::string_view path) {
        // The export's list of its own files has a line for each.
        if (path.find_first_of("\r\n") != std::string_view::npos) return false;
        bool any = false;
        for (Pattern& each : patterns_) {
            if (each.pattern.matches(path)) any = each.matched = true;
        }
        if (any) ++matches_;
        return any;
    }

    /// How often `match` has returned true.
    [[nodiscard]] std::size_t matches() const noexcept { return matches_; }

    [[nodiscard]] Result<void> check_all_matched() const {
        const auto unused = std::ranges::find(patterns_, false, &Pattern::matched);
        if (unused == patterns_.end()) return {};
        return Error{"--on-demand \"" + unused->text +
                         "\" matches no file. Give a path within the game's assets, or \"*\" for all.",
                     ErrorCode::bad_usage};
    }

private:
    struct Pattern {
        std::string text;
        IgnorePattern pattern;
        bool matched = false;
    };

    std::vector<Pattern> patterns_;
    std::size_t matches_ = 0;
};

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
        warn_of_missing_text_libraries(game, report->extensions);
    }
    if (problems == 0) return {};
    return Error{"The assets have " + std::to_string(problems) + (problems == 1 ? " problem." : " problems.") +
                 " Mend the files, skip their check with --ignore, or export them as they are with --allow-broken."};
}

Result<void> pack_game_assets(const ExportedGame& game, bool cook, const std::vector<std::string>& on_demand,
                              const std::filesystem::path& output) {
    PackOptions options{.progress = ProgressLines{}};
    if (cook && has_library(game, "lz4") && has_library(game, "xxhash")) {
        Result<std::vector<Cooker>> cookers = format_cookers();
        if (!cookers) return cookers.error();
        options.cookers = std::move(*cookers);
    }
    OnDemandPatterns patterns{on_demand};
    std::set<std::string> warned;
    const auto pack = [&](const GameAssets& assets, const std::filesystem::path& name, bool fetched) {
        Result<PackReport> report =
            detail::write_pack_part(assets.folder, detail::path_to_utf8(game.work_folder / name), options,
                                    [&](std::string_view path) { return patterns.match(path) == fetched; });
        if (!report) return report;
        for (const Error& warning : report->warnings) {
            if (warned.insert(assets.pack + warning.message).second)
                std::cerr << "warning: " << detail::printable_line(warning.message) << '\n';
        }
        return report;
    };
    for (const GameAssets& assets : game.assets) {
        const std::filesystem::path name = detail::path_from_utf8(assets.pack + ".zip");
        const std::size_t matches_before = patterns.matches();
        const Result<PackReport> downloaded = pack(assets, name, false);
        if (!downloaded) return downloaded.error();
        const bool any_fetched = patterns.matches() != matches_before;
        if (downloaded->files != 0 || !any_fetched) {
            std::filesystem::create_directories((output / name).parent_path());
            std::filesystem::copy_file(game.work_folder / name, output / name);
        }
        if (!any_fetched) continue;
        // By way of a pack, which remembers what it has cooked.
        const std::filesystem::path rest = detail::path_from_utf8(assets.pack + ".on-demand.zip");
        if (const Result<PackReport> fetched = pack(assets, rest, true); !fetched) return fetched.error();
        if (Result<void> served = write_served_files(game.work_folder / rest, options.cookers, assets.pack, output);
            !served)
            return served;
    }
    return patterns.check_all_matched();
}

}  // namespace kitloft::tool

#include "check.hpp"

#include <algorithm>
#include <cstdio>
#include <deque>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <kitloft/formats.hpp>

#include "assets/paths.hpp"
#include "check_findings.hpp"
#include "command.hpp"
#include "core/escape.hpp"
#include "ignore_pattern.hpp"
#include "load_as.hpp"
#include "open_file.hpp"
#include "shaders.hpp"

namespace kitloft::tool {
namespace {

/// Loaded files are kept until there are this many, or they take this much memory, so that those in a row can share
/// what they depend on. Beyond that, memory goes only to the files that are loading.
constexpr std::size_t batch_files = 256;
constexpr std::size_t batch_bytes = std::size_t{32} << 20U;
constexpr std::size_t largest_shown = 10;

/// One line on standard error that is rewritten in place, if that is a terminal.
class Progress {
public:
    explicit Progress(std::size_t total) : total_(total) {}

    void advance(std::size_t files) {
        const std::size_t before = std::exchange(done_, done_ + files);
        if (!on_terminal_ || done_ * 200 / total_ == before * 200 / total_) return;
        const std::string line = "Checking " + std::to_string(done_) + " of " + std::to_string(total_);
        std::cerr << '\r' + (done_ < total_ ? line : std::string(line.size(), ' ') + '\r');
    }

private:
    std::size_t total_;
    std::size_t done_ = 0;
    bool on_terminal_ = isatty(fileno(stderr)) != 0;
};

/// Such as .git/, and the "._hero.png" that macOS leaves beside "hero.png".
bool is_hidden(std::string_view path) {
    if (path.starts_with("../")) return false;  // An archive's entry that leads outside, which is a problem.
    return path.starts_with('.') || path.find("/.") != std::string_view::npos;
}

/// A font's own check has no settings, so what is wrong with its fallbacks is reported for the asset that names them.
void add_fallback_warnings(AssetInfo& asset, const std::map<AssetId, AssetInfo>& infos) {
    for (const AssetId id : asset.dependencies) {
        const AssetInfo& font = infos.at(id);
        if (font.type != type_id<Font>()) continue;
        for (const Error& warning : font.warnings) {
            const auto is_its_subject = [&](AssetId used) {
                const AssetInfo& fallback = infos.at(used);
                return fallback.type == font.type &&
                       detail::fold_path(fallback.path) == detail::fold_path(warning.file);
            };
            // The player's system supplies those.
            if (warning.file.starts_with("system-fonts/")) continue;
            if (std::ranges::any_of(font.dependencies, is_its_subject)) asset.warnings.push_back(warning);
        }
    }
}

class Checker {
public:
    Checker(Assets& assets, Source& source, bool archive, std::vector<std::string> files)
        : assets_(&assets),
          source_(&source),
          archive_(archive),
          files_(std::move(files)),
          finder_(source, files_),
          progress_(files_.size()) {}

    CheckReport run(const std::vector<std::string>& ignored) && {
        report_.files = files_.size();
        leave_out(ignored);
        progress_.advance(std::erase_if(files_, is_hidden));
        for (const std::string& file : files_) start(file);
        finish_all();
        for (const std::string& file : std::exchange(snippets_, {})) check_snippet(file);
        report_.side_files = std::ranges::count_if(not_assets_, [&](const auto& file) { return read_.contains(file); });
        report_.unknown = report_.files - report_.loaded - report_.failed - report_.side_files - report_.ignored;
        report_.identical = find_identical(*source_, files_);
        std::ranges::sort(report_.largest, [](const LoadedSize& a, const LoadedSize& b) {
            return std::tie(b.bytes, a.file) < std::tie(a.bytes, b.file);
        });
        report_.largest.resize(std::min(report_.largest.size(), largest_shown));
        return std::move(report_);
    }

private:
    struct Load {
        const std::string* file;
        AnyHandle asset;  ///< Empty for a file of no known kind, and a `FileKind` while the contents must tell it.
    };

    void leave_out(const std::vector<std::string>& patterns) {
        std::set<std::string> ignored;
        for (const std::string& text : patterns) {
            const IgnorePattern pattern{text};
            bool used = false;
            for (const std::string& file : files_) {
                if (!pattern.matches(file)) continue;
                ignored.insert(file);
                used = true;
            }
            if (!used) std::cerr << "warning: --ignore " << detail::escape_controls(text) << " matches no file.\n";
        }
        report_.ignored = std::erase_if(files_, [&](const std::string& file) { return ignored.contains(file); });
        progress_.advance(report_.ignored);
    }

    /// A file's size on disk says nothing of what it decodes to, so no more load at once than there are workers. With
    /// two, there is always one that holds what they share.
    void start(const std::string& file) {
        while (loading_.size() >= most_loading_) finish_oldest();
        const std::optional<FileKind> kind = detail::kind_by_extension(file);
        if (is_shader(file)) {
            loading_.push_back({&file, assets_->load<CheckedShader>(file)});
        } else {
            loading_.push_back({&file, kind ? load_as(*assets_, *kind, file) : assets_->load<FileKind>(file)});
        }
    }

    void finish_oldest() {
        Load load = std::move(loading_.front());
        loading_.pop_front();
        assets_->wait(load.asset);
        if (const Handle<FileKind> kind = load.asset.as<FileKind>(); kind.ready()) {
            loading_.push_back({load.file, load_as(*assets_, *kind, *load.file)});
            return;
        }
        if (const Handle<CheckedShader> shader = load.asset.as<CheckedShader>(); shader.ready() && shader->is_snippet) {
            snippets_.push_back(*load.file);
        } else {
            batch_.push_back(std::move(load));
        }
        progress_.advance(1);
        if (batch_.size() >= batch_files || assets_->stats().resident_bytes > batch_bytes) end_batch();
    }

    void finish_all() {
        while (!loading_.empty()) finish_oldest();
        end_batch();
    }

    /// One that a shader includes has been compiled there.
    void check_snippet(const std::string& file) {
        const LoadOptions alone{.settings = ShaderCheckSettings{.compile_snippet = true}};
        batch_.push_back({&file, read_.contains(file) ? AnyHandle{} : assets_->load_now<CheckedShader>(file, alone)});
        end_batch();
    }

    void end_batch() {
        std::map<AssetId, AssetInfo> infos;
        for (AssetInfo& info : assets_->list()) infos.emplace(info.id, std::move(info));
        for (const auto& [file, asset] : batch_) {
            if (asset.empty()) {
                not_assets_.push_back(*file);
            } else {
                check_maps_of_world(*assets_, asset, infos.at(asset.id()));
                check_scenes_of_world(*assets_, asset, infos.at(asset.id()));
                record(*file, infos.at(asset.id()), infos);
            }
            if (archive_ && !asset.failed()) verify(*file);
        }
        batch_.clear();
        assets_->free_unused();
    }

    /// Only reading an entry of an archive tests its checksum, and loading may have read a cooked file or nothing.
    void verify(const std::string& file) {
        const Result<SharedBytes> read = source_->read(file, AssetOptions{}.file_limit_bytes);
        if (!read) report_.problems.insert({.file = file, .message = detail::with_place(file, read.error()).message});
    }

    void record(const std::string& file, AssetInfo& asset, const std::map<AssetId, AssetInfo>& infos) {
        // A reference in another letter case may have asked for it first.
        asset.path = file;
        read_.insert(asset.files.begin(), asset.files.end());
        add_fallback_warnings(asset, infos);
        for (Problem& problem : finder_.problems_of(asset)) report_.problems.insert(std::move(problem));
        ++(asset.error ? report_.failed : report_.loaded);
        if (asset.error) return;

        report_.extensions.insert(detail::fold_case(file.substr(file.rfind('.') + 1)));
        std::uint64_t bytes = asset.size_bytes;
        for (const AssetId id : asset.dependencies) {
            const AssetInfo& dependency = infos.at(id);
            const bool embedded = dependency.path == file || dependency.path.starts_with(file + '#');
            if (embedded) bytes += dependency.size_bytes;
        }
        report_.largest.push_back({file, bytes});
    }

    Assets* assets_;
    Source* source_;
    bool archive_;
    std::vector<std::string> files_;
    ProblemFinder finder_;
    Progress progress_;
    CheckReport report_;
    std::size_t most_loading_ = std::max(2U, AssetOptions{}.workers);
    std::deque<Load> loading_;
    std::vector<Load> batch_;
    std::vector<std::string> snippets_;
    std::vector<std::string> not_assets_;
    std::set<std::string> read_;
};

struct CheckArguments {
    std::string folder;
    bool json = false;
    std::vector<std::string> ignored;
};

Result<void> check(const CheckArguments& arguments) {
    if (arguments.folder.empty())
        return Error{"DIR_OR_ZIP is empty. Name a folder or a ZIP to check.", ErrorCode::bad_usage};
    const Result<CheckReport> checked = check_files(arguments.folder, arguments.ignored);
    if (!checked) return checked.error();
    const CheckReport& report = *checked;
    print_report(report, arguments.json);
    using enum Problem::Kind;
    if (report.problems.size() == report.count(warning)) return {};
    return Error{arguments.folder + ": " + std::to_string(report.count(broken)) + " broken, " +
                 std::to_string(report.count(missing)) + " missing, " + std::to_string(report.count(miscased)) +
                 " miscased."};
}

}  // namespace

Result<CheckReport> check_files(const std::string& folder, const std::vector<std::string>& ignored) {
    const Result<std::shared_ptr<Source>> source = open_root(folder);
    Assets assets{{.log = {.level = LogLevel::off}}};
    if (Result<void> mounted = assets.mount(source); !mounted) return mounted.error();
    add_format_loaders(assets);
    add_tool_loaders(assets);
    add_shader_checking(assets);
    Result<std::vector<std::string>> files = assets.files();
    if (!files) return files.error();

    return Checker{assets, **source, is_archive(folder), std::move(*files)}.run(ignored);
}

Command check_command() {
    const auto arguments = std::make_shared<CheckArguments>();
    return {"check",
            "Load every file in a folder or a ZIP, and report what is broken, missing or miscased",
            {{"DIR_OR_ZIP", &arguments->folder, "What a game would mount", true},
             {"--json", &arguments->json, "Print the report as one JSON object"},
             {"--ignore", &arguments->ignored, "Skip the files or folders that match, as in '*.json'; may be repeated",
              false, "PATTERN"}},
            [arguments] { return check(*arguments); }};
}

}  // namespace kitloft::tool

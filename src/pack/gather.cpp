#include "pack/gather.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>

#include <kitloft/assets/source.hpp>

#include "assets/paths.hpp"
#include "assets/platform.hpp"
#include "core/files.hpp"
#include "pack/names.hpp"
#include "pack/prepare.hpp"
#include "pack/zip_output.hpp"

namespace kitloft::detail {
namespace {

/// What systems, editors and version control leave among a game's files.
bool is_hidden_or_temporary(std::string_view name) {
    constexpr std::array<std::string_view, 3> names{"thumbs.db", "desktop.ini", "__macosx"};
    constexpr std::array<std::string_view, 5> endings{"~", ".bak", ".swp", ".blend1", ".tiled-session"};
    const std::string key = fold_case(name);
    return key.starts_with('.') || (key.starts_with('#') && key.ends_with('#')) ||
           std::ranges::find(names, key) != names.end() ||
           std::ranges::any_of(endings, [&](std::string_view ending) { return key.ends_with(ending); });
}

class Gatherer {
public:
    Gatherer(Source& source, const std::filesystem::path& archive, bool all_files, PackReport& report)
        : source_(&source),
          archive_(archive),
          archive_name_(path_to_utf8(archive.filename())),
          archive_info_(disk_info(archive.native())),
          all_files_(all_files),
          report_(&report) {}

    Result<std::vector<FileToPack>> gather() && {
        while (!folders_.empty()) {
            const std::string folder = std::move(folders_.back());
            folders_.pop_back();
            Result<std::vector<SourceEntry>> entries = source_->list(without_last_slash(folder));
            if (!entries) return with_place(folder.empty() ? source_->name() : folder, entries.error());
            for (const SourceEntry& entry : *entries) {
                if (const Result<void> added = add(folder + entry.name, entry); !added) return added.error();
            }
        }
        std::ranges::sort(files_, {}, &FileToPack::path);
        if (count_folders() > most_folders_for(files_.size())) {
            return with_place(source_->name(), too_many_folders(files_.size()));
        }
        warn_of_case_conflicts();
        std::ranges::sort(report_->left_out);
        return std::move(files_);
    }

private:
    Result<void> add(const std::string& path, const SourceEntry& entry) {
        if (!entry.folder && is_temporary_output(path)) return {};
        const std::optional<SourceInfo> info = source_->info(path);
        if (info && is_output(path, *info)) return check_output(path);
        if (path == cooked_folder || path == finder_folder || (!all_files_ && is_hidden_or_temporary(entry.name))) {
            report_->left_out.push_back(entry.folder ? path + '/' : path);
            return {};
        }
        if (!info || entry.loops) {
            warn(path, {info ? "left out, since it is a link to a folder that it is inside"
                             : "left out, since it is a link that leads nowhere. Mend or remove it",
                        info ? ErrorCode::cycle : ErrorCode::not_found});
        } else if (entry.folder) {
            folders_.push_back(path + '/');
        } else if (path.find('\\') != std::string::npos || is_absolute(path)) {
            return with_place(path,
                              {"a path with a backslash or a drive cannot be loaded from an archive. Rename the file",
                               ErrorCode::bad_path});
        } else if (is_past_path_limits(path)) {
            return with_place(path, {past_path_limits_text(), ErrorCode::bad_path});
        } else {
            if (info->size_bytes > AssetOptions{}.file_limit_bytes) {
                warn(path, {"it loads only if the game raises AssetOptions::file_limit_bytes", ErrorCode::over_limit});
            }
            files_.push_back({path, info->size_bytes});
        }
        return {};
    }

    /// Under its own name or through symbolic links. Another hard link to it keeps its contents, so is another file.
    [[nodiscard]] bool is_output(const std::string& path, const SourceInfo& info) const {
        if (info.folder || !archive_info_ || info.size_bytes != archive_info_->size_bytes) return false;
        std::error_code ignored;
        const std::filesystem::path file = path_from_utf8(source_->name() + '/' + path);
        return equivalent(file, archive_, ignored) &&
               (hard_link_count(file, ignored) == 1 || canonical(file, ignored) == archive_);
    }

    [[nodiscard]] Result<void> check_output(const std::string& path) const {
        if (PreviousPack::is_replaceable(archive_)) return {};
        return with_place(path, {"it is both a file to pack and the output, and is left as it is. Name another output, "
                                 "or remove the file",
                                 ErrorCode::io});
    }

    [[nodiscard]] bool is_temporary_output(std::string_view path) const {
        const std::string_view name = name_of(path);
        if (!name.starts_with(archive_name_)) return false;
        const std::string_view ending = name.substr(archive_name_.size());
        if (ending != temporary_ending && ending != spool_ending) return false;
        std::error_code ignored;
        return std::filesystem::equivalent(path_from_utf8(source_->name() + '/' + std::string{path}).parent_path(),
                                           archive_.parent_path(), ignored);
    }

    /// Those that hold a file, directly or not. The files must be sorted.
    [[nodiscard]] std::size_t count_folders() const {
        std::size_t count = 0;
        std::string_view before;
        for (const FileToPack& file : files_) {
            const auto differing = std::ranges::mismatch(file.path, before).in1;
            count += static_cast<std::size_t>(std::count(differing, file.path.end(), '/'));
            before = file.path;
        }
        return count;
    }

    void warn_of_case_conflicts() {
        std::unordered_map<std::string, std::string_view> by_key;
        for (const FileToPack& file : files_) {
            const auto [first, is_new] = by_key.try_emplace(path_identity(file.path), file.path);
            if (is_new) continue;
            warn(file.path, {"it differs only in letter case from " + std::string{first->second} +
                                 ", or in how accents are encoded, so neither will load. Rename one of them",
                             ErrorCode::bad_path});
        }
    }

    void warn(std::string_view path, Error problem) {
        report_->warnings.push_back(with_place(path, std::move(problem)));
    }

    Source* source_;
    std::filesystem::path archive_;
    std::string archive_name_;
    std::optional<SourceInfo> archive_info_;
    bool all_files_;
    PackReport* report_;
    std::vector<std::string> folders_{""};
    std::vector<FileToPack> files_;
};

}  // namespace

Result<std::vector<FileToPack>> gather_files(const std::filesystem::path& folder, const std::filesystem::path& archive,
                                             bool all_files, PackReport& report) {
    const Result<std::shared_ptr<Source>> source = folder_source(path_to_utf8(folder));
    if (!source) return source.error();
    return Gatherer{**source, archive, all_files, report}.gather();
}

}  // namespace kitloft::detail

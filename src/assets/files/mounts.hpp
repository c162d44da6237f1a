#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <kitloft/assets/source.hpp>

namespace kitloft::detail {

/// The names in one folder of one source.
struct FolderListing {
    struct Entry {
        std::string key;  ///< The `fold_path` of the name.
        SourceEntry entry;
    };
    SourceInfo info;
    std::vector<Entry> entries;         ///< Sorted by key.
    std::vector<std::string> dangling;  ///< Paths of dangling links. A target can appear with no new folder stamp.
    /// By extension in lower case, the index of the first file that has it and is not hidden.
    std::map<std::string, std::size_t, std::less<>> first_by_extension;
    std::uint64_t names_hash = 0;  ///< Of the files that are not hidden.
    std::optional<Error> problem;  ///< Why it could not be listed. Its files may still open by their exact names.
};

/// No two mounts of one `Assets` ever have the same.
using MountId = std::uint64_t;
inline constexpr MountId no_mount = 0;

/// A mounted source, and the listings that ignoring letter case and the form of accents needs.
class Mount {
public:
    Mount(MountId id, std::shared_ptr<Source> source)
        : id_(id), source_(std::move(source)), is_root_(source_->name() == "/") {}

    [[nodiscard]] MountId id() const noexcept { return id_; }
    [[nodiscard]] bool is_removed() const noexcept { return is_removed_; }
    [[nodiscard]] Source& source() const noexcept { return *source_; }
    /// Null if there is no such folder. Asks the source whether the folder has changed, and lists it only then.
    [[nodiscard]] std::shared_ptr<const FolderListing> listing(std::string_view folder);

private:
    friend class Mounts;

    void forget_gone_folders(std::string_view folder, const FolderListing& before, const FolderListing& now);

    const MountId id_;
    const std::shared_ptr<Source> source_;
    const bool is_root_;
    std::atomic<bool> is_removed_{false};
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const FolderListing>, std::less<>> listings_;
};

using MountList = std::vector<std::shared_ptr<Mount>>;
using MountStamps = std::vector<std::pair<MountId, std::uint64_t>>;

/// The mounts of one `Assets`. Safe on any thread. A mount that is removed lasts while a search or a read has it.
class Mounts {
public:
    void add(std::shared_ptr<Source> source);
    /// False if it has been removed already.
    bool remove(const std::shared_ptr<Mount>& mount);
    [[nodiscard]] MountList latest_first() const;
    /// The latest mount of this source, or of the folder or archive at this path. Null if there is none.
    [[nodiscard]] std::shared_ptr<Mount> find(const Source* source) const;
    [[nodiscard]] std::shared_ptr<Mount> find(std::string_view path) const;
    /// Each source's `Source::overall_stamp`, or nothing unless all have one.
    [[nodiscard]] std::optional<MountStamps> overall_stamps() const;

    /// Remembers why a mount failed, for the errors of missing files. False if it is among the few remembered already.
    bool add_failure(const std::string& message);
    /// Sentences to end such an error with, or none.
    [[nodiscard]] std::string failures_text() const;

    /// Normalises a path. An absolute one is inside the mounts if the file system's root is among them.
    [[nodiscard]] std::string from_root(std::string_view path) const;

private:
    mutable std::mutex mutex_;
    MountList mounts_;
    std::atomic<MountId> last_id_{no_mount};
    std::vector<std::string> failures_;
    std::atomic<bool> has_root_{false};
};

/// The result of looking a path up. It may outlive the mount.
struct FoundFile {
    MountId mount = no_mount;
    std::string path{};           ///< As the source spells it.
    std::string case_conflict{};  ///< Another file in that mount that differs only in letter case or accents' form.
    SourceInfo info{};

    [[nodiscard]] bool exists() const noexcept { return mount != no_mount; }
};

/// Looks normalised paths up in the mounts. It checks each folder once, so use one for one search or one sweep.
class FileFinder {
public:
    explicit FileFinder(const Mounts& mounts) : all_(&mounts), mounts_(mounts.latest_first()) {}

    /// For `find`, a name of this and an extension in lower case stands for the first file with that extension.
    static constexpr char any_name = '\0';

    /// For `find`, this name stands for all of `names_in` the folder: the result's stamp is a hash of those.
    static constexpr std::string_view every_name{"\0.", 2};

    [[nodiscard]] FoundFile find(std::string_view path);
    /// `found` is a file that this finder has found.
    [[nodiscard]] const std::shared_ptr<Mount>& mount_of(const FoundFile& found) const noexcept;
    /// The files directly in `folder`, which is empty or ends in a slash: each once, sorted, and without hidden ones.
    [[nodiscard]] std::vector<std::string> names_in(std::string_view folder);
    /// Says where it looked for a file that `find` did not, and what may have been meant.
    [[nodiscard]] Error not_found(std::string_view path);
    /// Folders that cannot be listed are left out, and added to `skipped`.
    [[nodiscard]] Result<std::vector<std::string>> files_below(std::string_view folder, std::vector<Error>& skipped);

private:
    struct Folder {
        Mount* mount;
        std::string path;  // As the source spells it; empty or ending in a slash.
        std::shared_ptr<const FolderListing> listing;
    };

    const std::vector<Folder>& folders(std::string_view folder);
    FoundFile find_matching(std::string_view path, bool any_case);
    static void enter(Mount& mount, std::string path, std::vector<Folder>& into);
    static Error place_of_problem(const Folder& folder);
    FoundFile find_by_extension(std::string_view folder, std::string_view extension);
    FoundFile find_every_name(std::string_view folder);
    std::string near_path(std::string_view path);
    [[nodiscard]] Error missing(std::string_view path, std::string message) const;

    const Mounts* all_;
    MountList mounts_;
    std::map<std::string, std::vector<Folder>, std::less<>> folders_;
};

}  // namespace kitloft::detail

#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace kitloft::detail {

/// The system's notifications of changes below one folder: inotify, or `ReadDirectoryChangesW`. It starts no thread and
/// never waits. Paths are as a `Source` takes them. For one thread at a time.
class FolderNotifier {
public:
    using Paths = std::set<std::string, std::less<>>;

    FolderNotifier() = default;
    virtual ~FolderNotifier() = default;
    FolderNotifier(const FolderNotifier&) = delete;
    FolderNotifier& operator=(const FolderNotifier&) = delete;

    /// Asks to be told of changes directly in `folder`, whose parent is watched already. Returns a number that is the
    /// same for as long as that path leads to the same folder. Returns nothing if the system refuses, or may not see
    /// every change, as on a network drive.
    [[nodiscard]] virtual std::optional<std::uint64_t> watch(std::string_view folder) = 0;
    virtual void unwatch_all() = 0;
    /// Whether it is a symbolic link or has other hard links, and so can change with no notice to its folder.
    [[nodiscard]] virtual bool is_linked(std::string_view path) = 0;
    /// Adds the files and folders that may have changed since the last call. False if some notices were lost.
    [[nodiscard]] virtual bool take_changes(Paths& changed) = 0;
};

/// Null if this system has no notifications, or grants no more. `root` ends in a separator.
[[nodiscard]] std::unique_ptr<FolderNotifier> open_folder_notifier(const std::filesystem::path::string_type& root);

}  // namespace kitloft::detail

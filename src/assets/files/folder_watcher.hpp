#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include <kitloft/assets/source.hpp>

#include "assets/files/folder_notifier.hpp"

namespace kitloft::detail {

struct FolderWatcherOptions {
    /// Each `stamp` looks at so many paths in turn, with or without a notice, which in time finds what notifications
    /// miss. Until there are more paths than this, no notifications are asked for.
    std::size_t paths_in_turn = 128;
    /// With more paths than this that notifications do not cover, `stamp` gives up for good. Polling in batches then
    /// does the same work without holding up one call.
    std::size_t most_uncovered = 1024;
    std::function<std::unique_ptr<FolderNotifier>(const std::filesystem::path::string_type&)> open_notifier =
        open_folder_notifier;
};

/// `Source::info` and `Source::overall_stamp` for a folder on disk. From the first `stamp` on, it remembers each answer
/// of `info`, and the stamp changes when one of those no longer holds. A notification only says which to look at again.
/// Safe on any thread.
class FolderWatcher {
public:
    /// `root` ends in a separator.
    explicit FolderWatcher(std::filesystem::path::string_type root, FolderWatcherOptions options = {});

    [[nodiscard]] std::optional<SourceInfo> info(std::string_view path);
    [[nodiscard]] std::optional<std::uint64_t> stamp();

private:
    enum class State { unused, watching, given_up };

    struct Known {
        std::optional<SourceInfo> info;
        std::optional<std::uint64_t> watch{};  ///< Of a folder whose changes are notified.
    };
    using KnownPaths = std::map<std::string, Known, std::less<>>;

    [[nodiscard]] std::optional<SourceInfo> look(std::string_view path) const;
    void note(std::string_view path, const std::optional<SourceInfo>& info);
    void remember(std::string_view path, const std::optional<SourceInfo>& info);
    [[nodiscard]] bool is_watched(std::string_view folder);
    void look_again(std::string_view path);
    void add_next_in_turn(FolderNotifier::Paths& paths);
    void start_again();
    void give_up();

    const std::filesystem::path::string_type root_;
    const FolderWatcherOptions options_;
    std::atomic<State> state_{State::unused};

    std::mutex mutex_;  // For the rest.
    std::unique_ptr<FolderNotifier> notifier_;
    KnownPaths known_;
    FolderNotifier::Paths uncovered_;  // Looked at in every `stamp`.
    std::string next_in_turn_;
    std::uint64_t stamp_ = 0;
};

}  // namespace kitloft::detail

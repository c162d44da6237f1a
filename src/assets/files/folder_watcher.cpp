#include "assets/files/folder_watcher.hpp"

#include <algorithm>
#include <utility>

#include "assets/paths.hpp"
#include "assets/platform.hpp"

namespace kitloft::detail {
namespace {

bool is_same_version(const std::optional<SourceInfo>& a, const std::optional<SourceInfo>& b) noexcept {
    if (!a || !b) return a.has_value() == b.has_value();
    return a->folder == b->folder && a->size_bytes == b->size_bytes && a->stamp == b->stamp;
}

}  // namespace

FolderWatcher::FolderWatcher(std::filesystem::path::string_type root, FolderWatcherOptions options)
    : root_(std::move(root)), options_(std::move(options)) {}

std::optional<SourceInfo> FolderWatcher::look(std::string_view path) const {
    return disk_info(path_below(root_, path));
}

std::optional<SourceInfo> FolderWatcher::info(std::string_view path) {
    const std::optional<SourceInfo> info = look(path);
    if (state_ != State::watching) return info;
    const std::lock_guard lock(mutex_);
    if (state_ == State::watching) note(path, info);
    if (uncovered_.size() > options_.most_uncovered) give_up();
    return info;
}

void FolderWatcher::note(std::string_view path, const std::optional<SourceInfo>& info) {
    // It could change again and look the same, so whoever asked must ask once more.
    if (info && info->recent) ++stamp_;
    if (const auto known = known_.find(path); known != known_.end()) {
        if (is_same_version(known->second.info, info)) return;
        ++stamp_;
        // If this is now another folder, or none, the watches below it are on the wrong ones.
        const std::optional<std::uint64_t> watch = known->second.watch;
        if (watch && notifier_->watch(path) != watch) start_again();
    }
    remember(path, info);
}

void FolderWatcher::remember(std::string_view path, const std::optional<SourceInfo>& info) {
    Known known{info};
    if (notifier_) {
        const bool parent_is_watched = path.empty() || is_watched(without_last_slash(folder_of(path)));
        const bool is_folder = info && info->folder;
        if (is_folder && parent_is_watched) known.watch = notifier_->watch(path);
        // Nothing tells of the renaming of a folder above the root.
        if (path.empty() || !parent_is_watched || (is_folder && !known.watch) || notifier_->is_linked(path)) {
            uncovered_.emplace(path);
        } else if (const auto before = uncovered_.find(path); before != uncovered_.end()) {
            uncovered_.erase(before);
        }
        // A change since `info` was taken may have come before the watch, or its notice been passed over.
        if (const std::optional<SourceInfo> now = look(path); !is_same_version(info, now)) ++stamp_;
    }
    known_.insert_or_assign(std::string{path}, known);
}

bool FolderWatcher::is_watched(std::string_view folder) {
    if (!known_.contains(folder)) remember(folder, look(folder));
    return known_.find(folder)->second.watch.has_value();
}

void FolderWatcher::look_again(std::string_view path) {
    const auto known = known_.find(path);
    if (known == known_.end()) return;
    const std::optional<SourceInfo> now = look(path);
    if (is_same_version(known->second.info, now)) return;
    note(path, now);
    if (now) return;
    // Whoever still cares will ask again, so deleted files need not pile up.
    const std::string gone{path};
    known_.erase(gone);
    uncovered_.erase(gone);
}

void FolderWatcher::add_next_in_turn(FolderNotifier::Paths& paths) {
    auto next = known_.lower_bound(next_in_turn_);
    for (std::size_t left = std::min(options_.paths_in_turn, known_.size()); left > 0; --left, ++next) {
        if (next == known_.end()) next = known_.begin();
        paths.insert(next->first);
    }
    next_in_turn_ = next != known_.end() ? next->first : std::string{};
}

/// A new stamp has every path that matters asked about again, and so watched again.
void FolderWatcher::start_again() {
    ++stamp_;
    known_.clear();
    uncovered_.clear();
    if (notifier_) notifier_->unwatch_all();
}

void FolderWatcher::give_up() {
    state_ = State::given_up;
    notifier_.reset();
    start_again();
}

std::optional<std::uint64_t> FolderWatcher::stamp() {
    const std::lock_guard lock(mutex_);
    if (state_ == State::unused) state_ = State::watching;
    if (!notifier_ && known_.size() > options_.paths_in_turn) {
        start_again();
        notifier_ = options_.open_notifier(root_);
        if (!notifier_) give_up();
    }
    if (state_ == State::given_up) return std::nullopt;

    FolderNotifier::Paths suspects = uncovered_;
    if (notifier_ && !notifier_->take_changes(suspects)) start_again();
    add_next_in_turn(suspects);
    for (const std::string& path : suspects) look_again(path);
    return stamp_;
}

}  // namespace kitloft::detail

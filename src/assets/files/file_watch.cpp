#include "assets/files/file_watch.hpp"

#include <algorithm>
#include <string_view>

#include "assets/guarded.hpp"

namespace kitloft::detail {
namespace {

bool looks_the_same(const FileWatch& watch, const FoundFile& now) {
    const FoundFile& seen = watch.seen;
    if (watch.only_presence) return seen.exists() == now.exists();
    return seen.mount == now.mount && seen.info.stamp == now.info.stamp &&
           seen.info.size_bytes == now.info.size_bytes && seen.path == now.path &&
           seen.case_conflict == now.case_conflict;
}

bool reads_the_same(FileWatch::Contents& seen, Source& source, const FoundFile& now) {
    const Result<SharedBytes> read = guarded([&] { return source.read(now.path, now.info.size_bytes); });
    if (!read || FileWatch::Contents{read->bytes()}.hash != seen.hash) return false;
    if (!now.info.recent) seen.confirmed = true;
    return true;
}

}  // namespace

FileWatch::Contents::Contents(std::span<const std::byte> bytes) noexcept
    : hash(std::hash<std::string_view>{}({reinterpret_cast<const char*>(bytes.data()), bytes.size()})) {}

FileChange FileSweep::check(const FileWatches& watches) {
    FileChange worst = FileChange::none;
    for (const FileWatch& watch : watches) {
        const Result<FileChange> change =
            guarded([&]() -> Result<FileChange> { return check(watch, &watch != watches.data()); });
        // A source that throws has told us nothing; the next sweep asks again.
        if (change) worst = std::max(worst, *change);
    }
    return worst;
}

FileChange FileSweep::check(const FileWatch& watch, bool shared) {
    const bool needs_contents = watch.contents && !watch.contents->confirmed;
    if (shared && !needs_contents) {
        auto known = shared_files_.find(watch.path);
        if (known == shared_files_.end()) known = shared_files_.emplace(watch.path, finder_.find(watch.path)).first;
        if (looks_the_same(watch, known->second)) return FileChange::none;
    } else if (const FoundFile now = finder_.find(watch.path); looks_the_same(watch, now)) {
        const bool same = !needs_contents || reads_the_same(*watch.contents, finder_.mount_of(now)->source(), now);
        return same ? FileChange::none : FileChange::changed;
    }
    // What this sweep remembers may be older than the watch, so a difference is looked at afresh.
    const FoundFile now = FileFinder{*mounts_}.find(watch.path);
    if (looks_the_same(watch, now)) return FileChange::none;
    return now.info.size_bytes == 0 ? FileChange::vanished : FileChange::changed;
}

}  // namespace kitloft::detail

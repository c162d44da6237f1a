#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "assets/cache/lock.hpp"
#include "assets/files/mounts.hpp"

namespace kitloft::detail {

struct Job;

/// A file of one mount, or a cooked file of it.
struct ReadName {
    MountId mount = no_mount;
    std::string path{};
    std::string cooked_kind{};  ///< Empty for the original.

    friend auto operator<=>(const ReadName&, const ReadName&) = default;
};

/// One read of a `SourceInfo::deferred` file, which all the jobs that want it share.
struct DeferredRead {
    enum class Stage { wanted, in_flight, ended };

    ReadName name;
    std::weak_ptr<Mount> mount;
    SourceInfo info;        ///< From before the read.
    bool is_extra = false;  ///< It is not an asset's own file, so other assets are likely to read it too.
    Stage stage = Stage::wanted;
    /// Nothing, once it has ended, means that the source is to be read in the usual way.
    std::optional<Result<SharedBytes>> result{};
    std::size_t users = 0;
    std::vector<std::weak_ptr<Job>> waiters{};
};

using DeferredReadList = std::vector<std::shared_ptr<DeferredRead>>;

/// The reads that sources finish later. It keeps each while it has users, and a few extra files for longer. Sources are
/// called only on the owning thread, and without the mutex.
class DeferredReads {
public:
    DeferredReads(unsigned most_in_flight, std::uint64_t limit_bytes) noexcept;

    /// Returns the read of this version of the file, with one more user. `wanted` is a new read of it.
    [[nodiscard]] std::shared_ptr<DeferredRead> use(DeferredRead wanted);
    void release(const std::shared_ptr<DeferredRead>& read);

    /// How many more may begin now.
    [[nodiscard]] std::size_t free_slots() const noexcept { return most_in_flight_ - in_flight_count_; }
    /// Begins reads that are `wanted`, no more than `free_slots`. Adds to `ended` those that a source declines.
    void begin(CacheLock& lock, const DeferredReadList& reads, DeferredReadList& ended);
    /// Cancels the reads that have no user or no mount, polls the others, and adds to `ended` all that are over.
    void collect(CacheLock& lock, DeferredReadList& ended);

private:
    struct InFlight {
        std::shared_ptr<DeferredRead> read;
        std::shared_ptr<Mount> mount{};
        std::unique_ptr<PendingRead> pending{};  // Null once it is over.
        std::optional<Result<SharedBytes>> result{};
        bool cancelled = false;
    };

    void begin(InFlight& flight) const;
    void poll(InFlight& flight) const;
    void settle(std::vector<InFlight>& flights, DeferredReadList& ended);
    void keep_extra(const std::shared_ptr<DeferredRead>& read, std::size_t size_bytes);
    void unlist(const DeferredRead& read);

    const std::size_t most_in_flight_;
    const std::uint64_t limit_bytes_;
    std::map<ReadName, std::shared_ptr<DeferredRead>> listed_;  // Those that another job may join.
    std::vector<InFlight> in_flight_;                           // Without those whose source is being called.
    std::size_t in_flight_count_ = 0;
    std::deque<std::pair<std::shared_ptr<DeferredRead>, std::size_t>> extras_;  // Oldest first, with their sizes.
    std::size_t extras_bytes_ = 0;
};

}  // namespace kitloft::detail

#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "assets/cache/record.hpp"
#include "assets/loaders/reader.hpp"

namespace kitloft::detail {

/// A class of jobs that outranks any priority. A wait inside another wait uses a value below `urgent`.
enum class Rank {
    urgent,  ///< The owning thread is waiting for it.
    normal,
    unheld,  ///< Its asset had no handle when it reached the front of the queue.
};

/// A job's place in a queue. The least goes first.
struct QueueKey {
    Rank rank = Rank::normal;
    int priority = 0;
    std::uint64_t sequence = 0;

    friend std::strong_ordering operator<=>(const QueueKey& a, const QueueKey& b) noexcept {
        if (a.rank != b.rank) return a.rank <=> b.rank;
        return a.priority != b.priority ? b.priority <=> a.priority : a.sequence <=> b.sequence;
    }
    friend bool operator==(const QueueKey&, const QueueKey&) = default;
};

struct Dependency {
    AnyHandle handle;
    std::string asked_as;
    bool required = true;
    int asked_priority = 0;      ///< By the loader.
    std::optional<int> claim{};  ///< Its entry in the record's `claims`.

    [[nodiscard]] AssetRecord& record() const noexcept { return *HandleAccess::record(handle); }
};

/// One attempt at loading a record. It has no handle to the record, so that an unwanted load shows as unheld.
/// The cache's mutex guards it, except for `reader`, which belongs to the thread that is running a step.
struct Job : std::enable_shared_from_this<Job> {
    enum class Stage {
        queued,
        decoding,    ///< The loader's first step is running.
        reading,     ///< That step wanted files that have yet to come, and will run again.
        waiting,     ///< For the jobs of its dependencies.
        finishable,  ///< Queued for the owning thread.
        finishing,   ///< The owning thread is judging it, or running the loader's second step.
    };

    Job(const LoadServices& services, AssetRecord& target)
        : record(&target), type(target.type), reader(services, *this, target) {}

    AssetRecord* record;  ///< Null once the job has ended or been cancelled.
    TypeId type;
    Stage stage = Stage::queued;
    QueueKey key;                     ///< Its priority is the greatest of `own_priority` and the record's `claims`.
    std::optional<int> own_priority;  ///< Nothing if only loaders have asked for it.
    bool cancel_if_dropped = false;
    unsigned depth = 1;      ///< Its place in the shortest dependency chain that asked for it.
    std::thread::id thread;  ///< That runs its first step.
    std::vector<Dependency> dependencies;
    std::size_t pending_dependencies = 0;
    /// How many of `dependencies` are from steps that ran to their end. The rest load on until the step runs again.
    std::size_t sure_dependencies = 0;
    std::map<ReadName, std::shared_ptr<DeferredRead>> reads;  ///< It is a user of each.
    DeferredReadList awaited_reads;
    std::size_t pending_reads = 0;
    bool blocks = false;              ///< It has been waited for, so none of its reads is deferred any more.
    std::uint64_t loaders_added = 0;  ///< How many had been when its first step began.
    bool skipped = false;             ///< Never read, since it was unheld and the budget had no room.
    bool too_deep = false;            ///< A dependency was refused for the length of the chain.
    bool recheck_files = false;       ///< Its files may have changed since it read them.
    bool dependency_changed = false;  ///< During its second step, so it must load again.
    bool completed = false;           ///< It stored a value or an error, and was not cancelled.
    AssetReader reader;
};

/// The priority of a dependency. One left at its default says nothing, so it does not lift those of a low job.
[[nodiscard]] inline int inherited_priority(const Job& parent, int asked) noexcept {
    return asked != 0 && asked > parent.key.priority ? asked : parent.key.priority;
}

}  // namespace kitloft::detail

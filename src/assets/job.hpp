#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "assets/reader.hpp"
#include "assets/record.hpp"

namespace kitloft::detail {

enum class Rank {
    urgent,  ///< The owning thread is waiting for it.
    normal,
    unheld,
};

/// A job's place in a queue. The least goes first.
struct Turn {
    Rank rank = Rank::normal;
    int priority = 0;
    std::uint64_t number = 0;

    friend std::strong_ordering operator<=>(const Turn& a, const Turn& b) noexcept {
        if (a.rank != b.rank) return a.rank <=> b.rank;
        return a.priority != b.priority ? b.priority <=> a.priority : a.number <=> b.number;
    }
    friend bool operator==(const Turn&, const Turn&) = default;
};

struct Dependency {
    AnyHandle handle;
    std::string asked_as;
    bool required = true;
};

/// One try at loading a record. It does not hold the record, so that a load nobody wants can be told and cancelled.
/// The cache's mutex guards it, but for `reader`, which belongs to the thread running a step.
struct Job : std::enable_shared_from_this<Job> {
    enum class Stage { queued, decoding, waiting, finishable, finishing };

    Job(AssetCache& cache, AssetRecord& target) : record(&target), type(target.type), reader(cache, *this, target) {}

    AssetRecord* record;  ///< Null once the job is called off.
    TypeId type;
    Stage stage = Stage::queued;
    Turn turn;
    unsigned depth = 1;  ///< Its place in the shortest chain that asked for it.
    std::thread::id thread;
    std::vector<Dependency> dependencies;
    std::size_t unsettled = 0;  ///< Dependencies that it is waiting for.
    std::uint64_t loaders_added = 0;
    bool skipped = false;   ///< Never read, since it was unheld and the budget had no room.
    bool too_deep = false;  ///< A dependency was refused for the length of the chain.
    bool recheck = false;   ///< Its files may have changed since it read them.
    bool repeat = false;    ///< A dependency changed during its second step.
    bool settled = false;
    AssetReader reader;
};

}  // namespace kitloft::detail

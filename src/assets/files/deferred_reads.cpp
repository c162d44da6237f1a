#include "assets/files/deferred_reads.hpp"

#include <algorithm>
#include <utility>

#include "assets/file_limit.hpp"
#include "assets/guarded.hpp"

namespace kitloft::detail {

DeferredReads::DeferredReads(unsigned most_in_flight, std::uint64_t limit_bytes) noexcept
    : most_in_flight_(std::max(most_in_flight, 1U)), limit_bytes_(limit_bytes) {}

std::shared_ptr<DeferredRead> DeferredReads::use(DeferredRead wanted) {
    std::shared_ptr<DeferredRead>& read = listed_[wanted.name];
    if (!read || read->info.stamp != wanted.info.stamp || read->info.size_bytes != wanted.info.size_bytes) {
        read = std::make_shared<DeferredRead>(std::move(wanted));
    }
    ++read->users;
    return read;
}

void DeferredReads::release(const std::shared_ptr<DeferredRead>& read) {
    if (--read->users == 0 && read->stage != DeferredRead::Stage::in_flight) unlist(*read);
}

void DeferredReads::unlist(const DeferredRead& read) {
    const auto found = listed_.find(read.name);
    if (found != listed_.end() && found->second.get() == &read) listed_.erase(found);
}

void DeferredReads::begin(CacheLock& lock, const DeferredReadList& reads, DeferredReadList& ended) {
    if (reads.empty()) return;
    std::vector<InFlight> flights;
    flights.reserve(reads.size());
    for (const std::shared_ptr<DeferredRead>& read : reads) {
        read->stage = DeferredRead::Stage::in_flight;
        flights.push_back({read});
    }
    in_flight_count_ += flights.size();
    lock.unlock();
    for (InFlight& flight : flights) begin(flight);
    lock.lock();
    settle(flights, ended);
}

void DeferredReads::begin(InFlight& flight) const {
    std::shared_ptr<Mount> mount = flight.read->mount.lock();
    if (!mount || mount->is_removed()) return;
    const ReadName& name = flight.read->name;
    const Result<void> begun = guarded([&]() -> Result<void> {
        flight.pending = name.cooked_kind.empty()
                             ? mount->source().begin_read(name.path, limit_bytes_)
                             : mount->source().begin_read_cooked(name.path, name.cooked_kind, limit_bytes_);
        return {};
    });
    if (!begun) flight.result = begun.error();
    if (flight.pending) flight.mount = std::move(mount);
}

void DeferredReads::collect(CacheLock& lock, DeferredReadList& ended) {
    if (in_flight_.empty()) return;
    std::vector<InFlight> flights = std::exchange(in_flight_, {});
    for (InFlight& flight : flights) {
        flight.cancelled = flight.read->users == 0 || flight.mount->is_removed();
        if (flight.cancelled) unlist(*flight.read);
    }
    lock.unlock();
    for (InFlight& flight : flights) poll(flight);
    lock.lock();
    settle(flights, ended);
}

void DeferredReads::poll(InFlight& flight) const {
    if (!flight.cancelled) {
        const Result<void> polled = guarded([&]() -> Result<void> {
            flight.result = flight.pending->poll();
            return {};
        });
        if (!polled) flight.result = polled.error();
        if (!flight.result) return;
        const std::size_t size_bytes = *flight.result ? (*flight.result)->size() : 0;
        if (size_bytes > limit_bytes_) flight.result = over_file_limit(size_bytes, limit_bytes_);
    }
    flight.pending.reset();
    flight.mount.reset();
}

void DeferredReads::settle(std::vector<InFlight>& flights, DeferredReadList& ended) {
    for (InFlight& flight : flights) {
        if (flight.pending) {
            in_flight_.push_back(std::move(flight));
            continue;
        }
        --in_flight_count_;
        DeferredRead& read = *flight.read;
        const bool succeeded = flight.result && *flight.result;
        if (succeeded && read.is_extra) keep_extra(flight.read, (*flight.result)->size());
        read.stage = DeferredRead::Stage::ended;
        read.result = std::move(flight.result);
        // A later job tries a failed read again.
        if (!succeeded || read.users == 0) unlist(read);
        ended.push_back(std::move(flight.read));
    }
}

/// Saves each of many maps a read, and a run of its loader, for each tileset that they share.
void DeferredReads::keep_extra(const std::shared_ptr<DeferredRead>& read, std::size_t size_bytes) {
    constexpr std::size_t most_bytes = std::size_t{4} << 20U;
    constexpr std::size_t record_bytes = 512;
    if (size_bytes > most_bytes / 4) return;
    ++read->users;
    extras_bytes_ += extras_.emplace_back(read, size_bytes + record_bytes).second;
    for (; extras_bytes_ > most_bytes; extras_.pop_front()) {
        release(extras_.front().first);
        extras_bytes_ -= extras_.front().second;
    }
}

}  // namespace kitloft::detail

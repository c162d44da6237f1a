#include "assets/jobs/live_job_driver.hpp"

#include <chrono>

namespace kitloft::detail {

void LiveJobDriver::update(CacheLock& lock) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point begun = Clock::now();
    const auto time_left = [&] {
        const auto spent = std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - begun);
        return spent < parts_.options.update_allowance;
    };
    begin_poll_if_due();
    free_dropped_loads(lock);
    jobs_.make_room(lock, 0);
    jobs_.collect_reads(lock);
    const bool no_workers = parts_.workers.count() == 0;
    // One batch of polling comes first, so that a long stream of loads cannot keep changes unseen.
    if (no_workers) jobs_.poll_next(lock);
    do {
        if (jobs_.finish_next(lock, Rank::unheld)) continue;
        if (!no_workers || !(jobs_.decode_next(lock, Rank::unheld) || jobs_.poll_next(lock))) break;
        jobs_.finish_next(lock, Rank::unheld);
    } while (time_left());
    jobs_.begin_reads(lock);
    jobs_.make_room(lock, 0);
    free_excess_records(lock);
}

void LiveJobDriver::wait_for_all(CacheLock& lock) {
    begin_poll_if_due();
    free_dropped_loads(lock);
    jobs_.collect_reads(lock);
    jobs_.begin_blocking();
    JobQueue& queue = parts_.queue;
    const bool helps = !parts_.workers.start_unaided();
    while (!queue.closed()) {
        free_excess_records(lock);
        jobs_.make_room(lock, 0);
        if (jobs_.finish_next(lock, Rank::unheld)) continue;
        if (helps && (jobs_.poll_next(lock) || jobs_.decode_next(lock, Rank::unheld))) continue;
        if (!queue.any_queued() && !queue.any_decoding() && !parts_.poller.in_progress()) break;
        queue.wait_for_batch(lock);
    }
    jobs_.end_blocking();
    jobs_.collect_reads(lock);
}

void LiveJobDriver::free_excess_records(CacheLock& lock) {
    // A replay frees assets only in an outermost call.
    if (owner_.depth() == 1) jobs_.free_excess_records(lock);
}

void LiveJobDriver::free_dropped_loads(CacheLock& lock) {
    if (owner_.depth() == 1) jobs_.free_dropped_loads(lock);
}

void LiveJobDriver::begin_poll_if_due() {
    if (parts_.options.hot_reload && parts_.poller.begin_if_due()) parts_.workers.wake();
}

}  // namespace kitloft::detail

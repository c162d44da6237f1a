#pragma once

#include "assets/jobs/job_driver.hpp"
#include "assets/jobs/jobs.hpp"

namespace kitloft::detail {

/// The usual driver: it finishes jobs as they become ready, evicts by the budget and starts polls. With no workers, it
/// does their work too, and so it does while it waits for an engine's jobs.
class LiveJobDriver final : public JobDriver {
public:
    LiveJobDriver(const CacheParts& parts, AssetJobs& jobs, const OwningThread& owner) noexcept
        : parts_(parts), jobs_(jobs), owner_(owner) {}

    void update(CacheLock& lock) override;
    void wait_for_all(CacheLock& lock) override;
    void before_wait_for_one(CacheLock& lock) override { free_excess_records(lock); }
    void free_unused(CacheLock& lock) override { jobs_.free_all_unheld(lock); }
    void reload_changed(CacheLock& lock) override { jobs_.reload_changed(lock); }
    [[nodiscard]] Rank lowest_rank_for_workers() const noexcept override { return Rank::unheld; }

private:
    void begin_poll_if_due();
    void free_excess_records(CacheLock& lock);
    void free_dropped_loads(CacheLock& lock);

    CacheParts parts_;
    AssetJobs& jobs_;
    const OwningThread& owner_;
};

}  // namespace kitloft::detail

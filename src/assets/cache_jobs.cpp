// How jobs are queued, and which thread runs which.

#include <algorithm>
#include <utility>

#include "assets/cache.hpp"

namespace kitloft::detail {

using Stage = Job::Stage;

const Job* AssetCache::first_step_here() const noexcept {
    const auto found =
        std::ranges::find(decoding_, std::this_thread::get_id(), [](const auto& job) { return job->thread; });
    return found != decoding_.end() ? found->get() : nullptr;
}

bool AssetCache::may_own() {
    const Lock lock(mutex_);
    const bool is_owner = owner_ == std::thread::id{} || owner_ == std::this_thread::get_id();
    return is_owner && !closing_ && owner_calls_ == 0 && first_step_here() == nullptr;
}

AssetCache::OwnerLock AssetCache::lock_as_owner(std::string_view call) {
    Lock lock(mutex_);
    const std::thread::id caller = std::this_thread::get_id();
    if (const Job* job = first_step_here()) {
        stop({"Assets::", call, " was called in the first step of a loader of ", job->type.name(),
              ". Use LoadContext::load there, and read the handle in a second step."});
    }
    if (owner_ == std::thread::id{}) owner_ = caller;
    if (owner_ != caller) {
        stop({"Assets::", call,
              " was called on a thread that does not own the Assets. Use load there, or call become_owner first."});
    }
    if (tape_ && owner_calls_ == 0) ++tape_->calls;
    return {std::move(lock), owner_calls_};
}

void AssetCache::become_owner() {
    const Lock lock(mutex_);
    owner_ = std::this_thread::get_id();
}

void AssetCache::start(AssetRecord& record, Turn turn, unsigned depth) {
    record.job = std::make_shared<Job>(*this, record);
    record.slot->quiet = false;
    record.job->depth = depth;
    ++stats_.loading;
    turn.number = ++last_number_;
    move(*record.job, Stage::queued, turn);
    wake_worker();
}

void AssetCache::restart(AssetRecord& record) {
    const Turn turn = record.job->turn;
    const unsigned depth = record.job->depth;
    call_off(record);
    start(record, turn, depth);
}

AssetCache::Queue* AssetCache::queue_of(const Job& job) noexcept {
    if (job.stage == Stage::queued) return &queued_;
    return job.stage == Stage::finishable ? &finishable_ : nullptr;
}

void AssetCache::move(Job& job, Stage stage, Turn turn) {
    if (Queue* queue = queue_of(job)) queue->erase(job.turn);
    job.stage = stage;
    job.turn = turn;
    if (Queue* queue = queue_of(job)) {
        queue->emplace(turn, &job);
        progressed_.notify_one();
    }
}

void AssetCache::hurry(AssetRecord& record, Turn turn) {
    std::vector<AssetRecord*> pending{&record};
    while (!pending.empty()) {
        Job* job = pending.back()->job.get();
        pending.pop_back();
        if (job == nullptr) continue;
        const Turn sooner{std::min(turn.rank, job->turn.rank), std::max(turn.priority, job->turn.priority),
                          job->turn.number};
        if (sooner == job->turn) continue;
        move(*job, job->stage, sooner);
        for (const Dependency& dependency : job->dependencies)
            pending.push_back(HandleAccess::record(dependency.handle));
    }
}

/// Parts a record from its job, if it has one. A step that is running goes on, and its result is thrown away.
void AssetCache::call_off(AssetRecord& record) {
    if (!record.job) return;
    if (Queue* queue = queue_of(*record.job)) queue->erase(record.job->turn);
    record.job->record = nullptr;
    --stats_.loading;
    discard(std::move(record.job));
}

void AssetCache::wake_worker() {
    if (closing_ || awake_workers_ == options_.workers) return;
    ++awake_workers_;
    pool_->submit([this] { work(); });
}

void AssetCache::work() {
    Lock lock(mutex_);
    while (!closing_) {
        // Polling takes turns with loading, so that neither holds the other up for long.
        bool worked = false;
        while (!closing_ && poll_some(lock)) worked = true;
        // In a replay, a load that nobody holds may never be called for.
        if (!decode_next(lock, replaying() ? Rank::normal : Rank::unheld) && !worked) break;
    }
    --awake_workers_;
}

bool AssetCache::decode_next(Lock& lock, Rank lowest) {
    Job* job = nullptr;
    while (job == nullptr) {
        if (closing_ || paused_ || queued_.empty() || queued_.begin()->first.rank > lowest) return false;
        Job& first = *queued_.begin()->second;
        if (first.turn.rank != Rank::unheld && !first.record->held()) {
            move(first, Stage::queued, {Rank::unheld, first.turn.priority, first.turn.number});
        } else {
            job = &first;
        }
    }
    if (!replaying() && !job->record->held() && (budget_bytes_ == 0 || !(has_room(1) || holds_->has_offers()))) {
        job->skipped = true;
        move(*job, Stage::finishable);
    } else {
        decode(lock, *job);
    }
    return true;
}

void AssetCache::decode(Lock& lock, Job& job) {
    move(job, Stage::decoding);
    job.thread = std::this_thread::get_id();
    job.loaders_added = loaders_added_;
    decoding_.push_back(job.shared_from_this());
    lock.unlock();
    job.reader.decode();
    lock.lock();
    const auto place = std::ranges::find(decoding_, &job, [](const auto& running) { return running.get(); });
    if (job.record != nullptr) {
        await_dependencies(job);
    } else {
        discard(std::move(*place));
    }
    decoding_.erase(place);
    progressed_.notify_one();
}

void AssetCache::await_dependencies(Job& job) {
    move(job, Stage::waiting);
    if (job.reader.report().failure || job.too_deep) {
        move(job, Stage::finishable);
        return;
    }
    if (fail_waiting_ring(job)) return;
    for (const Dependency& dependency : job.dependencies) {
        AssetRecord& needed = *HandleAccess::record(dependency.handle);
        if (!needed.job) continue;
        ++job.unsettled;
        needed.waiters.push_back(job.weak_from_this());
        // It may be a reload that began after it was asked for.
        hurry(needed, job.turn);
    }
    if (job.unsettled == 0) move(job, Stage::finishable);
    // Whether it is still wanted is decided sooner if the budget gets to see it again.
    holds_->offer(*job.record);
}

void AssetCache::release_waiters(AssetRecord& record) {
    for (const std::weak_ptr<Job>& waiter : std::exchange(record.waiters, {})) {
        const std::shared_ptr<Job> job = waiter.lock();
        if (job && job->record != nullptr && job->stage == Stage::waiting && --job->unsettled == 0) {
            move(*job, Stage::finishable);
        }
    }
}

bool AssetCache::finish_next(Lock& lock, Rank lowest) {
    if (closing_ || finishable_.empty() || finishable_.begin()->first.rank > lowest) return false;
    std::shared_ptr<Job> job = finishable_.begin()->second->shared_from_this();
    finish(lock, *job);
    discard(std::move(job));
    run_errands(lock);
    return true;
}

void AssetCache::update() {
    OwnerLock lock = lock_as_owner("update");
    run_update_hooks(lock);
    if (play_tape(lock)) return;
    const Clock::time_point begun = Clock::now();
    const auto time_left = [&] {
        return std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - begun) < options_.update_allowance;
    };
    begin_poll_if_due();
    make_room(lock, 0);
    const bool alone = options_.workers == 0;
    // One share of polling comes first, so that a long stream of loads cannot keep changes unseen.
    if (alone) poll_some(lock);
    do {
        if (finish_next(lock, Rank::unheld)) continue;
        if (!alone || !(decode_next(lock, Rank::unheld) || poll_some(lock))) break;
        finish_next(lock, Rank::unheld);
    } while (time_left());
    make_room(lock, 0);
}

void AssetCache::wait() {
    OwnerLock lock = lock_as_owner("wait");
    run_update_hooks(lock);
    if (play_tape(lock)) {
        wait_for_strays(lock);
        return;
    }
    begin_poll_if_due();
    const bool alone = options_.workers == 0;
    while (!closing_) {
        make_room(lock, 0);
        if (finish_next(lock, Rank::unheld)) continue;
        if (alone && (poll_some(lock) || decode_next(lock, Rank::unheld))) continue;
        if (queued_.empty() && decoding_.empty() && !poll_) return;
        progressed_.wait(lock);
    }
}

void AssetCache::wait(const AnyHandle& handle) {
    OwnerLock lock = lock_as_owner("load_now or wait");
    AssetRecord* record = HandleAccess::record(handle);
    if (record != nullptr && record->holds != holds_) {
        stop({"Assets::wait: \"", record->path, "\" belongs to another Assets."});
    }
    // A subscriber may reset the caller's handle meanwhile.
    const AnyHandle kept = record != nullptr ? HandleAccess::hold(*record->slot) : AnyHandle{};
    run_errands(lock);
    play_tape(lock);
    if (record != nullptr) wait_for(lock, *record);
}

void AssetCache::wait_for(Lock& lock, AssetRecord& record) {
    // A wait inside another outranks it, so that it does only its own asset's work.
    const Rank rank{static_cast<int>(Rank::urgent) - waits_++};
    while (record.job && !closing_) {
        hurry(record, {rank, record.job->turn.priority});
        if (finish_next(lock, rank) || decode_next(lock, rank)) continue;
        if (decoding_.empty()) {
            stop({"Assets::load_now: \"", record.path,
                  "\" needs the asset whose second step asked for it. Load it with LoadContext::load instead."});
        }
        progressed_.wait(lock);
    }
    --waits_;
}

}  // namespace kitloft::detail

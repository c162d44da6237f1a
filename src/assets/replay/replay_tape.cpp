#include "assets/replay/replay_tape.hpp"

#include <algorithm>
#include <utility>

#include "assets/paths.hpp"

namespace kitloft::detail {

void ReplayTape::record() {
    reset();
    names_ = std::make_unique<TapeNames>();
    recording_ = Recording{owner_.calls()};
}

std::vector<TapeEvent> ReplayTape::take() {
    if (names_) names_->number_settings();
    return recording_ ? std::exchange(*recording_, Recording{owner_.calls()}).events : std::vector<TapeEvent>{};
}

void ReplayTape::cue(CacheLock& lock, std::vector<TapeEvent> events) {
    if (!player_) {
        reset();
        names_ = std::make_unique<TapeNames>();
        player_.emplace(parts_, jobs_, owner_, *names_);
        parts_.budget.set_limits_loads(false);
        // An asset must be there in the call that the recording names.
        jobs_.begin_blocking();
    }
    jobs_.collect_reads(lock);
    player_->cue(lock, std::move(events));
}

AssetTape::Mismatches ReplayTape::mismatches() const {
    return player_ ? player_->mismatches() : AssetTape::Mismatches{};
}

void ReplayTape::stop(CacheLock& lock) {
    reset();
    // A replay leaves unheld loads in the queue.
    for (unsigned worker = 0; worker < parts_.workers.count() && parts_.queue.any_queued(); ++worker) {
        parts_.workers.wake();
    }
    parts_.notifier.flush(lock);
}

void ReplayTape::reset() {
    recording_.reset();
    if (player_) jobs_.end_blocking();
    player_.reset();
    parts_.budget.set_limits_loads(true);
    parts_.notifier.destroy_later(std::move(names_));  // It holds users' settings.
}

void ReplayTape::requested(const AssetRecord& record, const Job* parent) {
    if (names_) names_->add(record, parent);
}

/// The event was noted as the second step began, so that it comes before the events of what that step waited for.
void ReplayTape::failed(const AssetRecord& record) {
    if (!recording_) return;
    std::vector<TapeEvent>& events = recording_->events;
    const auto noted = std::find_if(events.rbegin(), events.rend(), [&](const TapeEvent& event) {
        return event.kind == TapeEvent::Kind::loaded && names_->refers_to(event, record);
    });
    if (noted != events.rend()) noted->kind = TapeEvent::Kind::failed;
}

void ReplayTape::freeing(const AssetRecord& record) {
    if (!names_) return;
    // A first load that was never read has had no effect that the game could see.
    const bool unread =
        record.job && record.job->dependencies.empty() &&
        (record.job->stage == Job::Stage::queued || record.job->stage == Job::Stage::reading || record.job->skipped);
    if (record.object || record.slot->failed || !unread) note(TapeEvent::Kind::freed, record);
    names_->forget(record);
}

void ReplayTape::note(TapeEvent::Kind kind, const AssetRecord& record) {
    if (!recording_) return;
    const std::uint64_t call = owner_.calls() - recording_->calls_before_segment;
    recording_->events.push_back(
        {kind, call, record.type.hash(), names_->first_variant(record), path_identity(record.path)});
}

}  // namespace kitloft::detail

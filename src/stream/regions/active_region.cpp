#include "stream/regions/active_region.hpp"

#include <cstdint>
#include <utility>

#include "stream/phases/holder.hpp"

namespace kitloft::detail {
namespace {

RegionPhase phase_of(const World& world, Entity holder) noexcept {
    const auto* memory = world.find<RegionMemory>(holder);
    return memory != nullptr ? memory->phase : RegionPhase::asleep;
}

}  // namespace

void ActiveRegion::drop_work() noexcept {
    waking_.reset();
    recorder_.reset();
    clearer_.reset();
    // It may have been what the region remembered that failed.
    failed_ = false;
}

RegionState ActiveRegion::state(const World& world, const HolderIndex& holders) const noexcept {
    const RegionPhase phase = phase_of(world, holders.find(world, id_));
    // A saved game brings its entities back at once, and its map later.
    if (phase == RegionPhase::awake) return files_.main().ready() ? RegionState::awake : RegionState::loading;
    if (failed_) return RegionState::failed;
    if (phase == RegionPhase::recording || phase == RegionPhase::clearing) return RegionState::falling_asleep;
    if (phase == RegionPhase::spawning || files_.done()) return RegionState::waking;
    return files_.main().empty() ? RegionState::asleep : RegionState::loading;
}

void ActiveRegion::update(RegionStep& step, const RegionPlace* place, int priority) {
    // If this is still set, an observer or a spawner has thrown.
    if (std::exchange(updating_, true)) drop_work();
    advance(step, place, priority);
    updating_ = false;
}

void ActiveRegion::advance(RegionStep& step, const RegionPlace* place, int priority) {
    // The game may have despawned it, as `World::clear` does.
    if (const Entity holder = step.holders.find(step.world, id_); holder != std::exchange(holder_, holder)) drop_work();
    if (place != nullptr) {
        load_files(*place, step.context, step.prefabs, priority);
        const std::uint64_t signature = pair_key(files_.signature(), step.layout_signature);
        // Once it is spawning, a change waits until it is awake.
        if (signature != signature_ && !(waking_ && waking_->is_spawning())) {
            signature_ = signature;
            failed_ = false;
            checked_contents_.reset();
            waking_.reset();
        }
    }
    settled_ = false;
    switch (phase_of(step.world, holder_)) {
        case RegionPhase::asleep:
            return update_asleep(step, place);
        case RegionPhase::spawning:
            return waking_ ? spawn(step, step.allowance) : update_clearing(step);
        case RegionPhase::awake:
            return update_awake(step, place);
        case RegionPhase::recording:
            return update_recording(step, place);
        case RegionPhase::clearing:
            return update_clearing(step);
    }
}

void ActiveRegion::update_asleep(RegionStep& step, const RegionPlace* place) {
    if (place != nullptr && !failed_) {
        if (!read_files(step, *place)) return;
        holder_ = step.holders.find_or_spawn(step.world, *place);
        if (read_records(step, *place, step.allowance) && waking_->has_assets()) spawn(step, step.allowance);
        return;
    }
    waking_.reset();
    if (place == nullptr) files_ = {};
    if (has_arrivals(step.world, holder_)) {
        take_in_arrivals(step.world, holder_);
    } else {
        step.holders.despawn_if_empty(step.world, id_);
        settled_ = true;
    }
}

void ActiveRegion::update_awake(RegionStep& step, const RegionPlace* place) {
    // A reload never makes an asset fail, but a saved game may name a file that has gone since.
    if (place == nullptr || files_.main().failed()) {
        if (step.allowance.spend_on_pass(step.world.get<const RegionMemory>(holder_).file_keys.size()))
            fall_asleep(step);
        return;
    }
    // An observer threw while they were being moved in or out.
    if (step.world.first_child(holder_) || has_arrivals(step.world, holder_)) return enable(step);
    const std::uint64_t contents = step.world.get<const RegionMemory>(holder_).contents;
    settled_ = failed_ || checked_contents_ == contents;
    if (settled_ || !read_files(step, *place)) return;
    if (waking_->contents() != contents) return apply_reload(step, *place);
    set_place(step.world.get<RegionMemory>(holder_), *place);
    step.failures.erase(id_);
    checked_contents_ = contents;
    waking_.reset();
}

void ActiveRegion::update_recording(RegionStep& step, const RegionPlace* place) {
    const bool was_awake = step.world.get<const RegionMemory>(holder_).contents != 0;
    if (place != nullptr && was_awake && files_.main().ready()) {
        // An anchor has come back before anything was despawned.
        recorder_.reset();
        return enable(step);
    }
    if (!step.allowance.any()) return;
    if (!recorder_) recorder_ = std::make_unique<RegionRecorder>(step.world, holder_);
    if (!recorder_->go_on(step.world, step.context, step.allowance) || !step.allowance.spend_on_pass(recorder_->size()))
        return;
    std::move(*std::exchange(recorder_, nullptr))
        .finish(step.world, step.context, step.records, RegionRecorder::Keep::referenced_ids);
    if (step.world.has<RegionMemory>(holder_)) clearer_ = std::make_unique<RegionClearer>(step.world, holder_);
}

void ActiveRegion::update_clearing(RegionStep& step) {
    if (!step.allowance.any()) return;
    if (!clearer_) clearer_ = std::make_unique<RegionClearer>(RegionClearer::resume(step.world, holder_));
    if (clearer_->go_on(step.world, step.context, step.allowance)) clearer_.reset();
}

bool ActiveRegion::read_files(RegionStep& step, const RegionPlace& place) {
    if (!files_.done()) return false;
    if (const AnyHandle broken = files_.failed(); !broken.empty()) {
        fail(step, place, *broken.error(), broken);
        return false;
    }
    if (!waking_) {
        if (!step.allowance.spend_on_pass(files_.object_count())) return false;
        Result<std::unique_ptr<Waking>> started = Waking::start(place, files_, step.context);
        if (!started) {
            fail(step, place, started.error());
            return false;
        }
        waking_ = std::move(*started);
    }
    const Result<bool> finished = waking_->read_files(step.allowance);
    if (!finished) fail(step, place, finished.error());
    return finished && *finished;
}

bool ActiveRegion::read_records(RegionStep& step, const RegionPlace& place, Allowance& allowance) {
    const auto* memory = step.world.find<const RegionMemory>(holder_);
    if (memory == nullptr) return false;
    const Result<bool> finished = waking_->read_records(*memory, allowance);
    if (!finished) {
        fail(step, place, finished.error());
        step.failures[id_].is_of_records = true;
    }
    return finished && *finished;
}

void ActiveRegion::spawn(RegionStep& step, Allowance& allowance) {
    if (!waking_->spawn(step.world, holder_, step.level_seconds, allowance)) return;
    checked_contents_ = waking_->contents();
    waking_.reset();
    step.failures.erase(id_);
    step.any_woke = true;
    announce(step, RegionEvent::Kind::awake);
}

void ActiveRegion::enable(RegionStep& step) const {
    let_out(step.world, holder_);
    step.any_woke = true;
    announce(step, RegionEvent::Kind::awake);
}

void ActiveRegion::fall_asleep(RegionStep& step) {
    waking_.reset();
    take_in_own(step.world, holder_);
    announce(step, RegionEvent::Kind::asleep);
}

/// Puts it to sleep and wakes it from the new model, all in this step and with every id kept.
void ActiveRegion::apply_reload(RegionStep& step, const RegionPlace& place) {
    World& world = step.world;
    Allowance unlimited{SIZE_MAX};
    std::unique_ptr<Waking> waking = std::move(waking_);
    fall_asleep(step);
    if (phase_of(world, holder_) != RegionPhase::recording) return;
    RegionRecorder recorder{world, holder_};
    if (!recorder.go_on(world, step.context, unlimited)) return;
    std::move(recorder).finish(world, step.context, step.records, RegionRecorder::Keep::all_ids);
    if (phase_of(world, holder_) != RegionPhase::clearing) return;
    if (!RegionClearer{world, holder_}.go_on(world, step.context, unlimited)) return;
    waking_ = std::move(waking);
    if (read_records(step, place, unlimited)) spawn(step, unlimited);
}

void ActiveRegion::fail(RegionStep& step, const RegionPlace& place, const Error& error, const AnyHandle& asset) {
    // A copy, since an observer may cause a load, which ends the life of an asset's error.
    const Error cause = error;  // NOLINT(performance-unnecessary-copy-initialization)
    failed_ = true;
    waking_.reset();
    RegionFailure& known = step.failures[id_];
    known.asset = asset;
    known.is_of_records = false;
    if (std::exchange(known.message, cause.message) == cause.message) return;
    // `Assets` has logged its own failures.
    if (asset.empty()) step.context.options.log.write(LogLevel::error, cause.message);
    step.world.trigger(RegionEvent{RegionEvent::Kind::failed, place.name, &cause});
}

void ActiveRegion::announce(RegionStep& step, RegionEvent::Kind kind) const {
    const auto* memory = step.world.find<const RegionMemory>(holder_);
    if (memory == nullptr) return;
    const std::string name = memory->name;
    step.world.trigger(RegionEvent{kind, name});
}

}  // namespace kitloft::detail

// How the moments at which assets settle and go are recorded, and brought about again.

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "assets/cache.hpp"

namespace kitloft::detail {
namespace {

bool is_in_first_step(const AssetRecord* record) {
    return record != nullptr && record->job &&
           (record->job->stage == Job::Stage::queued || record->job->stage == Job::Stage::decoding);
}

void keep_first(std::string& doubt, const AssetMove& move, std::string_view what) {
    if (doubt.empty()) doubt.append(move.path).append(what);
}

}  // namespace

void AssetCache::record_tape() {
    const OwnerLock lock = lock_as_owner("record");
    tape_ = Tape{};
}

std::vector<AssetMove> AssetCache::take_tape() {
    const OwnerLock lock = lock_as_owner("record");
    if (!tape_) return {};
    tape_->calls = 0;
    return std::exchange(tape_->recorded, {});
}

void AssetCache::cue_tape(std::vector<AssetMove> moves) {
    OwnerLock lock = lock_as_owner("replay");
    if (!tape_) tape_ = Tape{};
    tape_->replaying = true;
    tape_->calls = UINT64_MAX;
    play_tape(lock);
    tape_->calls = 0;
    tape_->cued.assign(std::make_move_iterator(moves.begin()), std::make_move_iterator(moves.end()));
}

AssetTape::Doubts AssetCache::tape_doubts() {
    const Lock lock(mutex_);
    return tape_ ? tape_->doubts : AssetTape::Doubts{};
}

void AssetCache::stop_tape() {
    OwnerLock lock = lock_as_owner("replay");
    discard(std::make_shared<std::optional<Tape>>(std::exchange(tape_, std::nullopt)));
    for (unsigned worker = 0; worker < options_.workers && !queued_.empty(); ++worker) wake_worker();
    run_errands(lock);
}

/// Settings cannot be written down, so an asset that has some is named by who asked for it, and as which request.
/// Which asker came first depends on timing; a replay therefore knows the asset by the names of them all.
void AssetCache::name_variant(AssetRecord& record, const Job* asker) {
    if (!tape_ || record.settings.empty()) return;
    std::uint64_t variant = 0;
    if (asker == nullptr) {
        std::vector<AssetSettings>& known = tape_->settings_asked[record.key];
        variant = static_cast<std::uint64_t>(std::ranges::find(known, record.settings) - known.begin()) + 1;
        if (variant > known.size()) known.push_back(record.settings);
    } else {
        variant = hash_type_name(asker->record->key) + asker->dependencies.size();
        // A part hands its own settings on to its whole.
        if (asker->record->settings == record.settings && !asker->record->variants.empty()) {
            variant += asker->record->variants.front() << 16U;
        }
    }
    if (std::ranges::find(record.variants, variant) == record.variants.end()) record.variants.push_back(variant);
}

void AssetCache::note_move(AssetMove::Kind kind, const AssetRecord& record) {
    if (!tape_ || tape_->replaying) return;
    tape_->recorded.push_back(
        {kind, tape_->calls, record.type.hash(), record.variants.empty() ? 0 : record.variants.front(), record.key});
}

/// The move was noted as the second step began, so that it comes before those of what that step waited for.
void AssetCache::note_failure(const AssetRecord& record) {
    if (!tape_) return;
    const auto noted = std::find_if(tape_->recorded.rbegin(), tape_->recorded.rend(), [&](const AssetMove& move) {
        return move.kind == AssetMove::Kind::loaded && move.path == record.key && names(move, record);
    });
    if (noted != tape_->recorded.rend()) noted->kind = AssetMove::Kind::failed;
}

bool AssetCache::names(const AssetMove& move, const AssetRecord& record) {
    if (record.type.hash() != move.type) return false;
    if (record.variants.empty()) return move.variant == 0;
    return std::ranges::find(record.variants, move.variant) != record.variants.end();
}

bool AssetCache::play_tape(Lock& lock) {
    if (!replaying()) return false;
    run_errands(lock);
    while (owner_calls_ == 1 && !tape_->cued.empty() && tape_->cued.front().call <= tape_->calls) {
        const AssetMove move = std::move(tape_->cued.front());
        tape_->cued.pop_front();
        if (AssetRecord* record = await_record(lock, move); record == nullptr) {
            keep_first(tape_->doubts.skipped, move, " was asked for in the recording, and has not been now");
        } else if (move.kind == AssetMove::Kind::freed) {
            play_freeing(lock, *record, move);
        } else {
            play_settling(lock, *record, move);
        }
        run_errands(lock);
    }
    return true;
}

/// A replay that has drifted may hold loads that no move settles, yet the game relies on `wait`.
void AssetCache::wait_for_strays(Lock& lock) {
    if (stats_.loading == 0) return;
    std::vector<AssetRecord*> loading = records_.all();
    std::erase_if(loading, [](const AssetRecord* record) { return !record->job; });
    // Others are held by loads that nobody wants, which the recording never got to.
    std::unordered_set<AssetId> needed;
    for (const AssetRecord* record : loading) {
        for (const Dependency& dependency : record->job->dependencies) needed.insert(dependency.handle.id());
    }
    std::vector<AnyHandle> strays;
    for (const AssetRecord* record : loading) {
        if (record->held() && !needed.contains(record->id)) strays.push_back(HandleAccess::hold(*record->slot));
    }
    for (const AnyHandle& stray : strays) wait_for(lock, *HandleAccess::record(stray));
}

/// Runs one first step, or waits for one that is running. False if there is none.
bool AssetCache::advance_decoding(Lock& lock, const AssetRecord* wanted) {
    const bool begun = is_in_first_step(wanted) && wanted->job->stage == Job::Stage::decoding;
    if (is_in_first_step(wanted) && !begun) {
        decode(lock, *wanted->job);
    } else if (begun || !decode_next(lock, Rank::unheld)) {
        if (decoding_.empty()) return false;
        progressed_.wait(lock);
    }
    return true;
}

/// The asset may be a dependency that no loader has got as far as asking for.
AssetRecord* AssetCache::await_record(Lock& lock, const AssetMove& move) {
    AssetRecord* record = nullptr;
    do {
        record = records_.find_if(move.path, [&](const AssetRecord& each) { return names(move, each); });
    } while (record == nullptr && advance_decoding(lock, nullptr));
    return record;
}

void AssetCache::play_settling(Lock& lock, AssetRecord& record, const AssetMove& move) {
    const AnyHandle kept = HandleAccess::hold(*record.slot);
    while (std::shared_ptr<Job> job = record.job) {
        if (job->stage == Job::Stage::finishable) {
            finish(lock, *job);
        } else if (!advance_decoding(lock, &record)) {
            keep_first(tape_->doubts.skipped, move, " needs an asset that it did not need in the recording");
            return;
        }
        const bool settled = job->settled;
        discard(std::move(job));
        if (settled) break;
    }
    if (move.kind == AssetMove::Kind::loaded && record.error) {
        keep_first(tape_->doubts.different, move, " loaded in the recording, but now fails: " + record.error->message);
    } else if (move.kind == AssetMove::Kind::failed && !record.error) {
        keep_first(tape_->doubts.different, move, " failed in the recording, but now loads");
    }
}

void AssetCache::play_freeing(Lock& lock, AssetRecord& record, const AssetMove& move) {
    // Later moves may be of what it had asked for.
    while (is_in_first_step(&record)) advance_decoding(lock, &record);
    if (free_if_unheld(record)) return;

    // A loader has run sooner than it did in the recording, and holds the asset. It starts again, to find it gone.
    paused_ = true;
    progressed_.wait(lock, [&] { return decoding_.empty(); });
    const AssetId id = record.id;
    const auto needs_it = [&](const Dependency& dependency) { return dependency.handle.id() == id; };
    for (AssetRecord* early : records_.all()) {
        if (!early->job || std::ranges::none_of(early->job->dependencies, needs_it)) continue;
        restart(*early);
    }
    run_errands(lock);
    if (AssetRecord* left = records_.find(id); left != nullptr && !free_if_unheld(*left)) {
        keep_first(tape_->doubts.skipped, move, " was freed in the recording, but is held now");
    }
    paused_ = false;
    wake_worker();
}

}  // namespace kitloft::detail

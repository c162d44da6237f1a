// How a job that has been decoded ends: its second step, its dependencies' failures, and rings.

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "assets/cache.hpp"
#include "assets/paths.hpp"

namespace kitloft::detail {
namespace {

using Stage = Job::Stage;
using Records = std::vector<AssetRecord*>;

Records asked_for(const Job& job) {
    Records records;
    records.reserve(job.dependencies.size());
    for (const Dependency& dependency : job.dependencies) records.push_back(HandleAccess::record(dependency.handle));
    return records;
}

Records awaited_by(const AssetRecord& record) {
    return record.job && record.job->stage == Stage::waiting ? asked_for(*record.job) : Records{};
}

Records held_by(const AssetRecord& record) {
    Records records;
    for (const AnyHandle& handle : record.dependencies) records.push_back(HandleAccess::record(handle));
    if (!record.blocker.empty()) records.push_back(HandleAccess::record(record.blocker));
    return records;
}

/// All that a job's dependencies lead to, nearest first, and from where each was first reached.
struct Reach {
    Records records;
    std::unordered_map<AssetRecord*, AssetRecord*> reached_from;
};

Reach explore(const Job& job, Records (*edges_of)(const AssetRecord&)) {
    Reach reach;
    const auto follow = [&](AssetRecord* from, const Records& edges) {
        for (AssetRecord* to : edges) {
            if (reach.reached_from.try_emplace(to, from).second && to != job.record) reach.records.push_back(to);
        }
    };
    follow(job.record, asked_for(job));
    std::size_t followed = 0;
    while (followed < reach.records.size()) {
        AssetRecord* from = reach.records[followed++];
        follow(from, edges_of(*from));
    }
    return reach;
}

/// The shortest ring through the job's record, starting there. Empty if there is none.
Records find_ring(const Job& job, Records (*edges_of)(const AssetRecord&)) {
    const Reach reach = explore(job, edges_of);
    Records ring;
    if (!reach.reached_from.contains(job.record)) return ring;
    do {
        ring.push_back(reach.reached_from.at(ring.empty() ? job.record : ring.back()));
    } while (ring.back() != job.record);
    std::ranges::reverse(ring);
    return ring;
}

Error ring_error(const Records& ring) {
    std::string message = "it depends on itself: ";
    for (const AssetRecord* member : ring) message.append(member->path).append(" -> ");
    message.append(ring.front()->path).append(". Remove one of these references");
    return with_place(ring.front()->path, {std::move(message), ErrorCode::cycle});
}

/// What is itself borrowed is left out, or an outdated watch could pass between two failures for ever.
void borrow(FileWatches& into, const FileWatches& from) {
    for (const FileWatch& watch : from) {
        if (!watch.borrowed) into.emplace_back(watch).borrowed = true;
    }
}

/// Lets a failure be mended by a change to assets that it must not hold.
void watch_also(LoadReport& report, const Records& records) {
    for (const AssetRecord* record : records) {
        if (record->watches) borrow(report.watches, *record->watches);
    }
}

Error chain_error(const AssetRecord& record, unsigned limit) {
    return with_place(record.path, {"its chain of dependencies is over the limit of " + std::to_string(limit) +
                                        ". Raise AssetOptions::chain_limit if that is meant",
                                    ErrorCode::over_limit});
}

Error passed_on(const AssetRecord& record, std::string_view link, Error cause) {
    cause.message = std::string{record.path}.append(link).append(cause.message);
    return cause;
}

}  // namespace

bool AssetCache::fail_waiting_ring(Job& job) {
    const bool names_itself = std::ranges::any_of(
        job.dependencies, [&](const Dependency& each) { return HandleAccess::record(each.handle) == job.record; });
    if (job.record->waiters.empty() && !names_itself) return false;
    Records ring = find_ring(job, awaited_by);
    FileWatches watches;
    for (AssetRecord* member : ring) borrow(watches, member->job->reader.report().watches);
    // All of them fail, so that the outcome does not depend on which was decoded last.
    for (std::size_t left = ring.size(); left > 0; --left) {
        Job& member = *ring.front()->job;
        member.reader.report().failure = ring_error(ring);
        FileWatches& own = member.reader.report().watches;
        own.insert(own.end(), watches.begin(), watches.end());
        move(member, Stage::finishable);
        std::ranges::rotate(ring, ring.begin() + 1);
    }
    return !ring.empty();
}

void AssetCache::fail_held_ring(Job& job) {
    if (job.record->dependents.empty()) return;
    const Records ring = find_ring(job, held_by);
    if (ring.empty()) return;
    job.reader.report().failure = ring_error(ring);
    watch_also(job.reader.report(), {ring.begin() + 1, ring.end()});
}

/// Fails the job if its dependencies call for that, and returns the one to blame.
AnyHandle AssetCache::review_dependencies(Job& job, unsigned& height) {
    LoadReport& report = job.reader.report();
    const AssetRecord& record = *job.record;
    if (job.too_deep) {
        height = 2;
        report.failure = chain_error(record, options_.chain_limit);
    }
    if (!report.failure) fail_held_ring(job);
    if (report.failure) return {};

    const Dependency* tallest = nullptr;
    const Dependency* broken = nullptr;
    for (const Dependency& dependency : job.dependencies) {
        const AssetRecord& needed = *HandleAccess::record(dependency.handle);
        if (needed.height >= height) {
            height = needed.height + 1;
            tallest = &dependency;
        }
        if (needed.object) continue;
        if (!dependency.required) {
            report.warnings.push_back(passed_on(record, ": loaded without ", *needed.error));
            report.warnings.back().code = ErrorCode::dependency;
        } else if (broken == nullptr) {
            broken = &dependency;
        }
    }
    job.too_deep = broken != nullptr && HandleAccess::record(broken->handle)->cut_short;
    if (tallest != nullptr && (job.too_deep || height > options_.chain_limit)) {
        report.failure = chain_error(record, options_.chain_limit);
        if (!tallest->handle.ready()) return tallest->handle;
        watch_also(report, explore(job, held_by).records);
        return {};
    }
    if (broken == nullptr) return {};
    report.failure = passed_on(record, ": needs ", *broken->handle.error());
    if (report.failure->code != ErrorCode::cycle) report.failure->code = ErrorCode::dependency;
    return broken->handle;
}

void AssetCache::finish(Lock& lock, Job& job) {
    move(job, Stage::finishing);
    LoadReport& report = job.reader.report();
    if (!job.record->held() && !report.failure && !replaying()) {
        const std::size_t replaced = std::min<std::size_t>(report.size_bytes, job.record->slot->size_bytes);
        const bool wanted = !job.skipped && make_room(lock, report.size_bytes - replaced);
        if (job.record == nullptr || (!wanted && free_if_unheld(*job.record))) return;
    }

    AssetRecord& record = *job.record;
    unsigned height = 1;
    AnyHandle blocker = job.skipped ? AnyHandle{} : review_dependencies(job, height);
    // Each of these was refused for a reason that has since gone.
    if (job.skipped || (report.lacks_loader && job.loaders_added != loaders_added_) ||
        (job.too_deep && chain_may_fit(job.depth, height))) {
        restart(record);
        return;
    }

    note_move(AssetMove::Kind::loaded, record);
    Erased value;
    if (!report.failure) {
        value = record.object;
        job.repeat = false;
        lock.unlock();
        job.reader.finish(value);
        lock.lock();
        if (job.record == nullptr) {
            discard(std::move(value));
            return;
        }
        if (report.failure) watch_also(report, explore(job, held_by).records);
    }
    settle(job, std::move(value), std::move(blocker), height);
    if (job.repeat) reload(record);
    if (job.recheck) check_now(lock, std::array{&record}, Asker::mount);
}

/// The outdated value that a record kept while it failed may have closed a ring, and so failed another asset.
void AssetCache::retry_rings_below(const AssetRecord& record) {
    std::unordered_set<AssetRecord*> seen;
    for (Records below = held_by(record); !below.empty();) {
        AssetRecord* next = below.back();
        below.pop_back();
        if (!seen.insert(next).second) continue;
        if (next->error && next->error->code == ErrorCode::cycle) reload(*next);
        for (AssetRecord* further : held_by(*next)) below.push_back(further);
    }
}

void AssetCache::settle(Job& job, Erased value, AnyHandle blocker, unsigned height) {
    AssetRecord& record = *job.record;
    LoadReport& report = job.reader.report();
    call_off(record);
    job.settled = true;
    record.watches = std::make_shared<const FileWatches>(std::move(report.watches));
    record.file = std::move(report.file);
    record.files_read = std::move(report.files_read);
    record.load_time = report.time;
    record.lacks_loader = report.lacks_loader;
    record.cut_short = job.too_deep && height <= options_.chain_limit;
    record.seen_vanished = false;
    record.slot->quiet = !record.cut_short;
    if (!report.failure || !record.object) record.height = height;
    keep_warnings(record, job);
    warn_of_case(record);

    if (report.failure) {
        note_failure(record);
        set_edges(record, record.dependencies, std::move(blocker));
        store_failure(record, std::move(*report.failure));
    } else {
        if (record.error) retry_rings_below(record);
        std::vector<AnyHandle> dependencies;
        dependencies.reserve(job.dependencies.size());
        for (Dependency& dependency : job.dependencies) dependencies.push_back(std::move(dependency.handle));
        set_edges(record, std::move(dependencies), {});
        store_value(record, std::move(value), report.size_bytes);
    }
    release_waiters(record);
    holds_->offer(record);
}

void AssetCache::keep_warnings(AssetRecord& record, Job& job) {
    // A reload does not log again what the load before it did.
    std::unordered_set<std::string> logged;
    for (Error& warning : record.warnings) logged.insert(std::move(warning.message));
    record.warnings.clear();
    std::unordered_set<std::string> kept;
    const auto keep = [&](Error warning, bool news) {
        if (!kept.insert(warning.message).second) return;
        if (news && !logged.contains(warning.message)) log(LogLevel::warning, warning.message);
        record.warnings.push_back(std::move(warning));
    };
    for (Error& warning : job.reader.report().warnings) keep(std::move(warning), true);
    for (const Dependency& dependency : job.dependencies) {
        AssetRecord& needed = *HandleAccess::record(dependency.handle);
        if (dependency.asked_as.starts_with(needed.file)) continue;
        keep(miscased(dependency.asked_as, needed.file, record.file), !std::exchange(needed.warned_of_case, true));
    }
}

void AssetCache::store_value(AssetRecord& record, Erased value, std::size_t size_bytes) {
    const bool again = record.object != nullptr;
    count(record, false);
    record.object = std::move(value);
    record.error.reset();
    record.slot->size_bytes = size_bytes;
    record.stored_at = ++last_number_;
    ++record.slot->version;
    record.slot->value = record.object.get();
    record.slot->failed = false;
    count(record, true);
    stats_.saved_bytes += std::uint64_t{std::exchange(record.hits_before_ready, 0)} * size_bytes;
    if (again) ++stats_.reloads;
    announce(again ? AssetEventKind::reloaded : AssetEventKind::loaded, record);
    reload_dependents(record, false);
}

void AssetCache::store_failure(AssetRecord& record, Error error) {
    const bool news = !record.error || record.error->message != error.message;
    // An asset that only loaders have asked for is reported by them, with the chain, so that one fault is one message.
    const bool speaks_for_itself =
        record.asked_by_game || record.object || std::ranges::any_of(record.dependents, [&](AssetId dependent) {
            return HandleAccess::record(records_.find(dependent)->blocker) != &record;
        });
    if (news && speaks_for_itself) log(LogLevel::error, error.message);
    count(record, false);
    record.error = std::make_unique<Error>(std::move(error));
    record.slot->failed = !record.object;
    count(record, true);
    announce(AssetEventKind::failed, record);
    if (news && record.slot->failed) reload_dependents(record, true);
}

void AssetCache::set_edges(AssetRecord& record, std::vector<AnyHandle> dependencies, AnyHandle blocker) {
    for (AssetRecord* needed : held_by(record)) needed->dependents.erase(record.id);
    record.dependencies = std::move(dependencies);
    record.blocker = std::move(blocker);
    record.made_from = nullptr;
    for (const AnyHandle& dependency : record.dependencies) {
        const AssetRecord* needed = HandleAccess::record(dependency);
        if (needed->object && needed->file == record.file) record.made_from = needed;
    }
    for (AssetRecord* needed : held_by(record)) needed->dependents.insert(record.id);
}

/// Takes a record out of the totals before it changes, or puts it back after.
void AssetCache::count(const AssetRecord& record, bool adding) noexcept {
    const auto change = [adding](std::size_t& total, std::size_t by) { total = adding ? total + by : total - by; };
    change(stats_.loaded, record.object ? 1 : 0);
    change(stats_.failed, record.slot->failed ? 1 : 0);
    change(stats_.resident_bytes, record.slot->size_bytes);
}

}  // namespace kitloft::detail

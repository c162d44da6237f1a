#include "assets/jobs/jobs.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <memory>
#include <unordered_set>
#include <utility>

#include "assets/paths.hpp"

namespace kitloft::detail {

AssetJobs::AssetJobs(const CacheParts& parts, const LoadServices& services, JobObserver& observer) noexcept
    : notifier_(parts.notifier),
      store_(parts.store),
      budget_(parts.budget),
      poller_(parts.poller),
      reads_(parts.reads),
      queue_(parts.queue),
      workers_(parts.workers),
      services_(services),
      observer_(observer),
      chain_limit_(parts.options.chain_limit) {}

// No job -> queued

AnyHandle AssetJobs::request(TypeId type, const std::string& path, const LoadOptions& options,
                             std::source_location where) {
    AnyHandle handle =
        find_or_start(type, path, options.settings,
                      {.key = {.priority = options.priority}, .cancel_if_dropped = options.cancel_if_dropped}, where);
    AssetRecord& record = *HandleAccess::record(handle);
    if (Job* job = record.job.get()) {
        queue_.promote(record, Rank::normal);
        queue_.set_own_priority(*job, std::max(options.priority, job->own_priority.value_or(options.priority)));
    }
    observer_.requested(record, nullptr);
    store_.note_game_request(record, path);
    return handle;
}

AnyHandle AssetJobs::request_dependency(Job& parent, const DependencyRequest& request) {
    if (parent.record == nullptr) return {};
    if (!chain_fits(parent.depth, 2, chain_limit_)) {
        parent.too_deep = true;
        return {};
    }
    const JobTerms terms{.key = {parent.key.rank, inherited_priority(parent, request.options.priority)},
                         .depth = parent.depth + 1,
                         .cancel_if_dropped = parent.cancel_if_dropped || request.options.cancel_if_dropped};
    AnyHandle handle = find_or_start(request.type, request.path, request.options.settings, terms, request.where);
    parent.dependencies.push_back({handle, request.path, request.required, request.options.priority});
    queue_.claim(parent, parent.dependencies.back());
    observer_.requested(*HandleAccess::record(handle), &parent);
    return handle;
}

AnyHandle AssetJobs::find_or_start(TypeId type, const std::string& path, const AssetSettings& settings,
                                   const JobTerms& terms, std::source_location where) {
    AssetRecord* record = store_.records().find(type, path, settings);
    if (record == nullptr) {
        store_.count_miss();
        record = &store_.add(type, path, settings, where);
        start(*record, terms);
        return HandleAccess::hold(*record->slot);
    }
    store_.count_hit(*record);
    if (record->job) {
        record->job->depth = std::min(record->job->depth, terms.depth);
        if (!terms.cancel_if_dropped && std::exchange(record->job->cancel_if_dropped, false))
            droppable_.erase(record->id);
    } else if (record->failed_for_depth && chain_fits(terms.depth, record->height, chain_limit_)) {
        start(*record, {.key = terms.key, .depth = terms.depth});
    }
    return HandleAccess::hold(*record->slot);
}

void AssetJobs::start(AssetRecord& record, const JobTerms& terms) {
    record.job = std::make_shared<Job>(services_, record);
    record.job->depth = terms.depth;
    record.job->own_priority = terms.own_priority;
    record.job->cancel_if_dropped = terms.cancel_if_dropped;
    if (terms.cancel_if_dropped) droppable_.insert(record.id);
    record.slot->fast_path = false;
    queue_.add(*record.job, terms.key);
    workers_.wake();
}

// queued -> decoding -> waiting -> finishable

bool AssetJobs::worth_reading(const Job& job) const noexcept {
    if (job.record->held() || !budget_.limits_loads()) return true;
    return !job.cancel_if_dropped && budget_.worth_reading_unheld();
}

bool AssetJobs::decode_next(CacheLock& lock, Rank lowest) {
    Job* job = queue_.next_to_decode(lowest);
    if (job == nullptr) return false;
    if (worth_reading(*job)) {
        decode(lock, *job);
    } else {
        skip(*job);
    }
    return true;
}

void AssetJobs::skip(Job& job) {
    job.skipped = true;
    queue_.set_stage(job, Job::Stage::finishable);
}

void AssetJobs::decode(CacheLock& lock, Job& job) {
    job.loaders_added = loaders_added_;
    // Held until the step has asked for them again.
    const auto unsure = job.dependencies.begin() + static_cast<std::ptrdiff_t>(job.sure_dependencies);
    std::vector<Dependency> asked_before{std::make_move_iterator(unsure),
                                         std::make_move_iterator(job.dependencies.end())};
    job.dependencies.erase(unsure, job.dependencies.end());
    queue_.begin_decoding(job);
    lock.unlock();
    workers_.enqueue_woken();
    job.reader.decode();
    lock_after_spinning(lock);
    queue_.release_claims(asked_before);
    std::shared_ptr<Job> kept = queue_.end_decoding(job);
    if (job.record == nullptr) {
        notifier_.destroy_later(std::move(kept));
    } else if (job.reader.deferred()) {
        notifier_.destroy_later(job.reader.take_abandoned());
        await_reads(job);
    } else {
        job.sure_dependencies = job.dependencies.size();
        await_dependencies(job);
    }
}

void AssetJobs::await_dependencies(Job& job) {
    if (job.reader.report().failure || job.too_deep) {
        queue_.set_stage(job, Job::Stage::finishable);
        return;
    }
    queue_.set_stage(job, Job::Stage::waiting);
    if (const AssetRecords cycle = fail_waiting_cycle(job); !cycle.empty()) {
        for (AssetRecord* member : cycle) queue_.set_stage(*member->job, Job::Stage::finishable);
        return;
    }
    for (Dependency& dependency : job.dependencies) {
        AssetRecord& needed = dependency.record();
        if (!needed.job) continue;
        ++job.pending_dependencies;
        needed.waiters.push_back(job.weak_from_this());
        // It may be a reload that began after it was asked for.
        queue_.claim(job, dependency);
    }
    if (job.pending_dependencies == 0) stop_waiting(job);
    // Eviction passes over a job that is decoding, and may have taken it out of the list.
    store_.index().add_to_lru(*job.record);
}

/// A labelled part may have a step to run on a worker, now that its whole is there.
void AssetJobs::stop_waiting(Job& job) {
    const bool decodes_again = job.reader.begin_part_step();
    queue_.set_stage(job, decodes_again ? Job::Stage::queued : Job::Stage::finishable);
    if (decodes_again) workers_.wake();
}

void AssetJobs::release_waiters(AssetRecord& record) {
    for (const std::weak_ptr<Job>& waiter : std::exchange(record.waiters, {})) {
        const std::shared_ptr<Job> job = waiter.lock();
        if (job && job->record != nullptr && job->stage == Job::Stage::waiting && --job->pending_dependencies == 0) {
            stop_waiting(*job);
        }
    }
}

// finishable -> finishing -> no job

bool AssetJobs::finish_next(CacheLock& lock, Rank lowest) {
    Job* next = queue_.next_to_finish(lowest);
    if (next == nullptr) return false;
    std::shared_ptr<Job> job = next->shared_from_this();
    finish(lock, *job);
    notifier_.destroy_later(std::move(job));
    notifier_.flush(lock);
    return true;
}

void AssetJobs::finish(CacheLock& lock, Job& job) {
    queue_.set_stage(job, Job::Stage::finishing);
    if (drop_if_unwanted(lock, job)) return;

    AssetRecord& record = *job.record;
    LoadReport& report = job.reader.report();
    DependencyReview review = job.skipped ? DependencyReview{} : review_dependencies(job, chain_limit_);
    // Each of these was refused for a reason that no longer holds.
    if (job.skipped || job.reader.part_is_outdated() || (report.lacks_loader && job.loaders_added != loaders_added_) ||
        (job.too_deep && chain_fits(job.depth, review.height, chain_limit_))) {
        restart(record);
        return;
    }

    observer_.finishing(record);
    Erased value;
    if (!report.failure) {
        value = record.object;
        job.dependency_changed = false;
        lock.unlock();
        job.reader.finish(value);
        lock.lock();
        if (job.record == nullptr) {
            notifier_.destroy_later(std::move(value));
            return;
        }
        if (report.failure) watch_dependencies(job);
    }
    complete(job, std::move(value), std::move(review));
    if (job.dependency_changed) reload(record);
    if (job.recheck_files) {
        for (AssetRecord* changed : find_changed(lock, std::array{&record})) reload_for_change(*changed);
    }
}

/// Makes room for an unheld load, or else frees it. Returns whether the job has been cancelled.
bool AssetJobs::drop_if_unwanted(CacheLock& lock, Job& job) {
    const LoadReport& report = job.reader.report();
    if (job.record->held() || !budget_.limits_loads()) return false;
    if (job.cancel_if_dropped) return free_if_unheld(*job.record);
    if (report.failure) return false;
    const std::size_t replaced = std::min<std::size_t>(report.size_bytes, job.record->slot->size_bytes);
    const bool fits = !job.skipped && make_room(lock, report.size_bytes - replaced);
    return job.record == nullptr || (!fits && free_if_unheld(*job.record));
}

void AssetJobs::complete(Job& job, Erased value, DependencyReview review) {
    AssetRecord& record = *job.record;
    LoadReport& report = job.reader.report();
    cancel(record);
    job.completed = true;
    record.watches = std::make_shared<const FileWatches>(std::move(report.watches));
    record.file = std::move(report.file);
    record.files_read = std::move(report.files_read);
    record.load_time = report.time;
    record.lacks_loader = report.lacks_loader;
    record.failed_for_depth = job.too_deep && review.height <= chain_limit_;
    record.seen_vanished = false;
    record.slot->fast_path = !record.failed_for_depth;
    if (!report.failure || !record.object) record.height = review.height;
    keep_warnings(record, job);
    store_.warn_of_case(record);

    if (report.failure) {
        observer_.failed(record);
        store_.set_edges(record, record.dependencies, std::move(review.blocker));
        store_failure(record, std::move(*report.failure));
    } else {
        if (record.error) {
            // The outdated value that it kept while failing may have closed a cycle, and so failed another asset.
            for (AssetRecord* failed : cycle_failures_below(record)) reload(*failed);
        }
        std::vector<AnyHandle> dependencies;
        dependencies.reserve(job.dependencies.size());
        for (Dependency& dependency : job.dependencies) dependencies.push_back(std::move(dependency.handle));
        store_.set_edges(record, std::move(dependencies), {});
        store_value(record, std::move(value), report.size_bytes);
    }
    release_waiters(record);
    store_.index().add_to_lru(record);
}

void AssetJobs::keep_warnings(AssetRecord& record, Job& job) {
    // A reload does not log again what the load before it did.
    std::unordered_set<std::string> logged;
    for (Error& warning : record.warnings) logged.insert(std::move(warning.message));
    record.warnings.clear();
    std::unordered_set<std::string> kept;
    const auto keep = [&](Error warning, bool may_log) {
        if (!kept.insert(warning.message).second) return;
        if (may_log && !logged.contains(warning.message)) notifier_.log(LogLevel::warning, warning.message);
        record.warnings.push_back(std::move(warning));
    };
    for (Error& warning : job.reader.report().warnings) keep(std::move(warning), true);
    for (const Dependency& dependency : job.dependencies) {
        AssetRecord& needed = dependency.record();
        if (has_case_of(dependency.asked_as, needed.file)) continue;
        keep(miscased(dependency.asked_as, needed.file, record.file), !std::exchange(needed.warned_of_case, true));
    }
}

void AssetJobs::store_value(AssetRecord& record, Erased value, std::size_t size_bytes) {
    store_.store_value(record, std::move(value), size_bytes);
    for (const AssetId id : record.dependents) reload_dependent(*store_.records().find(id));
}

void AssetJobs::store_failure(AssetRecord& record, Error error) {
    const bool is_new = store_.store_failure(record, std::move(error));
    if (!is_new || !record.slot->failed) return;
    // The errors of those that it blocks quote its own.
    for (const AssetId id : record.dependents) {
        AssetRecord& dependent = *store_.records().find(id);
        if (!dependent.failed_for_depth && HandleAccess::record(dependent.blocker) == &record) {
            reload_dependent(dependent);
        }
    }
}

void AssetJobs::wait_for(CacheLock& lock, AssetRecord& record) {
    // A wait inside another outranks it, so that it does only its own asset's work.
    const Rank rank{static_cast<int>(Rank::urgent) - nested_waits_++};
    while (record.job && !queue_.closed()) {
        queue_.promote(record, rank);
        if (finish_next(lock, rank) || decode_next(lock, rank)) continue;
        if (queue_.next_reading(rank) != nullptr) {
            collect_reads(lock);
            while (stop_deferring_next(rank)) {
            }
            continue;
        }
        if (!queue_.any_decoding()) {
            stop({"Assets::load_now: \"", record.path,
                  "\" needs the asset whose second step asked for it. Load it with LoadContext::load instead."});
        }
        queue_.wait_for_progress(lock);
    }
    --nested_waits_;
}

void AssetJobs::wait_for_blockers(CacheLock& lock, AssetRecord& record) {
    for (AssetRecord* next = &record; next != nullptr && !queue_.closed();) {
        if (next->job) {
            const AnyHandle kept = HandleAccess::hold(*next->slot);
            wait_for(lock, *next);
            next = &record;  // That may have started the reload of the one that it blocked.
        } else {
            next = HandleAccess::record(next->blocker);
        }
    }
}

// Any stage -> no job

void AssetJobs::cancel(AssetRecord& record) {
    if (!record.job) return;
    queue_.remove(*record.job);
    if (record.job->cancel_if_dropped) droppable_.erase(record.id);
    for (const auto& [name, read] : record.job->reads) reads_.release(read);
    record.job->record = nullptr;
    notifier_.destroy_later(std::move(record.job));
}

void AssetJobs::restart(AssetRecord& record) {
    const Job& job = *record.job;
    const JobTerms terms{job.key, job.depth, job.own_priority, job.cancel_if_dropped};
    cancel(record);
    start(record, terms);
}

void AssetJobs::insert(AssetRecord& record, Erased value, std::size_t size_bytes) {
    cancel(record);
    record.watches.reset();
    record.file.clear();
    record.files_read.clear();
    record.warnings.clear();
    record.height = 1;
    record.lacks_loader = record.failed_for_depth = false;
    record.slot->fast_path = true;
    store_.set_edges(record, {}, {});
    store_value(record, std::move(value), size_bytes);
    release_waiters(record);
}

void AssetJobs::mark_changed(AssetRecord& record, std::size_t size_bytes) {
    store_.mark_changed(record, size_bytes);
    // Any other dependent, such as the map that shows an image, would only lose its own edits by a reload.
    for (const AssetId id : record.dependents) {
        AssetRecord& dependent = *store_.records().find(id);
        if (dependent.key == record.key || dependent.key.starts_with(record.key + '#')) reload_dependent(dependent);
    }
}

void AssetJobs::unload(AssetRecord& record, const Error& reason) {
    cancel(record);
    store_.unload(record, with_place(record.path, reason));
    record.watches.reset();
    record.height = 1;
    record.lacks_loader = true;
    record.failed_for_depth = false;
    record.slot->fast_path = true;
    release_waiters(record);
}

}  // namespace kitloft::detail

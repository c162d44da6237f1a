#include "assets/jobs/dependencies.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "assets/paths.hpp"

namespace kitloft::detail {
namespace {

using EdgesOf = AssetRecords (*)(const AssetRecord&);

AssetRecords requested_by(const Job& job) {
    AssetRecords records;
    records.reserve(job.dependencies.size());
    for (const Dependency& dependency : job.dependencies) records.push_back(&dependency.record());
    return records;
}

AssetRecords awaited_by(const AssetRecord& record) {
    return record.job && record.job->stage == Job::Stage::waiting ? requested_by(*record.job) : AssetRecords{};
}

/// The result of a breadth-first search from a job's dependencies.
struct Reachable {
    AssetRecords records;  ///< Nearest first, without the job's own.
    std::unordered_map<AssetRecord*, AssetRecord*> reached_from;
};

Reachable search_from(const Job& job, EdgesOf edges_of) {
    Reachable found;
    const auto follow = [&](AssetRecord* from, const AssetRecords& edges) {
        for (AssetRecord* to : edges) {
            if (found.reached_from.try_emplace(to, from).second && to != job.record) found.records.push_back(to);
        }
    };
    follow(job.record, requested_by(job));
    std::size_t followed = 0;
    while (followed < found.records.size()) {
        AssetRecord* from = found.records[followed++];
        follow(from, edges_of(*from));
    }
    return found;
}

/// The shortest cycle through the job's record, starting there. Empty if there is none.
AssetRecords find_cycle(const Job& job, EdgesOf edges_of) {
    const Reachable found = search_from(job, edges_of);
    AssetRecords cycle;
    if (!found.reached_from.contains(job.record)) return cycle;
    do {
        cycle.push_back(found.reached_from.at(cycle.empty() ? job.record : cycle.back()));
    } while (cycle.back() != job.record);
    std::ranges::reverse(cycle);
    return cycle;
}

Error cycle_error(const AssetRecords& cycle) {
    std::string message = "it depends on itself: ";
    for (const AssetRecord* member : cycle) message.append(member->path).append(" -> ");
    message.append(cycle.front()->path).append(". Remove one of these references");
    return with_place(cycle.front()->path, {std::move(message), ErrorCode::cycle});
}

Error chain_error(const AssetRecord& record, unsigned limit) {
    return with_place(record.path, {"its chain of dependencies is over the limit of " + std::to_string(limit) +
                                        ". Raise AssetOptions::chain_limit if that is meant",
                                    ErrorCode::over_limit});
}

Error dependency_error(const AssetRecord& record, std::string_view link, Error cause) {
    cause.message = std::string{record.path}.append(link).append(cause.message);
    return cause;
}

/// Watches that are themselves borrowed are left out, or an outdated one could pass between two failures for ever.
void borrow_watches(FileWatches& into, const FileWatches& from) {
    for (const FileWatch& watch : from) {
        if (!watch.borrowed) into.emplace_back(watch).borrowed = true;
    }
}

void watch_files_of(LoadReport& report, std::span<AssetRecord* const> records) {
    for (const AssetRecord* record : records) {
        if (record->watches) borrow_watches(report.watches, *record->watches);
    }
}

void fail_stored_cycle(Job& job) {
    if (job.record->dependents.empty()) return;
    const AssetRecords cycle = find_cycle(job, records_held_by);
    if (cycle.empty()) return;
    job.reader.report().failure = cycle_error(cycle);
    watch_files_of(job.reader.report(), std::span{cycle}.subspan(1));
}

}  // namespace

AssetRecords fail_waiting_cycle(Job& job) {
    const bool needs_itself =
        std::ranges::any_of(job.dependencies, [&](const Dependency& each) { return &each.record() == job.record; });
    if (job.record->waiters.empty() && !needs_itself) return {};
    AssetRecords cycle = find_cycle(job, awaited_by);
    FileWatches watches;
    for (AssetRecord* member : cycle) borrow_watches(watches, member->job->reader.report().watches);
    for (std::size_t left = cycle.size(); left > 0; --left) {
        LoadReport& report = cycle.front()->job->reader.report();
        report.failure = cycle_error(cycle);
        report.watches.insert(report.watches.end(), watches.begin(), watches.end());
        std::ranges::rotate(cycle, cycle.begin() + 1);
    }
    return cycle;
}

DependencyReview review_dependencies(Job& job, unsigned chain_limit) {
    LoadReport& report = job.reader.report();
    const AssetRecord& record = *job.record;
    if (job.too_deep) {
        report.failure = chain_error(record, chain_limit);
        return {.height = 2};
    }
    if (!report.failure) fail_stored_cycle(job);
    if (report.failure) return {};

    unsigned height = 1;
    const Dependency* tallest = nullptr;
    const Dependency* broken = nullptr;
    for (const Dependency& dependency : job.dependencies) {
        const AssetRecord& needed = dependency.record();
        if (needed.height >= height) {
            height = needed.height + 1;
            tallest = &dependency;
        }
        if (needed.object) continue;
        if (!dependency.required) {
            report.warnings.push_back(dependency_error(record, ": loaded without ", *needed.error));
            report.warnings.back().code = ErrorCode::dependency;
        } else if (broken == nullptr) {
            broken = &dependency;
        }
    }
    job.too_deep = broken != nullptr && broken->record().failed_for_depth;
    if (tallest != nullptr && (job.too_deep || height > chain_limit)) {
        report.failure = chain_error(record, chain_limit);
        if (!tallest->handle.ready()) return {height, tallest->handle};
        watch_dependencies(job);
        return {height};
    }
    if (broken == nullptr) return {height};
    // An asset that is made from its own file as another type would name that file twice.
    const Error& cause = *broken->handle.error();
    report.failure = broken->record().path == record.path ? cause : dependency_error(record, ": needs ", cause);
    if (report.failure->code != ErrorCode::cycle) report.failure->code = ErrorCode::dependency;
    return {height, broken->handle};
}

void watch_dependencies(Job& job) {
    watch_files_of(job.reader.report(), search_from(job, records_held_by).records);
}

AssetRecords cycle_failures_below(const AssetRecord& record) {
    AssetRecords failures;
    std::unordered_set<AssetRecord*> seen;
    for (AssetRecords below = records_held_by(record); !below.empty();) {
        AssetRecord* next = below.back();
        below.pop_back();
        if (!seen.insert(next).second) continue;
        if (next->error && next->error->code == ErrorCode::cycle) failures.push_back(next);
        for (AssetRecord* further : records_held_by(*next)) below.push_back(further);
    }
    return failures;
}

}  // namespace kitloft::detail

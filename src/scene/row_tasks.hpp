#pragma once

// Sharing out a list of rows among a schedule's threads.

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include <kitloft/core/worker_pool.hpp>

#include "ecs/storage_view.hpp"

namespace kitloft::detail {

/// About 40 microseconds of work. No `Rows` that the scenery gives is longer.
inline constexpr std::uint32_t rows_per_task = 4096;
/// Fewer are not worth waking the workers for.
inline constexpr std::size_t least_rows_to_share = std::size_t{4} * rows_per_task;

[[nodiscard]] inline std::size_t count_rows(std::span<const Rows> list) noexcept {
    std::size_t count = 0;
    for (const Rows& rows : list) count += rows.count;
    return count;
}

/// Null if there are no workers, or too few rows.
[[nodiscard]] inline std::shared_ptr<WorkerPool> workers_for(const StorageView& storage, std::span<const Rows> list) {
    return count_rows(list) >= least_rows_to_share ? storage.workers() : nullptr;
}

/// Cuts the list into parts of at least `rows_per_task` rows each, but for the last.
[[nodiscard]] inline std::vector<std::span<const Rows>> split_into_tasks(std::span<const Rows> list) {
    std::vector<std::span<const Rows>> tasks;
    while (!list.empty()) {
        std::size_t length = 0;
        for (std::size_t count = 0; length < list.size() && count < rows_per_task;) count += list[length++].count;
        tasks.push_back(list.first(length));
        list = list.subspan(length);
    }
    return tasks;
}

template <class Visit>
void for_each_task(WorkerPool& workers, std::span<const Rows> list, const Visit& visit) {
    const std::vector<std::span<const Rows>> tasks = split_into_tasks(list);
    workers.for_each_index(tasks.size(), [&](std::size_t task) {
        for (const Rows& rows : tasks[task]) visit(rows);
    });
}

}  // namespace kitloft::detail

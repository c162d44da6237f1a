#include "scene/painting/sorted_sprites.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "scene/row_tasks.hpp"

namespace kitloft::detail {

std::size_t SortedSprites::plan_tasks(std::span<SpriteRows* const> parts, bool split) {
    constexpr std::size_t most_tasks = 64;
    std::size_t rows = 0;
    for (const SpriteRows* part : parts) rows += part->rows.count;
    const std::size_t task_size = split ? std::max<std::size_t>(rows_per_task, rows / most_tasks) : SIZE_MAX;
    tasks_.clear();
    for (std::size_t first = 0; !parts.empty();) {
        std::size_t length = 0;
        std::size_t count = 0;
        while (length < parts.size() && count < task_size) count += parts[length++]->rows.count;
        tasks_.push_back({parts.first(length), first});
        parts = parts.subspan(length);
        first += count;
    }
    while (gatherers_.size() < tasks_.size()) gatherers_.push_back(std::make_unique<SpriteGatherer>());
    return rows;
}

void SortedSprites::copy_in_order(Primitive* to, WorkerPool* workers) const {
    const auto copy = [this, to](std::size_t first, std::size_t end) {
        constexpr std::size_t ahead = 16;
        const KeySorter::Entry* const order = order_.data();
        const Primitive* const from = unsorted_.data();
        for (std::size_t at = first; at < end; ++at) {
            if (at + ahead < end) KITLOFT_PREFETCH(from + KeySorter::index_of(order[at + ahead]));
            to[at] = from[KeySorter::index_of(order[at])];
        }
    };
    if (workers == nullptr) {
        copy(0, count_);
        return;
    }
    constexpr std::size_t task_size = std::size_t{2} * rows_per_task;
    workers->for_each_index((count_ + task_size - 1) / task_size, [&](std::size_t task) {
        copy(task * task_size, std::min(count_, (task + 1) * task_size));
    });
}

bool SortedSprites::find_stretches() {
    const DrawKey* const keys = keys_.data();
    bool in_order = true;
    stretches_.clear();
    for (std::size_t task = 0; task < tasks_.size(); ++task) {
        const SpriteGatherer& gatherer = *gatherers_[task];
        if (gatherer.count() == 0) continue;
        const Stretch stretch{tasks_[task].first, tasks_[task].first + gatherer.count()};
        in_order = in_order && gatherer.descents().empty() &&
                   (stretches_.empty() || keys[stretches_.back().end - 1] <= keys[stretch.first]);
        stretches_.push_back(stretch);
    }
    return in_order;
}

/// For a few tables that are each in order, as those of parents and their children often are.
void SortedSprites::merge_runs() {
    const DrawKey* const keys = keys_.data();
    KeySorter::Entry* const spare = order_.room_for(2 * count_) + count_;
    KeySorter::Entry* const merged = order_.append(count_);
    const std::span<const std::size_t> starts = gatherers_.front()->descents();
    std::iota(merged, merged + starts.front(), KeySorter::Entry{0});
    for (std::size_t run = 0; run < starts.size(); ++run) {
        const std::size_t end = run + 1 < starts.size() ? starts[run + 1] : count_;
        const KeySorter::Entry* const old_end = std::copy_n(merged, starts[run], spare);
        KeySorter::Entry* out = merged;
        std::size_t next = starts[run];
        for (const KeySorter::Entry* old = spare; old != old_end; *out++ = *old++) {
            const DrawKey key = keys[*old];
            while (next != end && keys[next] < key) *out++ = next++;
        }
        std::iota(out, merged + end, KeySorter::Entry{next});
    }
}

void SortedSprites::gather(GatherJob job, std::span<SpriteRows* const> parts, bool& were_in_order) {
    list_ = &job.list;
    first_ = list_->primitives.size();
    count_ = examined_ = next_stretch_ = 0;
    order_.clear();
    special_.clear();

    std::size_t rows = plan_tasks(parts, false);
    const std::shared_ptr<WorkerPool> workers = rows >= least_rows_to_share ? job.storage.workers() : nullptr;
    if (workers) rows = plan_tasks(parts, true);
    std::mutex list_mutex;
    job.list_mutex = workers ? &list_mutex : nullptr;

    // Sprites that are in order as they are stored go straight into the list.
    const bool direct = were_in_order;
    Primitive* const quads = (direct ? list_->primitives : unsorted_).room_for(rows);
    DrawKey* const keys = keys_.room_for(rows);
    const auto run = [&](std::size_t task) {
        SpriteGatherer& gatherer = *gatherers_[task];
        gatherer.begin(job, quads + tasks_[task].first, keys + tasks_[task].first);
        for (SpriteRows* part : tasks_[task].parts) gatherer.gather(*part);
    };
    if (workers) {
        workers->for_each_index(tasks_.size(), run);
    } else if (!tasks_.empty()) {
        run(0);
    }
    for (const auto& gatherer : std::span{gatherers_}.first(tasks_.size())) {
        count_ += gatherer->count();
        examined_ += gatherer->examined();
        special_.insert(special_.end(), gatherer->special().begin(), gatherer->special().end());
    }

    were_in_order = find_stretches();
    if (direct && were_in_order) {
        list_->primitives.append(stretches_.empty() ? 0 : stretches_.back().end);
        return;
    }
    Primitive* const unsorted = unsorted_.room_for(rows);
    const bool merges =
        !were_in_order && tasks_.size() == 1 && gatherers_.front()->descents().size() < most_merged_runs;
    for (const auto& [first, end] : stretches_) {
        if (direct) std::copy(quads + first, quads + end, unsorted + first);
        if (merges) continue;
        KeySorter::Entry* const entries = order_.append(end - first);
        std::iota(entries, entries + (end - first), KeySorter::Entry{first});
    }
    merges ? merge_runs() : sorter_.sort(order_.all(), keys);
    copy_in_order(list_->primitives.append(count_), workers.get());
    stretches_.assign(1, {0, count_});
}

void SortedSprites::draw_before(const DrawKey& key, bool or_equal) {
    for (; next_stretch_ < stretches_.size(); ++next_stretch_) {
        auto [end, beyond] = stretches_[next_stretch_];
        while (end < beyond) {
            const std::size_t middle = end + (beyond - end) / 2;
            const DrawKey& other =
                keys_.data()[order_.size() != 0 ? KeySorter::index_of(order_.data()[middle]) : middle];
            if (or_equal ? other <= key : other < key) {
                end = middle + 1;
            } else {
                beyond = middle;
            }
        }
        draw_until(end);
        if (end != stretches_[next_stretch_].end) return;
    }
}

void SortedSprites::draw_rest() {
    for (; next_stretch_ < stretches_.size(); ++next_stretch_) draw_until(stretches_[next_stretch_].end);
}

void SortedSprites::draw_until(std::size_t end) {
    const std::size_t first = std::exchange(stretches_[next_stretch_].first, end);
    if (first == end) return;
    list_->use_effect(nullptr);
    list_->draw_quads(first_ + first, end - first);
}

}  // namespace kitloft::detail

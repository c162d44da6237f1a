#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "scene/painting/sprite_gatherer.hpp"

namespace kitloft::detail {

/// Puts the quads of one camera's sprites into a list, in drawing order. The list draws none of them until it is told
/// to, so that other things can come between.
class SortedSprites {
public:
    /// `were_in_order` says whether that camera's sprites needed no sorting last time, and is updated.
    void gather(GatherJob job, std::span<SpriteRows* const> parts, bool& were_in_order);

    /// Draws the quads not yet drawn whose keys are below `key`, or also equal to it.
    void draw_before(const DrawKey& key, bool or_equal);
    void draw_rest();

    [[nodiscard]] std::size_t count() const noexcept { return count_; }
    [[nodiscard]] std::size_t examined() const noexcept { return examined_; }
    /// As `SpriteGatherer::special`, in the order of the rows.
    [[nodiscard]] std::span<const std::uint32_t> special() const noexcept { return special_; }

private:
    /// Consecutive parts, and the place of the first row among all.
    struct GatherTask {
        std::span<SpriteRows* const> parts;
        std::size_t first;
    };

    /// Consecutive quads, or their keys.
    struct Stretch {
        std::size_t first;
        std::size_t end;
    };

    /// Returns the number of rows.
    std::size_t plan_tasks(std::span<SpriteRows* const> parts, bool split);
    /// Lists what was gathered in `stretches_`, and returns whether it is all in order.
    bool find_stretches();
    void merge_runs();
    void copy_in_order(Primitive* to, WorkerPool* workers) const;
    /// Draws the next stretch up to there.
    void draw_until(std::size_t end);

    Recording* list_ = nullptr;
    std::size_t first_ = 0;  ///< Of the list's primitives, from which stretches count.
    std::size_t count_ = 0;
    std::size_t examined_ = 0;
    std::vector<Stretch> stretches_;  ///< Each task leaves a gap for its sprites that are out of view.
    std::size_t next_stretch_ = 0;

    std::vector<GatherTask> tasks_;
    std::vector<std::unique_ptr<SpriteGatherer>> gatherers_;  ///< One for each task.
    Appender<Primitive> unsorted_;
    Appender<DrawKey> keys_;
    Appender<KeySorter::Entry> order_;  ///< Empty if the keys are in order as they are.
    KeySorter sorter_;
    std::vector<std::uint32_t> special_;
};

}  // namespace kitloft::detail

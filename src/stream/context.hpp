#pragma once

#include <algorithm>
#include <cstddef>
#include <source_location>
#include <string>
#include <unordered_set>

#include <kitloft/assets/assets.hpp>
#include <kitloft/stream/streaming.hpp>

#include "stream/memory/tracked_types.hpp"

namespace kitloft::detail {

// What each stage costs for one entity, in units of about a quarter of a microsecond.
inline constexpr std::size_t work_to_read = 12;
inline constexpr std::size_t work_to_spawn = 3;
inline constexpr std::size_t work_to_enable = 3;  ///< With placing it and drawing it for the first time.
inline constexpr std::size_t work_to_record = 5;
inline constexpr std::size_t work_to_despawn = 3;  ///< Less by itself, but observers may free things.
inline constexpr std::size_t work_to_wake = work_to_read + work_to_spawn + work_to_enable;

/// How much is left of a step's work.
class Allowance {
public:
    explicit Allowance(std::size_t work) noexcept : whole_(work), left_(work) {}

    [[nodiscard]] bool any() const noexcept { return left_ != 0; }
    /// Work that has begun is finished, so it may cost more than is left.
    void spend(std::size_t work) noexcept { left_ -= std::min(left_, work); }
    /// Pays for a pass over a region's entities, which cannot be split. If it does not fit, this returns false and ends
    /// the step's work, so that the pass comes first in the next.
    [[nodiscard]] bool spend_on_pass(std::size_t entities, std::size_t work_for_each = 1) noexcept {
        const std::size_t work = work_per_pass + entities * work_for_each;
        const bool fits = left_ >= std::min(work, whole_ - whole_ / 8);
        spend(work);
        return fits;
    }

private:
    static constexpr std::size_t work_per_pass = 32;

    std::size_t whole_;
    std::size_t left_;
};

/// What the work on every region shares.
struct StreamContext {
    Assets& assets;
    TrackedTypes types;
    StreamOptions options;
    std::source_location where;
    bool is_3d = false;
    std::unordered_set<std::string> warned{};
    std::unordered_set<TypeId> checked_types{};

    void warn_once(const std::string& message);
    /// Call it for a component or relation that is not tracked. Warns, once, unless it is meant to be left out.
    void note_untracked(const World& world, TypeId type);
};

}  // namespace kitloft::detail

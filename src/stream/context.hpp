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

/// How much is left of a step's work. Looking at one entity once costs 1.
class Allowance {
public:
    explicit Allowance(std::size_t work) noexcept : left_(work) {}

    [[nodiscard]] bool any() const noexcept { return left_ != 0; }
    /// Work that has begun is finished, so it may cost more than is left.
    void spend(std::size_t work) noexcept { left_ -= std::min(left_, work); }

private:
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

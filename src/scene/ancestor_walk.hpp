#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace kitloft::detail {

/// Lets a pass climb from any entity to its first ancestor that has been dealt with, and then work back down. Each
/// entity is climbed through once in a pass, so a deep hierarchy takes linear time and no recursion.
class AncestorWalk {
public:
    /// Starts a pass, in which every entity is new.
    void begin() noexcept {
        if (++pass_ != 0) return;
        std::ranges::fill(pushed_in_, 0);
        pass_ = 1;
    }

    /// Returns false, and pushes nothing, if the slot has been pushed before in this pass.
    bool push_if_new(std::uint32_t slot) {
        if (slot >= pushed_in_.size()) pushed_in_.resize(std::size_t{slot} + 1);
        if (pushed_in_[slot] == pass_) return false;
        pushed_in_[slot] = pass_;
        stack_.push_back(slot);
        return true;
    }

    /// Returns 0 if none is left.
    std::uint32_t pop() noexcept {
        if (stack_.empty()) return 0;
        const std::uint32_t slot = stack_.back();
        stack_.pop_back();
        return slot;
    }

private:
    std::vector<std::uint32_t> pushed_in_;  ///< By slot.
    std::vector<std::uint32_t> stack_;
    std::uint32_t pass_ = 0;
};

}  // namespace kitloft::detail

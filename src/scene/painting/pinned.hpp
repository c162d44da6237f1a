#pragma once

#include <cstdint>
#include <vector>

#include "scene/placer.hpp"

namespace kitloft::detail {

/// The entities under a camera's `ScreenPin`.
class PinnedEntities {
public:
    void find(const World& world, Entity top) {
        for (const std::uint32_t slot : slots_) marks_[slot] = false;
        slots_.clear();
        if (!top) return;
        descend(world, top, [&](Entity entity) {
            if (!world.has<Transform>(entity)) return false;
            if (entity.index() >= marks_.size()) marks_.resize(std::size_t{entity.index()} + 1);
            marks_[entity.index()] = true;
            slots_.push_back(entity.index());
            return true;
        });
    }

    [[nodiscard]] bool any() const noexcept { return !slots_.empty(); }
    [[nodiscard]] bool contains(std::uint32_t slot) const noexcept { return slot < marks_.size() && marks_[slot]; }

private:
    std::vector<std::uint32_t> slots_;
    std::vector<bool> marks_;  ///< By slot.
};

}  // namespace kitloft::detail

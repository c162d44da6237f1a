#pragma once

#include <cstdint>
#include <vector>

#include <kitloft/scene/draw_group.hpp>

#include "ecs/storage_view.hpp"
#include "scene/ancestor_walk.hpp"
#include "scene/painting/draw_key.hpp"

namespace kitloft::detail {

/// What an entity gets from all the `DrawGroup`s that it is in.
struct GroupLook {
    bool visible = true;
    Color tint{};
    Color flash{0, 0, 0, 0};
    std::uint32_t unit = 0;  ///< The innermost of them that sorts together; 0 for none.
    int outer_layer = 0;     ///< That of the outermost such group.

    /// The layer by which cameras choose a member.
    [[nodiscard]] int layer_for(int own_layer) const noexcept { return unit != 0 ? outer_layer : own_layer; }
};

/// A group that sorts together.
struct DrawUnit {
    DrawKey key{};
    std::uint32_t within = 0;  ///< The unit that it is a member of.
};

[[nodiscard]] inline Color stronger_flash(Color inner, Color outer) noexcept {
    return outer.a > inner.a ? outer : inner;
}

/// Works out the groups of the entities that a frame draws, and of no others.
class DrawGroups {
public:
    void begin(const World& world, const StorageView& storage);
    [[nodiscard]] bool any() const noexcept { return any_; }

    /// False only if the entity is in no group. Threads may call it together.
    [[nodiscard]] bool may_hold(std::uint32_t slot) const noexcept;
    [[nodiscard]] GroupLook look_of(std::uint32_t slot) {
        return any_ && may_hold(slot) ? work_out(slot) : GroupLook{};
    }
    /// By number, as far as `look_of` has met them.
    [[nodiscard]] const std::vector<DrawUnit>& units() const noexcept { return units_; }

private:
    GroupLook work_out(std::uint32_t slot);
    GroupLook nested(GroupLook look, const DrawGroup& group, std::uint32_t slot);

    const World* world_ = nullptr;
    const StorageView* storage_ = nullptr;
    bool any_ = false;
    AncestorWalk walk_;
    std::vector<std::uint32_t> look_by_slot_;  ///< Indexes `looks_`, for the slots that the walk has met.
    std::vector<GroupLook> looks_;
    std::vector<DrawUnit> units_;
};

}  // namespace kitloft::detail

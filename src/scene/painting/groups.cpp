#include "scene/painting/groups.hpp"

#include <algorithm>

#include "scene/group_place.hpp"

namespace kitloft::detail {

void DrawGroups::begin(const World& world, const StorageView& storage) {
    world_ = &world;
    storage_ = &storage;
    const ColumnView<DrawGroup> groups = storage.column<DrawGroup>();
    any_ = storage.has_deferred() || std::ranges::any_of(storage.tables(), [&](const Table* table) {
               return table->size != 0 && groups.is_in(*table);
           });
    walk_.begin();
    looks_.assign(1, {});
    units_.assign(1, {});
}

bool DrawGroups::may_hold(std::uint32_t slot) const noexcept {
    constexpr int furthest_look = 8;
    const ColumnView<DrawGroup> groups = storage_->column<DrawGroup>();
    for (int climbed = 0; slot != 0; slot = storage_->hierarchy().parent(slot)) {
        if (groups.of(slot) != nullptr || ++climbed > furthest_look) return true;
    }
    return false;
}

GroupLook DrawGroups::nested(GroupLook look, const DrawGroup& group, std::uint32_t slot) {
    look.visible = look.visible && group.visible;
    look.tint = look.tint * group.tint;
    look.flash = stronger_flash(group.flash, look.flash);
    const std::optional<GroupPlace> place = group_place(*world_, storage_->entity(slot));
    if (!place) return look;

    const DrawOrder* const order = storage_->column<DrawOrder>().of(slot);
    const auto [layer, depth] = *place;
    units_.push_back({DrawKey::of(layer, depth, order != nullptr ? order->number : 0), look.unit});
    look.outer_layer = look.layer_for(layer);
    look.unit = static_cast<std::uint32_t>(units_.size() - 1);
    return look;
}

GroupLook DrawGroups::work_out(std::uint32_t slot) {
    const ColumnView<DrawGroup> groups = storage_->column<DrawGroup>();
    if (look_by_slot_.size() < storage_->slot_limit()) look_by_slot_.resize(storage_->slot_limit());
    while (slot != 0 && walk_.push_if_new(slot)) slot = storage_->hierarchy().parent(slot);
    std::uint32_t look = slot != 0 ? look_by_slot_[slot] : 0;
    while ((slot = walk_.pop()) != 0) {
        if (const DrawGroup* const group = groups.of(slot)) {
            looks_.push_back(nested(looks_[look], *group, slot));
            look = static_cast<std::uint32_t>(looks_.size() - 1);
        }
        look_by_slot_[slot] = look;
    }
    return looks_[look];
}

}  // namespace kitloft::detail

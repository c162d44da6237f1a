#pragma once

#include <optional>

#include <kitloft/ecs/world.hpp>
#include <kitloft/scene/custom_drawing.hpp>
#include <kitloft/scene/draw_group.hpp>
#include <kitloft/scene/sprite.hpp>
#include <kitloft/scene/text.hpp>

namespace kitloft::detail {

struct GroupPlace {
    int layer = 0;
    float depth = 0;
};

/// Where the entity's group is sorted; none if it has no group, or that leaves its members where they are.
[[nodiscard]] inline std::optional<GroupPlace> group_place(const World& world, Entity entity) noexcept {
    const auto* group = world.find<DrawGroup>(entity);
    if (group == nullptr || !group->sort_together) return {};
    std::optional<GroupPlace> own;
    const auto consider = [&own](const auto* drawn) {
        if (!own && drawn != nullptr) own = {drawn->layer, drawn->depth};
    };
    consider(world.find<Sprite>(entity));
    consider(world.find<Text>(entity));
    consider(world.find<CustomDrawing>(entity));
    if (!own && !group->layer && !group->depth) return {};
    const GroupPlace otherwise = own.value_or(GroupPlace{});
    return GroupPlace{group->layer.value_or(otherwise.layer), group->depth.value_or(otherwise.depth)};
}

/// Tests the entity's own group and those of its ancestors.
inline bool any_group_over(const World& world, Entity entity, bool (*test)(const DrawGroup&)) {
    for (; entity; entity = world.parent(entity)) {
        if (const auto* group = world.find<DrawGroup>(entity); group != nullptr && test(*group)) return true;
    }
    return false;
}

inline bool is_hidden_by_group(const World& world, Entity entity) {
    return any_group_over(world, entity, [](const DrawGroup& group) { return !group.visible; });
}

}  // namespace kitloft::detail

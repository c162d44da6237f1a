#include <cmath>
#include <utility>

#include <kitloft/ecs/world.hpp>
#include <kitloft/scene/transform.hpp>

#include "scene/transform_access.hpp"

namespace kitloft {
namespace {

/// The parent whose place counts: one with no `Transform` only groups its children.
Entity placing_parent(const World& world, Entity entity) noexcept {
    const Entity parent = world.parent(entity);
    return parent && world.has<Transform>(parent) ? parent : Entity{};
}

/// Visits `top` and then its descendants, parents first, going below only those for which `visit` returns true.
/// It follows the links and keeps no stack, so depth costs nothing.
template <class Visit>
void descend(const World& world, Entity top, Visit visit) {
    for (Entity at = top;;) {
        Entity next = visit(at) ? world.first_child(at) : Entity{};
        while (!next && at != top) {
            next = world.next_sibling(at);
            if (!next) at = world.parent(at);
        }
        if (!next) return;
        at = next;
    }
}

bool turns_little(glm::vec2 from, glm::vec2 to) noexcept {
    constexpr float tangent_of_30_degrees = 0.57735F;
    return std::abs(from.x * to.y - from.y * to.x) <= tangent_of_30_degrees * (from.x * to.x + from.y * to.y);
}

}  // namespace

Affine WorldTransform::interpolate(float fraction) const noexcept {
    const auto mix = [fraction](glm::vec2 from, glm::vec2 to) { return from + (to - from) * fraction; };
    Affine between = now_;
    between.translation = mix(before_.translation, now_.translation);
    // Mixing axes that point far apart would shrink the picture on the way.
    if (turns_little(before_.x_axis, now_.x_axis) && turns_little(before_.y_axis, now_.y_axis)) {
        between.x_axis = mix(before_.x_axis, now_.x_axis);
        between.y_axis = mix(before_.y_axis, now_.y_axis);
    }
    return between;
}

void update_transforms(World& world) {
    detail::TransformAccess::update(world);
}

void skip_interpolation(World& world, Entity entity) {
    detail::TransformAccess::skip_interpolation(world, entity);
}

namespace detail {

void TransformAccess::place(WorldTransform& placed, const Transform& local, Entity parent,
                            const Affine* above) noexcept {
    if (!placed.moved_) placed.before_ = placed.now_;
    placed.moved_ = placed.placed_;
    placed.placed_ = true;
    placed.stale_ = false;
    placed.local_ = local;
    placed.parent_ = parent;
    const Affine own = local.rotation == 0 ? Affine{{local.scale.x, 0}, {0, local.scale.y}, local.position}
                                           : Affine::place(local.position, local.rotation, local.scale);
    placed.now_ = above != nullptr ? *above * own : own;
}

// Values are compared rather than change ticks read: a write through a reference kept from an earlier step leaves no
// tick, and a system that takes `Transform&` marks entities that it did not move.
void TransformAccess::update(World& world) {
    world.query<WorldTransform>().without<Transform>().each([](WorldTransform& placed) { placed.placed_ = false; });

    std::vector<Entity> stale;
    world.each([&](Entity entity, const Transform& local, const WorldTransform& seen) {
        const Entity parent = placing_parent(world, entity);
        if (seen.placed_ && seen.local_ == local && seen.parent_ == parent) return;
        auto& placed = world.get<WorldTransform>(entity);
        if (parent || world.first_child(entity)) {
            placed.stale_ = true;
            stale.push_back(entity);
        } else {
            place(placed, local, {}, nullptr);
        }
    });
    update_families(world, std::move(stale));
}

void TransformAccess::update_families(World& world, std::vector<Entity> stale) {
    // With every descendant marked, an entity whose parent is unmarked is the top of its own piece of work.
    for (const Entity top : stale) {
        descend(world, top, [&](Entity entity) {
            WorldTransform* placed = world.has<Transform>(entity) ? world.find<WorldTransform>(entity) : nullptr;
            return entity == top || (placed != nullptr && !std::exchange(placed->stale_, true));
        });
    }
    std::erase_if(stale, [&](Entity entity) {
        const auto* above = world.find<const WorldTransform>(placing_parent(world, entity));
        return above != nullptr && above->stale_;
    });
    for (const Entity top : stale) update_below(world, top);
}

void TransformAccess::update_below(World& world, Entity top) {
    descend(world, top, [&](Entity entity) {
        const auto* local = world.find<const Transform>(entity);
        auto* placed = local != nullptr ? world.find<WorldTransform>(entity) : nullptr;
        if (placed == nullptr) return false;
        const Entity parent = placing_parent(world, entity);
        const auto* above = world.find<const WorldTransform>(parent);
        place(*placed, *local, parent, above != nullptr ? &above->now_ : nullptr);
        return true;
    });
}

void TransformAccess::begin_step(World& world) {
    world.each([&](Entity entity, const WorldTransform& seen) {
        if (seen.moved_) world.get<WorldTransform>(entity).moved_ = false;
    });
}

void TransformAccess::skip_interpolation(World& world, Entity top) {
    descend(world, top, [&](Entity entity) {
        auto* placed = world.find<WorldTransform>(entity);
        if (placed != nullptr) placed->placed_ = placed->moved_ = false;
        return placed != nullptr;
    });
}

}  // namespace detail
}  // namespace kitloft

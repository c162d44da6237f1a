#include "save/scenes/hierarchy.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include <glm/gtc/quaternion.hpp>

#include <kitloft/scene/sprite.hpp>
#include <kitloft/scene/transform.hpp>
#include <kitloft/scene/transform3d.hpp>

namespace kitloft::detail {
namespace {

// A transform has no shear, so these are exact unless a parent is scaled unevenly and its child is rotated.

glm::vec2 rotated_by(float angle, glm::vec2 point) {
    return {point.x * std::cos(angle) - point.y * std::sin(angle),
            point.x * std::sin(angle) + point.y * std::cos(angle)};
}

/// A rotation as it looks through the mirroring that a scale has.
float mirrored_by(glm::vec2 scale, float angle) {
    return scale.x * scale.y < 0 ? -angle : angle;
}

glm::quat mirrored_by(glm::vec3 scale, glm::quat turn) {
    const auto flip = [](float a, float b, float part) { return a * b < 0 ? -part : part; };
    return {turn.w, flip(scale.y, scale.z, turn.x), flip(scale.x, scale.z, turn.y), flip(scale.x, scale.y, turn.z)};
}

/// An axis of no size cannot be undone, and is left as it is.
template <class Vector>
Vector unscaled_by(Vector scale, Vector value) {
    for (int axis = 0; axis < Vector::length(); ++axis) {
        if (scale[axis] != 0) value[axis] /= scale[axis];
    }
    return value;
}

Transform composed(const Transform& parent, const Transform& local) {
    return {parent.position + rotated_by(parent.rotation, parent.scale * local.position),
            parent.rotation + mirrored_by(parent.scale, local.rotation), parent.scale * local.scale};
}

Transform relative_to(const Transform& parent, const Transform& placed) {
    return {unscaled_by(parent.scale, rotated_by(-parent.rotation, placed.position - parent.position)),
            mirrored_by(parent.scale, placed.rotation - parent.rotation), unscaled_by(parent.scale, placed.scale)};
}

Transform3d composed(const Transform3d& parent, const Transform3d& local) {
    const glm::quat turn = glm::normalize(parent.rotation);
    return {parent.position + turn * (parent.scale * local.position), turn * mirrored_by(parent.scale, local.rotation),
            parent.scale * local.scale};
}

Transform3d relative_to(const Transform3d& parent, const Transform3d& placed) {
    const glm::quat back = glm::conjugate(glm::normalize(parent.rotation));
    return {unscaled_by(parent.scale, back * (placed.position - parent.position)),
            mirrored_by(parent.scale, back * placed.rotation), unscaled_by(parent.scale, placed.scale)};
}

/// Changes the child's transform to the one that gives it the same place under `ancestor`.
template <class Local>
void keep_place(World& world, Entity child, Entity ancestor) {
    if (!world.has<Local>(child)) return;
    Local local = world.get<const Local>(child);
    Entity above = world.parent(child);
    for (; above != ancestor && world.has<Local>(above); above = world.parent(above)) {
        local = composed(world.get<const Local>(above), local);
    }
    if (above != ancestor && world.has<Local>(ancestor)) {
        // An entity with no transform came between them, so `local` is relative to the world.
        Local base;
        for (above = ancestor; world.has<Local>(above); above = world.parent(above)) {
            base = composed(world.get<const Local>(above), base);
        }
        local = relative_to(base, local);
    }
    world.get<Local>(child) = local;
}

}  // namespace

void despawn_only(World& world, std::span<const Entity> entities) {
    const std::unordered_set<Entity> going{entities.begin(), entities.end()};
    for (const Entity entity : entities) {
        for (const Entity child : world.children(entity)) {
            if (going.contains(child)) continue;
            Entity ancestor = entity;
            while (ancestor && going.contains(ancestor)) ancestor = world.parent(ancestor);
            keep_place<Transform>(world, child, ancestor);
            keep_place<Transform3d>(world, child, ancestor);
            world.set_parent(child, ancestor);
        }
    }
    // A relation may take its source with its target.
    for (const Entity entity : entities) {
        for (const TypeId type : world.relation_types(entity)) {
            for (const Entity source : world.sources(entity, type)) {
                if (!going.contains(source)) world.unrelate(source, entity, type);
            }
        }
    }
    for (const Entity entity : entities) world.despawn(entity);
}

void order_children(World& world, Entity parent, std::span<const Entity> wanted,
                    const std::unordered_set<Entity>& newcomers) {
    const std::unordered_set<Entity> listed{wanted.begin(), wanted.end()};
    std::vector<Entity> order;
    auto next = wanted.begin();
    const auto take_newcomers = [&] {
        while (next != wanted.end() && newcomers.contains(*next)) order.push_back(*next++);
    };
    take_newcomers();
    for (const Entity child : world.children(parent)) {
        if (!listed.contains(child)) {
            order.push_back(child);
        } else if (!newcomers.contains(child) && next != wanted.end()) {
            order.push_back(*next++);
            take_newcomers();
        }
    }
    Entity place = world.first_child(parent);
    for (const Entity child : order) {
        if (child == place) {
            place = world.next_sibling(place);
        } else if (world.parent(child) == parent) {
            world.set_parent(child, parent, place);
        }
    }
}

void order_drawing(World& world, std::span<const Entity> drawn) {
    std::vector<std::uint64_t> numbers;
    numbers.reserve(drawn.size());
    for (const Entity entity : drawn) numbers.push_back(world.get<const DrawOrder>(entity).number);
    if (std::ranges::is_sorted(numbers)) return;
    std::ranges::sort(numbers);
    for (std::size_t at = 0; at < drawn.size(); ++at) world.get<DrawOrder>(drawn[at]).number = numbers[at];
}

}  // namespace kitloft::detail

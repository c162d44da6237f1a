#include "stream/region_memory.hpp"

#include <kitloft/scene/transform.hpp>
#include <kitloft/scene/transform3d.hpp>

#include "assets/paths.hpp"
#include "save/scenes/fingerprint.hpp"

namespace kitloft::detail {

std::uint64_t region_id(std::string_view name) {
    return fnv1a_64("\n", fnv1a_64(path_identity(name)));
}

const StreamOrigin* origin_of(const World& world, Entity entity) noexcept {
    const auto* origin = world.find<StreamOrigin>(entity);
    return origin != nullptr && origin->self == entity.bits() ? origin : nullptr;
}

EntityKey key_of(const World& world, Entity entity) noexcept {
    const StreamOrigin* origin = origin_of(world, entity);
    return origin != nullptr ? origin->key : pair_key(entity.bits(), 0);
}

Entity root_of(const World& world, Entity entity) noexcept {
    while (const Entity parent = world.parent(entity)) entity = parent;
    return entity;
}

std::vector<Entity> descendants_of(const World& world, Entity root) {
    std::vector<Entity> found;
    append_descendants(world, root, found, [](Entity) { return true; });
    return found;
}

std::optional<glm::vec3> position_of(const World& world, Entity entity, bool is_3d) noexcept {
    const Entity parent = world.parent(entity);
    if (is_3d) {
        const auto* local = world.find<Transform3d>(entity);
        if (local == nullptr) return std::nullopt;
        const auto* placed = world.has<Transform3d>(parent) ? world.find<WorldTransform3d>(entity) : nullptr;
        return placed != nullptr ? placed->position() : local->position;
    }
    const auto* local = world.find<Transform>(entity);
    if (local == nullptr) return std::nullopt;
    const auto* placed = world.has<Transform>(parent) ? world.find<WorldTransform>(entity) : nullptr;
    return glm::vec3{placed != nullptr ? placed->position() : local->position, 0};
}

}  // namespace kitloft::detail

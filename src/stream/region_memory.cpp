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

// A world transform would not do: it is out of date from a teleport until `update_transforms`.
std::optional<glm::vec3> position_of(const World& world, Entity entity, bool is_3d) noexcept {
    if (is_3d) {
        const auto* local = world.find<Transform3d>(entity);
        if (local == nullptr) return std::nullopt;
        glm::vec3 position = local->position;
        for (Entity above = world.parent(entity); world.has<Transform3d>(above); above = world.parent(above))
            position = world.get<Transform3d>(above).matrix() * glm::vec4{position, 1};
        return position;
    }
    const auto* local = world.find<Transform>(entity);
    if (local == nullptr) return std::nullopt;
    glm::vec2 position = local->position;
    for (Entity above = world.parent(entity); world.has<Transform>(above); above = world.parent(above)) {
        const auto& parent = world.get<Transform>(above);
        position = Affine::place(parent.position, parent.rotation, parent.scale) * position;
    }
    return glm::vec3{position, 0};
}

}  // namespace kitloft::detail

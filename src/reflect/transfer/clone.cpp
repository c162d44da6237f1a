#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include <kitloft/reflect/copies.hpp>

#include "ecs/world_access.hpp"
#include "reflect/schema_state.hpp"
#include "reflect/value_walk.hpp"

namespace kitloft {
namespace detail {
namespace {

void point_at_twins(World& world, const Schema& schema, std::span<const Entity> originals,
                    std::span<const Entity> twins) {
    std::unordered_map<Entity, Entity> twin_of;
    twin_of.reserve(originals.size());
    for (std::size_t i = 0; i < originals.size(); ++i) twin_of.emplace(originals[i], twins[i]);
    const std::function<Entity(Entity)> map = [&twin_of](Entity entity) {
        const auto found = twin_of.find(entity);
        return found != twin_of.end() ? found->second : entity;
    };
    for (const Entity twin : twins) {
        for (const TypeId type : world.component_types(twin)) {
            const Description* component = schema.find_component(type);
            if (component != nullptr) remap_entities(component->edit(world, twin), map);
        }
        for (const TypeId type : world.relation_types(twin)) {
            const Description* relation = schema.find_relation(type);
            if (relation == nullptr) continue;
            for (const Entity target : world.targets(twin, type)) {
                remap_entities(relation->edit(world, twin, target), map);
            }
        }
    }
}

}  // namespace
}  // namespace detail

Result<Entity> clone(World& world, const Schema& schema, Entity entity) {
    return detail::clone_tree(world, entity, [&](std::span<const Entity> originals, std::span<const Entity> twins) {
        detail::point_at_twins(world, schema, originals, twins);
    });
}

}  // namespace kitloft

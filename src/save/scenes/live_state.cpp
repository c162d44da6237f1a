#include "save/scenes/live_state.hpp"

#include <algorithm>
#include <string>
#include <unordered_set>

namespace kitloft {
namespace detail {
namespace {

Entity find_by_key(const World& world, Entity level, std::uint64_t key) {
    const auto* spawned = world.find<SpawnedObjects>(level);
    if (spawned == nullptr) return {};
    const auto found = std::ranges::find(spawned->objects, key, &SpawnedObject::key);
    return found != spawned->objects.end() && world.alive(found->entity) ? found->entity : Entity{};
}

}  // namespace

std::uint64_t object_key(int id) {
    return fnv1a_64(std::to_string(id), fnv1a_64("#"));
}

std::uint64_t object_key(std::string_view iid) {
    return fnv1a_64(iid);
}

void SpawnedObjects::on_cloned(SpawnedObjects& copy, const Twins& twins) {
    for (SpawnedObject& object : copy.objects) object.entity = twins.of(object.entity);
}

void append_with_parts(const World& world, Entity object, std::vector<Entity>& entities) {
    entities.push_back(object);
    if (const auto* instance = world.find<SceneInstance>(object))
        entities.insert(entities.end(), instance->descendants.begin(), instance->descendants.end());
}

void append_live_objects(const World& world, std::vector<Entity>& entities) {
    std::unordered_set<Entity> levels;  // A saved game may make one its own object.
    for (std::size_t at = 0; at < entities.size(); ++at) {
        const auto* spawned = world.has<LiveObjects>(entities[at]) ? world.find<SpawnedObjects>(entities[at]) : nullptr;
        if (spawned == nullptr || !levels.insert(entities[at]).second) continue;
        for (const SpawnedObject& object : spawned->objects) append_with_parts(world, object.entity, entities);
    }
}

void describe_live_objects(Schema& schema) {
    schema.component<LiveObjects>("kitloft.LiveObjects")
        .field("prefabs", &LiveObjects::prefabs)
        .field("classes", &LiveObjects::classes);
    schema.record<SpawnedObject>()
        .field("key", &SpawnedObject::key)
        .field("entity", &SpawnedObject::entity)
        .field("kind", &SpawnedObject::kind)
        .field("contents", &SpawnedObject::contents)
        .field("given", &SpawnedObject::given);
    schema.component<SpawnedObjects>("kitloft.SpawnedObjects")
        .field("level", &SpawnedObjects::level)
        .field("objects", &SpawnedObjects::objects)
        .field("hidden", &SpawnedObjects::hidden)
        .internal();
}

}  // namespace detail

Entity find_live_object(const World& world, Entity level, int id) {
    return detail::find_by_key(world, level, detail::object_key(id));
}

Entity find_live_object(const World& world, Entity level, std::string_view iid) {
    return detail::find_by_key(world, level, detail::object_key(iid));
}

}  // namespace kitloft

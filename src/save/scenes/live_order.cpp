#include "save/scenes/live_order.hpp"

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "save/scenes/hierarchy.hpp"

namespace kitloft::detail {
namespace {

using OldPlaces = std::unordered_map<Entity, std::size_t>;

/// Passes over the entities that had no place.
bool keep_old_order(std::span<const Entity> entities, const OldPlaces& places) {
    std::size_t last = 0;
    for (const Entity entity : entities) {
        const auto place = places.find(entity);
        if (place != places.end() && std::exchange(last, place->second) > place->second) return false;
    }
    return true;
}

/// The game's entities, in the order in which those of the model are drawn.
std::vector<Entity> drawn_as_in_model(const LevelPairing& pairing) {
    std::vector<std::pair<std::uint64_t, Entity>> numbered;
    for (const ModelObject& object : pairing.model->objects) {
        for (const Entity part : object.parts) {
            const auto* order = pairing.model->world.find<DrawOrder>(part);
            const Entity entity = pairing.to_game(part);
            if (order != nullptr && pairing.world->has<DrawOrder>(entity)) numbered.emplace_back(order->number, entity);
        }
    }
    std::ranges::sort(numbered, {}, &std::pair<std::uint64_t, Entity>::first);
    std::vector<Entity> drawn;
    drawn.reserve(numbered.size());
    for (const auto& [number, entity] : numbered) drawn.push_back(entity);
    return drawn;
}

}  // namespace

void follow_map_order(const LevelPairing& pairing, Entity level, std::span<const SpawnedObject> old) {
    World& world = *pairing.world;
    if (old.empty() || !world.alive(level)) return;
    OldPlaces places;
    for (std::size_t place = 0; place < old.size(); ++place) places.emplace(old[place].entity, place);
    std::vector<Entity> wanted;
    for (const ModelObject& object : pairing.model->objects) {
        if (const Entity entity = pairing.to_game(object.record.entity); world.alive(entity)) wanted.push_back(entity);
    }
    if (pairing.added.empty() && keep_old_order(wanted, places)) return;

    order_drawing(world, drawn_as_in_model(pairing));
    std::erase_if(wanted, [&](Entity entity) { return world.parent(entity) != level; });
    if (keep_old_order(world.children(level), places)) order_children(world, level, wanted, {});
}

}  // namespace kitloft::detail

// What a game or a tool can ask about regions and their entities.

#include <unordered_map>

#include <kitloft/stream/components.hpp>
#include <kitloft/stream/regions.hpp>

#include "stream/streamer.hpp"

namespace kitloft {

bool is_asleep(const World& world, Entity entity) noexcept {
    return world.has<detail::Sleeper>(detail::root_of(world, entity));
}

std::optional<glm::vec3> last_position(const World& world, Entity entity) noexcept {
    if (const auto* placeholder = world.find<detail::Sleeper>(entity)) return placeholder->position;
    const detail::Streamer* streamer = detail::Streamer::of(world);
    return detail::position_of(world, entity, streamer != nullptr && streamer->layout().is_3d());
}

Entity find_streamed(const World& world, std::string_view region, std::string_view id) {
    const detail::EntityKey key = detail::key_in_region(detail::region_id(region), id);
    Entity found;
    world.query<const detail::StreamOrigin>().include_disabled().each(
        [&](Entity entity, const detail::StreamOrigin& origin) {
            if (origin.key == key && origin.self == entity.bits()) found = entity;
        });
    // One that is on its way out, and has no `KeepsId`, will not keep this id.
    return is_asleep(world, found) && !world.has<KeepsId>(found) ? Entity{} : found;
}

Entity find_streamed(const World& world, Entity root, std::string_view id) {
    const detail::StreamOrigin* origin = detail::origin_of(world, root);
    if (origin == nullptr) return {};
    const detail::EntityKey key = detail::key_of_part(origin->key, id);
    for (const Entity part : detail::descendants_of(world, root)) {
        if (detail::key_of(world, part) == key) return part;
    }
    return {};
}

LoadProgress stream_progress(const World& world, Entity anchor) {
    const detail::Streamer* streamer = detail::Streamer::of(world);
    const auto* settings = world.find<StreamAnchor>(anchor);
    if (streamer == nullptr || settings == nullptr) return {};
    const std::optional<glm::vec3> position = detail::position_of(world, anchor, streamer->layout().is_3d());
    if (!position && streamer->layout().ready()) return {};
    return stream_progress(world, position.value_or(glm::vec3{0}), settings->radius, settings->depth);
}

LoadProgress stream_progress(const World& world, glm::vec2 position, float radius, int depth) {
    return stream_progress(world, glm::vec3{position, 0}, radius, depth);
}

LoadProgress stream_progress(const World& world, glm::vec3 position, float radius, int depth) {
    const detail::Streamer* streamer = detail::Streamer::of(world);
    if (streamer == nullptr) return {};
    const detail::WorldLayout& layout = streamer->layout();
    if (!layout.ready()) return {.total = 1, .failed = layout.error() != nullptr ? 1U : 0U};
    if (!layout.is_3d()) position.z = 0;
    LoadProgress progress;
    for (const detail::RegionPlace* place : layout.within(position, radius > 0 ? radius : 0)) {
        if (place->depth != depth) continue;
        const RegionState state = streamer->state_of(world, place->id);
        ++progress.total;
        if (state == RegionState::awake) ++progress.ready;
        if (state == RegionState::failed) ++progress.failed;
    }
    return progress;
}

std::string region_of(const World& world, Entity entity) {
    const Entity root = detail::root_of(world, entity);
    Entity holder;
    if (const auto* streamed = world.find<Streamed>(root)) holder = detail::StreamedAccess::holder(*streamed);
    if (const auto* sleeper = world.find<detail::Sleeper>(root)) holder = sleeper->region;
    const auto* memory = world.find<detail::RegionMemory>(holder);
    return memory != nullptr ? memory->name : std::string{};
}

std::string region_at(const World& world, glm::vec2 position, int depth) {
    return region_at(world, glm::vec3{position, 0}, depth);
}

std::string region_at(const World& world, glm::vec3 position, int depth) {
    const detail::Streamer* streamer = detail::Streamer::of(world);
    if (streamer == nullptr) return {};
    if (!streamer->layout().is_3d()) position.z = 0;
    for (const detail::RegionPlace* place : streamer->layout().within(position, 0)) {
        if (place->depth == depth) return place->name;
    }
    return {};
}

RegionList list_regions(const World& world) {
    const detail::Streamer* streamer = detail::Streamer::of(world);
    if (streamer == nullptr) return {};
    const detail::WorldLayout& layout = streamer->layout();
    RegionList list{.is_3d = layout.is_3d(), .path = streamer->path()};
    if (const Error* error = layout.error()) list.error = error->message;

    std::unordered_map<Entity, std::size_t> counts;
    world.query<const Streamed>().include_disabled().each([&](Entity entity, const Streamed& streamed) {
        const Entity parent = world.parent(entity);
        if (!parent || world.has<detail::Sleeper>(parent)) ++counts[detail::StreamedAccess::holder(streamed)];
    });
    list.regions.reserve(layout.places().size());
    for (const detail::RegionPlace& place : layout.places()) {
        RegionInfo& info = list.regions.emplace_back(RegionInfo{.name = place.name,
                                                                .path = place.path,
                                                                .low = place.bounds.low,
                                                                .high = place.bounds.high,
                                                                .depth = place.depth,
                                                                .state = streamer->state_of(world, place.id),
                                                                .error = std::string{streamer->error_of(place.id)}});
        const Entity holder = streamer->holders().find(world, place.id);
        if (!holder) continue;
        info.entities = counts[holder];
        for (const detail::RegionRecord& record : world.get<detail::RegionMemory>(holder).records)
            (record.is_spilled() ? info.spilled_bytes : info.remembered_bytes) += record.size_bytes();
    }
    return list;
}

}  // namespace kitloft

#include "stream/phases/clearer.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>

#include <kitloft/stream/components.hpp>

namespace kitloft::detail {
namespace {

/// One that the game has taken out since it was recorded must not come back from the record as well.
void note_taken(World& world, Entity holder, Entity entity) {
    const StreamOrigin* origin = origin_of(world, entity);
    const bool is_placeholder = world.has<Sleeper>(entity) && !world.has<Streamed>(entity);
    auto* memory = world.find<RegionMemory>(holder);
    if (memory == nullptr || !world.alive(entity) || is_placeholder || (origin != nullptr && origin->comes_back))
        return;
    const EntityKey key = key_of(world, entity);
    std::erase_if(memory->placeholders, [key](const Placeholder& placeholder) { return placeholder.key == key; });
    memory->placeholders.push_back({key, Entity{}});
    world.remove<Sleeper>(entity);
}

}  // namespace

RegionClearer::RegionClearer(const World& world, Entity holder)
    : holder_(holder),
      is_undoing_(world.get<RegionMemory>(holder).phase == RegionPhase::spawning),
      left_(descendants_of(world, holder)) {
    for (const auto [key, entity] : world.get<RegionMemory>(holder).placeholders) kept_.emplace(entity, key);
}

RegionClearer RegionClearer::resume(World& world, Entity holder) {
    std::vector<Entity> outside;
    std::as_const(world).query<const Streamed>().include_disabled().each([&](Entity entity, const Streamed& streamed) {
        if (StreamedAccess::holder(streamed) == holder && root_of(world, entity) != holder) outside.push_back(entity);
    });
    for (const Entity entity : outside) {
        note_taken(world, holder, entity);
        const auto is_unlisted = [&](Entity part) {
            const auto* streamed = world.find<const Streamed>(part);
            return streamed == nullptr || StreamedAccess::holder(*streamed) != holder;
        };
        std::vector<Entity> parts;
        append_descendants(world, entity, parts, is_unlisted);
        for (const Entity part : parts) note_taken(world, holder, part);
    }
    return {world, holder};
}

bool RegionClearer::go_on(World& world, const StreamContext& context, Allowance& allowance) {
    for (; !left_.empty() && allowance.any(); left_.pop_back(), allowance.spend(work_to_despawn)) {
        const Entity entity = left_.back();
        if (root_of(world, entity) != holder_) {
            note_taken(world, holder_, entity);
            continue;
        }
        unrelate_inside(world, entity);
        if (kept_.contains(entity)) {
            make_placeholder(world, entity, context);
        } else {
            world.despawn(entity);
        }
    }
    if (!left_.empty()) return false;
    // What the game has put under the holder meanwhile would otherwise be doubled, or never go.
    for (const Entity late : world.children(holder_)) world.despawn(late);
    if (auto* memory = world.find<RegionMemory>(holder_)) memory->phase = RegionPhase::asleep;
    return true;
}

/// The record has these relations. Left in place, one could despawn its source before that has had its turn.
void RegionClearer::unrelate_inside(World& world, Entity entity) const {
    const auto is_recorded = [&](Entity other) {
        // Two placeholders may have had theirs all along.
        return root_of(world, other) == holder_ && !(is_undoing_ && kept_.contains(entity) && kept_.contains(other));
    };
    for (const TypeId type : world.relation_types(entity)) {
        std::vector<std::pair<Entity, Entity>> pairs;
        for (const Entity target : world.targets(entity, type)) {
            if (is_recorded(target)) pairs.emplace_back(entity, target);
        }
        for (const Entity source : world.sources(entity, type)) {
            if (is_recorded(source)) pairs.emplace_back(source, entity);
        }
        for (const auto& [from, to] : pairs) world.unrelate(from, to, type);
    }
}

void RegionClearer::make_placeholder(World& world, Entity entity, const StreamContext& context) const {
    const TrackedTypes& types = context.types;
    // One whose spawning is undone may not have its transform yet.
    const auto* before = world.find<const Sleeper>(entity);
    const std::optional<glm::vec3> position =
        before != nullptr ? before->position : position_of(world, entity, context.is_3d);
    // The reverse of the order of adding, so that an `on_remove` observer finds what its component requires.
    std::vector<TypeId> components = world.component_types(entity);
    std::ranges::stable_sort(components, std::greater{}, [&](TypeId id) -> std::size_t {
        if (const TrackedType* type = types.find(id)) return type->order + 1;
        const Description* description = types.schema().find_component(id);
        return description != nullptr && description->internal() ? 0 : SIZE_MAX;
    });
    for (const TypeId type : components) {
        if (type != type_id<KeepsId>()) world.remove(entity, type);
    }
    world.add(entity, StreamOrigin{entity.bits(), kept_.at(entity)});
    world.add(entity, Sleeper{holder_, position});
    world.set_enabled(entity, false);
    world.set_parent(entity, {});
}

}  // namespace kitloft::detail

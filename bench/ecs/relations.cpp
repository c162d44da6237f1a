// Relates each entity to one of a tenth as many targets, walks both ways, and despawns the targets.

#include <type_traits>
#include <unordered_map>
#include <vector>

#include <kitloft/ecs.hpp>

#include "work.hpp"

namespace bench {
namespace {

using kitloft::Entity;

struct Owes {
    int coins;
};

class OurDebts {
public:
    explicit OurDebts(kitloft::World& world) : world_(&world) {}

    void relate(Entity from, Entity to, Owes owes) { world_->relate(from, to, owes); }
    void each_target(Entity from, auto visit) const {
        for (const Entity to : world_->targets<Owes>(from)) visit(to);
    }
    void each_source(Entity to, auto visit) const {
        for (const Entity from : world_->sources<Owes>(to)) visit(from);
    }
    void despawn(Entity to) { world_->despawn(to); }

private:
    kitloft::World* world_;
};

/// It is spared what ours does for every entity: looking for an existing pair, and for a despawned one's own targets.
template <bool tuned>
class MappedDebts {
public:
    explicit MappedDebts(kitloft::World& world) : world_(&world) {
        if constexpr (!tuned) return;
        targets_.reserve(world.size());
        sources_.reserve(world.size());
    }

    void relate(Entity from, Entity to, Owes owes) {
        targets_.emplace(from, Debt{to, owes});
        sources_.emplace(to, from);
    }
    void each_target(Entity from, auto visit) const {
        for (auto [at, end] = targets_.equal_range(from); at != end; ++at) visit(at->second.to);
    }
    void each_source(Entity to, auto visit) const {
        for (auto [at, end] = sources_.equal_range(to); at != end; ++at) visit(at->second);
    }
    void despawn(Entity to) {
        const auto [first, last] = sources_.equal_range(to);
        for (auto source = first; source != last; ++source) {
            auto debt = targets_.find(source->second);
            while (debt->second.to != to) ++debt;
            targets_.erase(debt);
        }
        sources_.erase(first, last);
        world_->despawn(to);
    }

private:
    struct Debt {
        Entity to;
        Owes owes;
    };
    /// Puts neighbouring entities in neighbouring buckets.
    struct IndexHash {
        std::size_t operator()(Entity entity) const noexcept { return entity.index(); }
    };
    using Hash = std::conditional_t<tuned, IndexHash, std::hash<Entity>>;

    kitloft::World* world_;
    std::unordered_multimap<Entity, Debt, Hash> targets_;
    std::unordered_multimap<Entity, Entity, Hash> sources_;
};

template <class Debts>
Sample relate_walk_and_despawn(std::size_t entities) {
    kitloft::World world;
    std::vector<Entity> sources(entities);
    std::vector<Entity> targets(entities / 10);
    world.spawn_many(sources, Position{}, Velocity{}, Health{});
    world.spawn_many(targets, Position{}, Velocity{}, Health{});
    const std::vector<std::uint32_t>& order = shuffled(entities);

    Debts debts{world};
    std::uint64_t sum = 0;
    const auto count = [&sum](Entity other) { sum += other.index(); };
    const double cost = seconds([&] {
        for (std::size_t i = 0; i < entities; ++i) debts.relate(sources[i], targets[order[i] / 10], Owes{1});
        for (const Entity from : sources) debts.each_target(from, count);
        for (const Entity to : targets) debts.each_source(to, count);
        for (const Entity to : targets) debts.despawn(to);
    });
    for (const Entity from : sources) debts.each_target(from, count);
    return {cost, sum + world.size()};
}

}  // namespace

Sample our_relations(std::size_t entities) {
    return relate_walk_and_despawn<OurDebts>(entities);
}

Sample mapped_relations(std::size_t entities, bool tuned) {
    return tuned ? relate_walk_and_despawn<MappedDebts<true>>(entities)
                 : relate_walk_and_despawn<MappedDebts<false>>(entities);
}

}  // namespace bench

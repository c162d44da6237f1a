#pragma once

// A world of relations, parents and disabled entities, as plain maps and vectors.

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <vector>

#include "components.hpp"

namespace ecs_test::relation_model {

using kitloft::Entity;

// Each value names its link, and none is used twice except by clones.
struct Owes : Tracked {
    using Tracked::Tracked;
};
// NOLINTNEXTLINE(bugprone-exception-escape): a move that may throw is the point.
struct AimsAt : Fragile {
    static constexpr auto targets = kitloft::Targets::one;
    using Fragile::Fragile;
};
struct CarriedBy : Tracked {
    static constexpr auto when_target_goes = kitloft::WhenTargetGoes::despawn;
    using Tracked::Tracked;
};

using RelationTypes = std::tuple<Owes, AimsAt, CarriedBy>;
constexpr std::size_t relation_count = std::tuple_size_v<RelationTypes>;

template <class R>
constexpr std::size_t kind_of = std::is_same_v<R, Owes> ? 0 : (std::is_same_v<R, AimsAt> ? 1 : 2);

template <class Fn>
void each_kind(Fn fn) {
    [&fn]<class... Rs>(std::tuple<Rs...>*) {
        (fn.template operator()<Rs>(), ...);
    }(static_cast<RelationTypes*>(nullptr));
}

struct Link {
    Entity from;
    Entity to;
    int value = 0;
    int id = 0;
    bool leaving = false;  ///< A call has asked for its removal.
    bool told = false;     ///< Its `on_unrelate` has run.
};

struct Thing {
    int health = 0;
    bool stunned = false;
    bool enabled = true;
    bool doomed = false;  ///< A running call must despawn it.
    Entity parent{};
    Entities children{};
};

struct Model {
    std::map<Entity, Thing> things;
    std::array<std::vector<Link>, relation_count> links;
    Entities issued{Entity{}};

    [[nodiscard]] bool enabled(Entity entity) const {
        if (!things.contains(entity)) return false;
        while (entity && things.at(entity).enabled) entity = things.at(entity).parent;
        return !entity;
    }

    [[nodiscard]] bool is_within(Entity entity, Entity root) const {
        while (entity && entity != root) entity = things.at(entity).parent;
        return entity == root;
    }

    Link* find(std::size_t kind, Entity from, Entity to) {
        const auto found =
            std::ranges::find_if(links[kind], [&](const Link& link) { return link.from == from && link.to == to; });
        return found == links[kind].end() ? nullptr : &*found;
    }

    Link* with_id(std::size_t kind, int id) {
        const auto found = std::ranges::find(links[kind], id, &Link::id);
        return found == links[kind].end() ? nullptr : &*found;
    }

    /// The links that have the entity at one end, in order.
    [[nodiscard]] std::vector<Link> at(std::size_t kind, Entity Link::* end, Entity entity) const {
        std::vector<Link> found;
        std::ranges::copy_if(links[kind], std::back_inserter(found),
                             [&](const Link& link) { return link.*end == entity; });
        return found;
    }

    [[nodiscard]] int values() const { return static_cast<int>(links[0].size() + links[1].size() + links[2].size()); }
};

}  // namespace ecs_test::relation_model

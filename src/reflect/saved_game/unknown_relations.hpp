#pragma once

// Relations that a save has and the schema lacks, on their way into a world and out again.

#include <cstddef>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "ecs/world_access.hpp"
#include "reflect/saved_game/save_format.hpp"
#include "reflect/schema_state.hpp"

namespace kitloft::detail {

/// Collects a file's unknown relations by the pair of entities.
class UnknownRelationGatherer {
public:
    /// Both entities must be in the builder that `move_into` is given.
    void add(Entity from, Entity to, UnknownValue value);
    void move_into(WorldBuilder& builder) &&;

private:
    std::map<std::pair<Entity, Entity>, UnknownRelations> by_pair_;
    std::size_t count_ = 0;
};

struct KeptRelation {
    Entity from{};
    Entity to{};
    const UnknownRelations::Row* row = nullptr;
};

/// By `UnknownType::declaration`, and each list in its file's order.
using KeptRelations = std::map<std::string_view, std::vector<KeptRelation>>;

/// Returns the unknown relations that the next save must hold. They are valid until the world changes.
[[nodiscard]] KeptRelations unknown_relations_to_save(const World& world, const SchemaState& schema);

}  // namespace kitloft::detail

#pragma once

#include <span>

#include <kitloft/core/result.hpp>
#include <kitloft/ecs/world.hpp>

#include "reflect/schema_state.hpp"

namespace kitloft::detail {

/// The descriptions that are not skipped, sorted by saved name so that the order of describing does not matter.
[[nodiscard]] std::vector<const Description*> written_types(const SchemaState& schema, const DescriptionList& list);

/// Fails, naming it, if one of the entities has a component or is the source of a relation that is neither described
/// nor left out by the schema or by snapshots.
Result<void> expect_types_described(const World& world, const SchemaState& schema, std::span<const Entity> entities);

}  // namespace kitloft::detail

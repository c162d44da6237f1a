#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <source_location>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/core/result.hpp>
#include <kitloft/ecs/entity.hpp>

namespace kitloft {

class Assets;
class Schema;
class World;

/// As `World::clone`, but each described `Entity` field of the new components and relations that names an entity of the
/// cloned tree names its clone instead. That is done before any observer runs. Other references stay as they are.
[[nodiscard]] Result<Entity> clone(World& world, const Schema& schema, Entity entity);

struct EncodeEntitiesOptions {
    /// Also writes the descendants of the given entities.
    bool descendants = true;
    /// Leaves out components and relations that are neither described nor skipped, instead of failing with the name of
    /// one.
    bool skip_undescribed = false;
};

struct DecodeEntitiesOptions {
    /// Maps an entity that was not written, but was a parent, a relation's target or in a field, from its id in the
    /// world that was written to one in this world. Without it, or where it returns `Entity{}`, the field is null and
    /// the link is left out. To paste into the same world, return the argument. It must not change the world.
    std::function<Entity(Entity)> outside{};
    /// A longer text is refused without being parsed.
    std::uint64_t limit_bytes = std::uint64_t{64} << 20U;
    std::size_t limit_entities = 1'000'000;
    /// For the decoded entities, their values and their tables. It is an estimate, checked before the memory is taken.
    std::uint64_t limit_memory_bytes = std::uint64_t{512} << 20U;
};

struct DecodedEntities {
    /// The new entities: first the copies of those given to `encode_entities`, in order, and then their descendants.
    std::vector<Entity> entities{};
    /// The id that each of `entities` had in the world that was written.
    std::vector<Entity> originals{};
    /// The names of the components and relations that were left out because the schema lacks them.
    std::vector<std::string> unknown_types{};
};

/// Serializes some entities, with their described components, enabled flags, parents, child order, and the relations of
/// which they are the source. The text holds names and versions, so later versions of the game can read it.
///
/// An entity that is given twice is written once, and a dead one is `ErrorCode::not_found`. Takes time in proportion to
/// what it writes, to the siblings of that, and to the number of relations in the world. Must be called outside loops.
[[nodiscard]] Result<std::string> encode_entities(const World& world, const Schema& schema,
                                                  std::span<const Entity> entities,
                                                  const EncodeEntitiesOptions& options = {});

/// Spawns copies of what `encode_entities` wrote, beside the entities that the world has. References among them lead to
/// the copies. Migrations run as they do for a saved game, and the assets that fields name start loading.
///
/// `on_add` observers run once every new entity has all its components; parents and relations are set after that.
/// `contents` need not be trusted: on any failure the world is untouched. Must be called outside loops.
[[nodiscard]] Result<DecodedEntities> decode_entities(World& world, const Schema& schema, Assets& assets,
                                                      std::string_view contents,
                                                      const DecodeEntitiesOptions& options = {},
                                                      std::source_location where = std::source_location::current());

}  // namespace kitloft

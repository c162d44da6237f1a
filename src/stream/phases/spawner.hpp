#pragma once

#include <cstddef>
#include <vector>

#include "stream/context.hpp"
#include "stream/model/region_model.hpp"

namespace kitloft::detail {

/// Spawns a finished model under a region's holder, some entities at each call. This is `RegionPhase::spawning`.
class RegionSpawner {
public:
    /// Gives each entity its id: a placeholder's, or a new one.
    RegionSpawner(World& world, Entity holder, RegionModel& model, StreamContext& context);

    /// Returns whether it has finished.
    [[nodiscard]] bool go_on(World& world, Allowance& allowance);
    /// Enables the entities, with those that have arrived meanwhile, and forgets the records. `level_seconds` is the
    /// clock of the other regions' animated tiles.
    void wake(World& world, double level_seconds);

private:
    void leave_out_orphans();
    [[nodiscard]] Entity id_of(EntityKey key) const noexcept;
    void spawn(World& world, std::size_t index);
    void relate(World& world, std::size_t index);

    Entity holder_;
    RegionModel& model_;
    StreamContext& context_;
    std::function<Entity(Entity)> resolve_;
    std::vector<Entity> ids_;  ///< For each of the model's entities; null if it is gone.
    std::vector<Entity> unused_placeholders_;
    std::vector<Entity> levels_;
    std::vector<std::size_t> with_relations_;
    std::vector<const ComponentType*> inserted_;
    std::size_t next_ = 0;
    std::size_t next_related_ = 0;
};

}  // namespace kitloft::detail

#include "stream/phases/references.hpp"

#include <functional>
#include <vector>

#include <kitloft/stream/components.hpp>

#include "ecs/world_access.hpp"
#include "stream/region_memory.hpp"

namespace kitloft::detail {
namespace {

class ReferenceSearch {
public:
    ReferenceSearch(const World& world, Entity holder) : world_(world), inside_(slot_count(world) + std::size_t{1}) {
        for (const Entity entity : descendants_of(world, holder)) inside_[entity.index()] = true;
    }

    void search_components(const TrackedType& type) {
        const ValueType& value_type = *SchemaAccess::type(*type.description).value;
        for_each_with(world_, type.id, [&](std::span<const std::uint32_t> slots, std::span<const ValueArray> columns) {
            for (std::size_t row = 0; row < slots.size(); ++row) {
                if (!inside_[slots[row]]) search(ValueAccess::refer(value_type, columns.front().at(row)));
            }
        });
    }

    /// `description` is null if its values are not described.
    void search_relations(TypeId type, const Description* description) {
        const ValueType* value_type = description != nullptr ? SchemaAccess::type(*description).value : nullptr;
        const bool has_references = value_type != nullptr && can_contain(*value_type, ValueKind::entity);
        for_each_relation(world_, type, [&](Entity from, Entity to, const void* value) {
            if (inside_[from.index()] && inside_[to.index()]) return;
            note(from);
            note(to);
            // Its value stays in the world as it is, whichever region falls asleep first.
            if (has_references) search(ValueAccess::refer(*value_type, value));
        });
    }

    void search(ValueView value) {
        for_each_entity(value, [this](Entity entity) { note(entity); });
    }

    [[nodiscard]] const std::vector<Entity>& found() const noexcept { return found_; }

private:
    void note(Entity entity) {
        if (world_.alive(entity) && inside_[entity.index()]) found_.push_back(entity);
    }

    const World& world_;
    std::vector<bool> inside_;  ///< By the entity's index.
    std::vector<Entity> found_;
};

}  // namespace

void keep_id(World& world, Entity entity) {
    if (!world.has<KeepsId>(entity)) world.add<KeepsId>(entity);
}

void keep_referenced_ids(World& world, Entity holder, const TrackedTypes& types) {
    ReferenceSearch search{world, holder};
    for (const TrackedType& type : types.all()) {
        if (type.has_references) search.search_components(type);
    }
    for (const ComponentType* stored : relation_types_in_use(world)) {
        const TypeId type{*stored->info};
        search.search_relations(type, types.schema().find_relation(type));
    }
    for (const Description* resource : types.schema().resources()) {
        if (!can_contain(*SchemaAccess::type(*resource).value, ValueKind::entity)) continue;
        if (const ValueView value = resource->find(world, {})) search.search(value);
    }
    for (const Entity entity : search.found()) keep_id(world, entity);
}

}  // namespace kitloft::detail

#include "reflect/transfer/written_types.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "ecs/world_access.hpp"

namespace kitloft::detail {
namespace {

/// `types_of` gives an entity's types of one kind, and `in_use` the world's.
template <class TypesOf>
Result<void> expect_kind_described(const SchemaState& schema, const DescriptionList& described, const std::string& kind,
                                   std::span<const ComponentType* const> in_use, std::span<const Entity> entities,
                                   const TypesOf& types_of) {
    std::vector<TypeId> undescribed;
    for (const ComponentType* stored : in_use) {
        const TypeId type{*stored->info};
        if (!stored->skipped && !schema.skipped.contains(type) && described.find(type) == nullptr) {
            undescribed.push_back(type);
        }
    }
    if (undescribed.empty()) return {};
    for (const Entity entity : entities) {
        const std::vector<TypeId> types = types_of(entity);
        const auto found = std::ranges::find_first_of(types, undescribed);
        if (found == types.end()) continue;
        const std::string name{found->name()};
        std::string message = "entity " + to_string(entity);
        message.append(": the ").append(kind).append(" ").append(name).append(" is not described.\nCall ");
        message.append(kind).append("<").append(name).append(">(name) on the schema to write it, or skip<");
        message.append(name).append(">() to leave it out.");
        return Error{message, ErrorCode::unsupported};
    }
    return {};
}

}  // namespace

std::vector<const Description*> written_types(const SchemaState& schema, const DescriptionList& list) {
    std::vector<const Description*> types = list.in_order;
    std::erase_if(types, [&schema](const Description* type) { return schema.skipped.contains(type->type()); });
    std::ranges::sort(
        types, {}, [](const Description* type) -> const std::string& { return SchemaAccess::type(*type).saved_name; });
    return types;
}

Result<void> expect_types_described(const World& world, const SchemaState& schema, std::span<const Entity> entities) {
    Result<void> components =
        expect_kind_described(schema, schema.components, "component", component_types_in_use(world), entities,
                              [&world](Entity entity) { return world.component_types(entity); });
    if (!components) return components;
    return expect_kind_described(
        schema, schema.relations, "relation", relation_types_in_use(world), entities, [&world](Entity entity) {
            std::vector<TypeId> types = world.relation_types(entity);
            std::erase_if(types, [&](TypeId type) { return world.targets(entity, type).empty(); });
            return types;
        });
}

}  // namespace kitloft::detail

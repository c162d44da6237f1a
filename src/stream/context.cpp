#include "stream/context.hpp"

#include <kitloft/ecs/world.hpp>

#include "ecs/world_access.hpp"

namespace kitloft::detail {

void StreamContext::warn_once(const std::string& message) {
    if (warned.insert(message).second) options.log.write(LogLevel::warning, message);
}

void StreamContext::note_untracked(const World& world, TypeId type) {
    if (!checked_types.insert(type).second) return;
    const SchemaState& schema = *SchemaAccess::state(types.schema());
    if (schema.skipped.contains(type) || schema.components.find(type) != nullptr) return;
    for (const auto& in_use : {component_types_in_use(world), relation_types_in_use(world)}) {
        for (const ComponentType* stored : in_use) {
            if (TypeId{*stored->info} == type && stored->skipped) return;
        }
    }
    const std::string name{type.name()};
    warn_once("streaming leaves out " + name + ", which is not described.\nDescribe it in the schema, or call skip<" +
              name + ">() there if an observer adds it again.");
}

}  // namespace kitloft::detail

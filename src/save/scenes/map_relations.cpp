#include "save/scenes/map_relations.hpp"

#include <algorithm>
#include <span>
#include <string>

#include "core/quote.hpp"
#include "save/scenes/plan.hpp"

namespace kitloft::detail {
namespace {

/// "Owes#2.purse.coins", taken apart.
struct RelationProperty {
    const Description* description = nullptr;  ///< Null if it names no relation.
    std::string_view group{};                  ///< "#2", or empty.
    std::string_view path{};
};

RelationProperty parse_relation_property(const Schema& schema, std::string_view name) {
    if (schema.relations().empty()) return {};
    // A relation's own name may have dots, or a "#".
    for (std::size_t end = name.size(); end != std::string_view::npos && end > 0;
         end = name.find_last_of(".#", end - 1)) {
        const Description* description = schema.find_relation(name.substr(0, end));
        if (description == nullptr || description->internal()) continue;
        const std::size_t dot = std::min(name.find('.', end), name.size());
        return {description, name.substr(end, dot - end), name.substr(std::min(dot + 1, name.size()))};
    }
    return {};
}

bool gives_targets(const Schema& schema, std::string_view name, const Property& property) {
    const RelationProperty named = parse_relation_property(schema, name);
    if (named.description == nullptr || !named.path.empty()) return false;
    // Where a component has the same name, a property of any other type is that component's.
    const bool holds_objects = property.type == PropertyType::object || property.type == PropertyType::list;
    return holds_objects || schema.find_component(name) == nullptr;
}

}  // namespace

std::vector<const Property*> relations_first(const Properties& properties, const Schema& schema) {
    std::vector<const Property*> ordered;
    std::vector<const Property*> others;
    for (const Property& property : properties.items) {
        const std::string_view name = std::string_view{property.name}.substr(property.name.rfind('/') + 1);
        (gives_targets(schema, name, property) ? ordered : others).push_back(&property);
    }
    ordered.insert(ordered.end(), others.begin(), others.end());
    return ordered;
}

bool ObjectRelations::names_targets(std::string_view name, const Property& property) const {
    return gives_targets(schema_, name, property);
}

Result<void> ObjectRelations::add_targets(Entity from, std::string_view name, const Property& property) {
    const RelationProperty named = parse_relation_property(schema_, name);
    const std::size_t first = relations_.size();
    using Objects = std::span<const Property>;
    const bool is_list = property.type == PropertyType::list;
    for (const Property& object : is_list ? Objects{property.members.items} : Objects{&property, 1}) {
        if (Result<void> added = add_target(*named.description, from, object); !added) return added;
    }
    groups_[{from, named.description->name(), named.group}] = {first, relations_.size()};
    return {};
}

Result<void> ObjectRelations::add_target(const Description& description, Entity from, const Property& object) {
    if (object.type != PropertyType::object) {
        return Error{std::string{description.name()} +
                     " is a relation. Make this an object property, or a list of those, to name its target."};
    }
    const Result<Entity> to = reader_.read_entity(object);
    if (!to) return to.error();
    if (!*to) return {};
    if (has_one_target(description) && !sole_targets_.emplace(from, description.name()).second) {
        return Error{std::string{description.name()} + " allows one target, and this is a second. Remove one."};
    }
    relations_.push_back({&description, from, *to, description.make()});
    return {};
}

bool ObjectRelations::names_data(std::string_view name) const {
    return parse_relation_property(schema_, name).description != nullptr;
}

Result<void> ObjectRelations::set_data(Entity from, std::string_view name, const Property& property) {
    const RelationProperty named = parse_relation_property(schema_, name);
    const auto group = groups_.find({from, named.description->name(), named.group});
    if (group == groups_.end()) {
        return Error{"the relation has no target. Add an object property " +
                     in_quotes(std::string{named.description->name()}.append(named.group)) + "."};
    }
    const auto set_in = [&](OwnedValue& data) -> Result<void> {
        const Result<ValueRef> field = field_at(data.edit(), named.path);
        if (!field) return field.error();
        const Result<Node> json = reader_.read(property, *field);
        return json ? Result<void>{} : json.error();
    };
    const auto [first, end] = group->second;
    if (first == end) {
        // A mistake is reported though the target is unset.
        OwnedValue unused = named.description->make();
        return set_in(unused);
    }
    for (std::size_t index = first; index < end; ++index) {
        if (Result<void> done = set_in(relations_[index].data); !done) return done;
    }
    return {};
}

}  // namespace kitloft::detail

#include "save/scenes/write_contents.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "assets/paths.hpp"
#include "json/parse.hpp"
#include "reflect/json_values.hpp"
#include "reflect/schema_state.hpp"
#include "save/scenes/relation_targets.hpp"

namespace kitloft::detail {
namespace {

bool sets_nothing(const Node& fields) noexcept {
    return fields.kind == Node::Kind::object && fields.children.empty();
}

Error with_owner(const Error& error, const Description& description, Entity owner) {
    return {std::string{description.name()} + " of entity " + to_string(owner) + ": " + error.message, error.code};
}

Node versions_object(const std::map<std::string_view, int>& versions) {
    Node object{Node::Kind::object};
    for (const auto& [name, version] : versions) object.add(name, json_integer(version));
    return object;
}

}  // namespace

void put_unless_empty(Node& object, std::string_view key, Node value) {
    if (!value.children.empty()) object.add(key, std::move(value));
}

Result<void> ContentsWriter::write(Entity entity, const Part& planned, std::span<const Entity> entities, Node& into) {
    // `Entity{}` stands for a root above the whole world.
    if (entity && world_->enabled_self(entity) != planned.enabled) {
        into.add("enabled", json_boolean(!planned.enabled));
        format_ = scene_format;
    }
    const Result<void> done = write_components(entity, planned, entities, into);
    return done ? write_relations(entity, planned, entities, into) : done;
}

void ContentsWriter::write_header(Node& top) const {
    top.add(scene_format_key, json_integer(format_));
    put_unless_empty(top, "versions", versions_object(versions_));
    put_unless_empty(top, "relation_versions", versions_object(relation_versions_));
}

/// The entity's components that a scene can hold, in the order in which it would add them.
Result<std::vector<PartComponent>> ContentsWriter::components_of(Entity entity, const std::vector<TypeId>& types) {
    std::vector<PartComponent> components;
    for (const TypeId type : types) {
        const Description* description = schema_->find_component(type);
        if (is_skipped(type) || (description != nullptr && description->internal())) continue;
        if (description != nullptr) {
            if (const Result<void> whole = check_once(*description); !whole) return whole.error();
            components.push_back({description});
        } else if (!options_.skip_undescribed && !is_required(*schema_, types, type)) {
            return Error{"entity " + to_string(entity) + " has a " + std::string{type.name()} +
                             ", which is not described. Give it to Schema::component or to Schema::skip.",
                         ErrorCode::unsupported};
        }
    }
    sort_components(components);
    return components;
}

Result<void> ContentsWriter::write_components(Entity entity, const Part& planned, std::span<const Entity> entities,
                                              Node& into) {
    const std::vector<TypeId> types = world_->component_types(entity);
    const Result<std::vector<PartComponent>> components = components_of(entity, types);
    if (!components) return components.error();

    Node written{Node::Kind::object};
    for (const PartComponent& component : *components) {
        const Description& description = *component.description;
        const PartComponent* base = planned.find(description);
        const OwnedValue before = base != nullptr ? base->make(entities) : description.make();
        const bool is_tag = SchemaAccess::state(*schema_)->tags_in_scenes.contains(description.type());
        const ValueView value = is_tag ? before.view() : description.find(*world_, entity);
        Node fields;
        if (Result<void> done = write_value(value, before.view(), fields); !done) {
            return with_owner(done.error(), description, entity);
        }
        if (sets_nothing(fields) && (base != nullptr || is_required(*schema_, types, description.type()))) continue;
        written.add(description.name(), std::move(fields));
        if (!is_kitloft_component(description)) {
            versions_[description.name()] = description.version();
        } else if (description.version() > 1) {
            versions_[SchemaAccess::type(description).saved_name] = description.version();
        }
    }
    for (const PartComponent& component : planned.components) {
        if (!component.description->find(*world_, entity)) written.add(component.description->name(), {});
    }
    put_unless_empty(into, "components", std::move(written));
    return {};
}

/// The types of the entity's relations that a scene can hold, and those of the part's, by name.
Result<std::vector<const Description*>> ContentsWriter::relations_of(Entity entity, const Part& planned) {
    std::vector<const Description*> types;
    types.reserve(planned.relations.size());
    for (const PartRelation& relation : planned.relations) types.push_back(relation.data.description);
    for (const TypeId type : world_->relation_types(entity)) {
        if (world_->targets(entity, type).empty()) continue;
        if (const Description* description = schema_->find_relation(type)) {
            if (!description->internal()) types.push_back(description);
        } else if (!options_.skip_undescribed && !is_skipped(type)) {
            return Error{"entity " + to_string(entity) + " has a relation " + std::string{type.name()} +
                             ", which is not described. Give it to Schema::relation or to Schema::skip.",
                         ErrorCode::unsupported};
        }
    }
    std::erase_if(types, [this](const Description* description) { return is_skipped(description->type()); });
    std::ranges::sort(types, {}, &Description::name);
    types.erase(std::unique(types.begin(), types.end()), types.end());
    return types;
}

Result<void> ContentsWriter::write_relations(Entity entity, const Part& planned, std::span<const Entity> entities,
                                             Node& into) {
    const Result<std::vector<const Description*>> types = relations_of(entity, planned);
    if (!types) return types.error();
    Node written{Node::Kind::object};
    for (const Description* description : *types) {
        if (Result<void> whole = check_once(*description); !whole) return whole;
        Node targets{Node::Kind::object};
        if (Result<void> done = write_targets(entity, *description, planned, entities, targets); !done) {
            return with_owner(done.error(), *description, entity);
        }
        if (targets.children.empty()) continue;
        written.add(description->name(), shorten_targets(std::move(targets)));
        relation_versions_[description->name()] = description->version();
        format_ = scene_format;
    }
    put_unless_empty(into, "relations", std::move(written));
    return {};
}

Result<void> ContentsWriter::write_targets(Entity entity, const Description& description, const Part& planned,
                                           std::span<const Entity> entities, Node& into) {
    std::unordered_map<Entity, const PartComponent*> from_prefab;
    for (const PartRelation& relation : planned.relations) {
        // A target that has left its place is written as removed, which takes the prefab's relation with it.
        const Entity target = entities[relation.target];
        if (relation.data.description != &description || !target) continue;
        from_prefab.emplace(target, &relation.data);
        const bool replaced = has_one_target(description) && !world_->targets(entity, description.type()).empty();
        if (replaced || description.find(*world_, entity, target)) continue;
        if (const auto key = keys_->find(target); key != keys_->end()) into.add(key->second, {});
    }
    for (const Entity target : world_->targets(entity, description.type())) {
        const auto key = keys_->find(target);
        if (key == keys_->end()) {
            return Error{"its target " + to_string(target) +
                         " is outside the scene. Write a root that is above both, or unrelate them."};
        }
        const auto base = from_prefab.find(target);
        const OwnedValue before = base != from_prefab.end() ? base->second->make(entities) : description.make();
        Node fields;
        if (Result<void> done = write_value(description.find(*world_, entity, target), before.view(), fields); !done)
            return done;
        if (base == from_prefab.end() || !sets_nothing(fields)) into.add(key->second, std::move(fields));
    }
    return {};
}

bool ContentsWriter::is_skipped(TypeId type) const {
    return SchemaAccess::state(*schema_)->skipped.contains(type);
}

Result<void> ContentsWriter::check_once(const Description& description) {
    return checked_.insert(&description).second ? expect_described(description) : Result<void>{};
}

/// An empty object if nothing differs, whatever the value's kind.
Result<void> ContentsWriter::write_value(ValueView value, ValueView before, Node& into) {
    into.kind = Node::Kind::object;
    if (value.kind() != ValueKind::record && same_value(value, before)) return {};
    Result<void> done = write_changes(value, before, into);
    if (!done || into.kind != Node::Kind::null) return done;
    return Error{"it is empty, and in a scene null would remove it. Make it a field of a struct.",
                 ErrorCode::unsupported};
}

Result<void> ContentsWriter::write_whole(ValueView value, Node& into) {
    std::string text;
    const JsonWriting writing{.entity = [this](Entity entity) { return reference_to(entity); },
                              .path = [this](const AnyHandle& handle) { return path_to(handle); }};
    if (Result<void> done = write_json(value, text, writing); !done) return done;
    constexpr std::size_t most_values = 64;  // No list of more fits on one line.
    const std::string& kept = text.size() > most_values ? long_values_.emplace_back(std::move(text)) : text;
    return parse_json(kept, into,
                      {.limit_bytes = UINT64_MAX,
                       .holds_data = [](std::span<const OpenContainer>) { return true; },
                       .most_data_values = most_values});
}

Result<void> ContentsWriter::write_changes(ValueView value, ValueView before, Node& into) {
    if (value.kind() != ValueKind::record) return write_whole(value, into);
    into.kind = Node::Kind::object;
    for (std::size_t field = 0; field < value.size(); ++field) {
        if (same_value(value.at(field), before.at(field))) continue;
        Node changed;
        if (Result<void> done = write_changes(value.at(field), before.at(field), changed); !done) return done;
        into.add(value.name_at(field), std::move(changed));
    }
    return {};
}

Result<Node> ContentsWriter::reference_to(Entity entity) const {
    if (const auto found = keys_->find(entity); found != keys_->end()) return json_text(found->second);
    if (!world_->alive(entity)) return Node{};
    return Error{"it names entity " + to_string(entity) +
                 ", which is outside the scene. Write a root that is above both, or clear the field."};
}

std::string ContentsWriter::path_to(const AnyHandle& asset) {
    if (used_.insert(asset).second) used_in_order_.push_back(asset);
    return route_between(folder_of(path_), folder_of(asset.path())).append(name_of(asset.path()));
}

}  // namespace kitloft::detail

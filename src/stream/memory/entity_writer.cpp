#include "stream/memory/entity_writer.hpp"

#include <algorithm>

#include "json/parse.hpp"
#include "json/print.hpp"
#include "reflect/saved_game/save_format.hpp"
#include "stream/memory/record_format.hpp"

namespace kitloft::detail {
namespace {

std::string& next_item(std::string& list) {
    return list.empty() ? list : list += ',';
}

void append_list(std::string_view key, const std::string& items, std::string& out) {
    if (!items.empty()) out.append(",\"").append(key).append("\":[").append(items) += ']';
}

}  // namespace

EntityWriter::EntityWriter(const World& world, Entity holder, StreamContext& context)
    : world_(world), holder_(holder), context_(context), file_keys_(world.get<RegionMemory>(holder).file_keys) {
    // One that has left counts as another, so that its id is written.
    key_of_ = [this](Entity entity) {
        return is_inside(entity) ? key_of(world_, entity) : world_.alive(entity) ? entity.bits() : 0;
    };
    writing_.entity = [this](Entity entity) -> Result<Node> {
        if (is_inside(entity)) return json_text(key_text(key_of(world_, entity)));
        if (!world_.alive(entity)) return Node{};
        outsiders_.push_back(entity);
        return json_text(to_string(entity));
    };
}

bool EntityWriter::is_inside(Entity entity) const noexcept {
    return entity != holder_ && root_of(world_, entity) == holder_;
}

bool EntityWriter::is_of_file(Entity entity) const noexcept {
    const StreamOrigin* origin = origin_of(world_, entity);
    return origin != nullptr && !origin->baseline.empty() && std::ranges::binary_search(file_keys_, origin->key);
}

bool EntityWriter::write(Entity entity, std::string& out) {
    const bool of_file = is_of_file(entity);
    const BaselineReader baseline{of_file ? origin_of(world_, entity)->baseline : std::span<const std::uint64_t>{},
                                  context_.types};
    for (std::string* part : {&members_, &set_, &changed_, &removed_}) part->clear();
    if (!of_file) members_ = R"(,"whole":true)";
    write_links(entity, baseline);
    write_relations(entity, baseline);
    write_components(entity, baseline);
    write_unknown(entity);
    append_list("set", set_, members_);
    append_list("changed", changed_, members_);
    append_list("removed", removed_, members_);
    if (members_.empty()) return of_file;
    out += R"({"key":)";
    append_key(key_of(world_, entity), out);
    out.append(members_) += "}\n";
    return of_file;
}

void EntityWriter::write_links(Entity entity, const BaselineReader& baseline) {
    const Entity parent = world_.parent(entity);
    const EntityKey parent_key = parent != holder_ ? key_of(world_, parent) : 0;
    const bool has_new_parent = baseline.differs(BaselineLink::parent, parent_key);
    if (has_new_parent) {
        members_ += R"(,"parent":)";
        append_key(parent_key, members_);
    }
    const bool enabled = world_.enabled_self(entity);
    if (baseline.differs(BaselineLink::disabled, enabled ? 0 : 1))
        members_ += enabled ? R"(,"enabled":true)" : R"(,"enabled":false)";
    // A patch may take the parent out of the file, and what the game put there is not to go with it.
    if (!has_new_parent || !is_of_file(parent)) return;
    if (const std::optional<glm::vec3> position = position_of(world_, entity, context_.is_3d)) {
        members_ += R"(,"position":)";
        append_position(*position, members_);
    }
}

void EntityWriter::write_relations(Entity entity, const BaselineReader& baseline) {
    // One that leads outside stays in the world, on the placeholder.
    std::vector<Relation> relations;
    std::uint64_t hash = 0;
    for (const TypeId type : world_.relation_types(entity)) {
        const Description* description = context_.types.find_relation(type);
        for (const Entity target : world_.targets(entity, type)) {
            if (!is_inside(target)) continue;
            if (description == nullptr) {
                context_.note_untracked(world_, type);
                break;
            }
            relations.push_back({description, target});
            hash += hash_relation(*description, key_of_(target), description->find(world_, entity, target), key_of_);
        }
    }
    if (!baseline.differs(BaselineLink::relations, hash)) return;
    std::string list;
    for (const auto& [description, target] : relations) {
        if (!open_item(list, *description, description->find(world_, entity, target), nullptr)) continue;
        append_key(key_of_(target), list += ',');
        list += ']';
    }
    members_.append(R"(,"relations":[)").append(list) += ']';
}

void EntityWriter::write_components(Entity entity, const BaselineReader& baseline) {
    const bool animated = world_.has<AnimatedTile>(entity);
    for (const TypeId id : world_.component_types(entity)) {
        if (const TrackedType* type = context_.types.find(id)) {
            write_component(*type, type->description->find(world_, entity), baseline, animated);
        } else if (id != type_id<UnknownValues>()) {
            context_.note_untracked(world_, id);
        }
    }
    baseline.each_component([&](const TrackedType& type) {
        if (type.description->find(world_, entity)) return;
        print_json_text(SchemaAccess::type(*type.description).saved_name, next_item(removed_));
    });
}

void EntityWriter::write_component(const TrackedType& type, ValueView value, const BaselineReader& baseline,
                                   bool animated) {
    const bool is_new = !baseline.has(type);
    bool matters = is_new;
    differing_.clear();
    type.each_field(value, [&](const TrackedField& field, ValueView part) {
        if (is_new ? field.is_default(part) : !baseline.differs(field, part, key_of_)) return;
        differing_.push_back(&field);
        matters |=
            field.role == TrackedField::Role::state || (field.role == TrackedField::Role::tile_frame && !animated);
    });
    std::string& list = is_new ? set_ : changed_;
    if (!matters || !open_item(list, *type.description, value, type.writes_in_part ? &differing_ : nullptr)) return;
    if (!is_new) {
        for (const TrackedField* field : differing_) list.append(1, ',').append(std::to_string(field->address));
    }
    list += ']';
}

void EntityWriter::write_unknown(Entity entity) {
    if (const StreamOrigin* origin = origin_of(world_, entity)) {
        for (const std::string& item : origin->unknown) next_item(set_) += item;
    }
    const auto* loaded = world_.find<UnknownValues>(entity);
    if (loaded == nullptr) return;
    for (const UnknownValue& value : loaded->values) {
        Node declaration;
        const Node* version = parse_json(value.type->declaration, declaration) ? declaration.find("version") : nullptr;
        print_json_text(value.type->name, next_item(set_) += '[');
        set_.append(1, ',').append(std::to_string(version != nullptr ? version->integer : 1));
        set_.append(1, ',').append(value.json) += ']';
    }
}

bool EntityWriter::open_item(std::string& list, const Description& description, ValueView value,
                             const std::vector<const TrackedField*>* fields) {
    const std::size_t start = list.size();
    print_json_text(SchemaAccess::type(description).saved_name, next_item(list) += '[');
    list.append(1, ',').append(std::to_string(description.version())) += ',';
    Result<void> written;
    if (fields == nullptr) {
        written = write_json(value, list, writing_, description.name());
    } else {
        list += '{';
        std::size_t last = SIZE_MAX;
        for (const TrackedField* field : *fields) {
            if (field->outer == last || !written) continue;
            if (std::exchange(last, field->outer) != SIZE_MAX) list += ',';
            print_json_text(value.name_at(last), list);
            written = write_json(value.at(last), list += ':', writing_, description.name());
        }
        list += '}';
    }
    if (written) return true;
    list.resize(start);
    context_.warn_once("streaming leaves out " + written.error().message);
    return false;
}

}  // namespace kitloft::detail

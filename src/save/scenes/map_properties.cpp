#include "save/scenes/map_properties.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "core/quote.hpp"
#include "json/parse.hpp"
#include "reflect/json_values.hpp"
#include "reflect/value_walk.hpp"
#include "save/scenes/plan.hpp"

namespace kitloft::detail {
namespace {

/// Null if the type has no place for such a member.
const ValueType* member_type(const ValueType* whole, const std::string& name) {
    if (whole == nullptr) return nullptr;
    if (whole->kind == ValueKind::list || has_keys(*whole)) return whole->element;
    for (const FieldType& field : whole->fields) {
        if (field.name == name || std::ranges::count(field.former_names, name) != 0) return field.type;
    }
    return nullptr;
}

/// An LDtk reference can lead to another level, where it has no entity. Text takes its iid, and a struct whichever of
/// "iid" and "map" it has.
std::optional<Node> json_of_reference(const Property& property, const ValueType* wanted) {
    if (property.members.items.empty() || wanted == nullptr) return std::nullopt;
    if (wanted->kind == ValueKind::text) return json_text(property.members.text("iid"));
    if (wanted->kind != ValueKind::record) return std::nullopt;
    Node whole{Node::Kind::object};
    for (const Property& member : property.members.items) {
        if (member_type(wanted, member.name) != nullptr) whole.add(member.name, json_text(member.text));
    }
    return whole;
}

Node json_of(const Property& property, const ValueType* wanted) {
    while (wanted != nullptr && wanted->kind == ValueKind::optional) wanted = wanted->element;
    const bool wants_text = wanted == nullptr || wanted->kind == ValueKind::text;
    switch (property.type) {
        case PropertyType::boolean:
            return json_boolean(property.number != 0);
        case PropertyType::object:
            if (std::optional<Node> reference = json_of_reference(property, wanted)) return std::move(*reference);
            if (property.number == 0) return {};
            [[fallthrough]];
        case PropertyType::integer:
        case PropertyType::number:
            if (property.number != std::floor(property.number) || std::abs(property.number) > 0x1p53) {
                return json_number(property.number);
            }
            return json_integer(static_cast<std::int64_t>(property.number));
        case PropertyType::color: {
            ValueTypes types;
            std::string text;
            write_json(ValueAccess::refer(value_type<Color>(types), &property.color), text, {});
            Node color;
            parse_json(text, color);
            return color;
        }
        case PropertyType::record:
        case PropertyType::list: {
            Node whole{property.type == PropertyType::list ? Node::Kind::array : Node::Kind::object};
            for (const Property& member : property.members.items) {
                whole.add(member.name, json_of(member, member_type(wanted, member.name)));
            }
            return whole;
        }
        case PropertyType::file:
            if (property.text.empty() && !wants_text) return {};
            break;
        case PropertyType::text:
            // The editor has no type for a vector, so text may spell any value as a scene would.
            if (Node spelled; !wants_text && parse_json(property.text, spelled)) return spelled;
            break;
    }
    return json_text(property.text);
}

Result<Entity> entity_of_object(const EntitiesByObject& entities, const Node& id) {
    if (id.kind != Node::Kind::integer || id.integer != static_cast<int>(id.integer)) {
        return Error{"expected an object, but found " + id.summary()};
    }
    const auto found = entities.find(static_cast<int>(id.integer));
    if (found != entities.end()) return found->second;
    return Error{"object " + std::to_string(id.integer) + " is not an entity. Give it a prefab's class"};
}

}  // namespace

Result<ValueRef> field_at(ValueRef whole, std::string_view path) {
    ValueRef field = whole;
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find('.'));
        path.remove_prefix(std::min(name.size() + 1, path.size()));
        const ValueRef inner = field.find(name);
        if (!inner) {
            NameSuggester nearest{name};
            for (std::size_t i = 0; i < field.size(); ++i) nearest.offer(field.name_at(i));
            return Error{"there is no field " + in_quotes(name) + "." + nearest.advice("Check the name.")};
        }
        field = inner;
    }
    return field;
}

Result<Node> FieldReader::read(const Property& property, ValueRef into) const {
    Node json = json_of(property, &ValueAccess::type(into));
    const JsonReading reading{.asset = [this](const AssetRequest& asked) -> Result<AnyHandle> {
                                  return asked.handle_type->load({.assets = assets, .where = where}, asked.path,
                                                                 asked.options);
                              },
                              .entity = [this](const Node& id) { return entity_of_object(*entities, id); },
                              .refuse_unknown_fields = true};
    if (const Result<void> filled = read_json(json, into, reading); !filled) return filled.error();
    return json;
}

Result<Entity> FieldReader::read_entity(const Property& property) const {
    const Node id = json_of(property, nullptr);
    if (id.kind == Node::Kind::null) return Entity{};
    Result<Entity> entity = entity_of_object(*entities, id);
    return entity ? entity : Error{entity.error().message + "."};
}

}  // namespace kitloft::detail

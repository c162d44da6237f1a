#include "formats/tiled/properties.hpp"

#include <cmath>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "formats/tiled/references.hpp"

namespace kitloft::detail {
namespace {

/// In the order of `PropertyType`.
PropertyType read_type(const Fields& fields, std::string_view key) {
    return static_cast<PropertyType>(
        fields.choice(key, {"string", "int", "float", "bool", "color", "file", "object", "class", "list"}));
}

/// JSON does not give the types of a class's members.
PropertyType likely_type(const Node& value) {
    switch (value.kind) {
        case Node::Kind::boolean:
            return PropertyType::boolean;
        case Node::Kind::number:
            return value.number == std::floor(value.number) ? PropertyType::integer : PropertyType::number;
        case Node::Kind::array:
            return PropertyType::list;
        case Node::Kind::object:
            return PropertyType::record;
        default:
            return PropertyType::text;
    }
}

/// False if the value was saved when its class gave the member another type.
bool holds_type(const Node& value, PropertyType type) {
    using enum PropertyType;
    const PropertyType likely = likely_type(value);
    if (likely == text)
        return type == text || type == file || (type == color && (value.text.empty() || value.text[0] == '#'));
    return type == likely || (likely == integer && (type == number || type == object));
}

/// Reads properties that are `level` deep in others.
struct PropertyReader {
    ProjectClasses& classes;
    int level = 0;

    [[nodiscard]] Properties read_all(const Fields& owner) const {
        const std::optional<Fields> all = owner.child("properties");
        if (!all) return {};
        if (all->node().kind == Node::Kind::array || all->is_xml()) return read_each(all->objects());
        return read_plain(*all, owner.child("propertytypes"), nullptr);
    }

    [[nodiscard]] Properties read_each(const std::vector<Fields>& items) const {
        Properties properties;
        properties.items.reserve(items.size());
        for (const Fields& fields : items) properties.items.push_back(read_one(fields));
        return properties;
    }

    [[nodiscard]] Property read_one(const Fields& fields) const {
        // A project spells the first with a capital, and an object types file has its own word for the second.
        Property property{.name = std::string{fields.text("name")},
                          .type = read_type(fields, "type"),
                          .custom_type = std::string{fields.text("propertytype", fields.text("propertyType"))}};
        const std::string_view key = fields.has("default") && !fields.has("value") ? "default" : "value";
        const Node* value = fields.node().find(key);
        if (value != nullptr && !fields.has("type")) property.type = likely_type(*value);
        read_value(property, fields, key);
        return property;
    }

    [[nodiscard]] Properties read_plain(const Fields& values, const std::optional<Fields>& types,
                                        const ClassDefaults* of_class) const {
        std::unordered_map<std::string_view, PropertyType> stated;
        if (types) {
            for (const Fields& type : types->children())
                stated.emplace(type.node().name, read_type(type, Fields::itself));
        }
        Properties properties;
        std::unordered_set<const Property*> typed;  // A key that is repeated must not copy its type's name again.
        for (const Fields& field : values.children()) {
            const Node& value = field.node();
            if (value.kind == Node::Kind::null) continue;
            const auto type = stated.find(value.name);
            Property property{.name = value.name, .type = type != stated.end() ? type->second : likely_type(value)};
            const Property* member = of_class != nullptr ? of_class->find(value.name) : nullptr;
            if (member != nullptr && holds_type(value, member->type) && typed.insert(member).second) {
                property.type = member->type;
                property.custom_type = member->custom_type;
            }
            read_value(property, field, Fields::itself);
            properties.items.push_back(std::move(property));
        }
        return properties;
    }

    /// Reads the field `key` of `holder` as the property's type.
    void read_value(Property& property, const Fields& holder, std::string_view key) const {
        const std::optional<Fields> value = holder.child(key);
        const PropertyReader inner{classes, level + 1};
        switch (property.type) {
            case PropertyType::text:
            case PropertyType::file:
                // XML puts a text of several lines inside the element.
                property.text = value ? holder.text(key) : std::string_view{holder.node().text};
                if (property.type == PropertyType::file) property.text = path_from_root(holder.file(), property.text);
                break;
            case PropertyType::integer:
            case PropertyType::number:
            case PropertyType::object:
                property.number = holder.precise(key);
                break;
            case PropertyType::boolean:
                property.number = holder.boolean(key) ? 1 : 0;
                break;
            case PropertyType::color:
                property.color = holder.color(key).value_or(Color{0, 0, 0, 0});
                break;
            case PropertyType::record: {
                const ClassDefaults* defaults = classes.find(property.custom_type, ClassUse::property, inner.level);
                if (holder.failed()) break;
                property.members = value ? inner.read_plain(*value, std::nullopt, defaults) : inner.read_all(holder);
                classes.fill(property.members, defaults, holder);
                break;
            }
            case PropertyType::list:
                property.members = inner.read_each(holder.list(key, "item"));
                break;
        }
    }
};

}  // namespace

Properties read_properties(const Fields& owner, ProjectClasses& classes) {
    return PropertyReader{classes}.read_all(owner);
}

Property read_class_member(const Fields& member, ProjectClasses& classes, int level) {
    return PropertyReader{classes, level}.read_one(member);
}

Properties read_plain_properties(const Fields& values, const std::optional<Fields>& types, ProjectClasses& classes) {
    return PropertyReader{classes}.read_plain(values, types, nullptr);
}

void inherit(Properties& properties, const Properties& base) {
    if (base.items.empty()) return;
    if (properties.items.empty()) {
        properties = base;
        return;
    }
    // Reserved first, so that the names stay where the views point.
    properties.items.reserve(properties.items.size() + base.items.size());
    std::unordered_set<std::string_view> own;
    for (const Property& property : properties.items) own.insert(property.name);
    for (const Property& property : base.items) {
        if (!own.contains(property.name)) properties.items.push_back(property);
    }
}

std::string_view read_class(const Fields& owner, std::string_view fallback) {
    return owner.text("class", owner.text("type", fallback));
}

}  // namespace kitloft::detail

#include <string>

#include "formats/ldtk/level_reader.hpp"
#include "formats/tiled/references.hpp"

namespace kitloft::detail {
namespace {

using IdsByIid = std::unordered_map<std::string_view, int>;

PropertyType property_type_of(std::string_view type) {
    if (type == "Int") return PropertyType::integer;
    if (type == "Float") return PropertyType::number;
    if (type == "Bool") return PropertyType::boolean;
    if (type == "Color") return PropertyType::color;
    if (type == "FilePath") return PropertyType::file;
    if (type == "EntityRef") return PropertyType::object;
    return type == "Point" || type == "Tile" ? PropertyType::record : PropertyType::text;
}

Property number_property(const char* name, double number) {
    return {.name = name, .type = PropertyType::number, .number = number};
}

void give_ids(Properties& properties, const IdsByIid& ids) {
    for (Property& property : properties.items) {
        if (property.type == PropertyType::list) give_ids(property.members, ids);
        if (property.type != PropertyType::object) continue;
        if (const auto found = ids.find(property.members.text("iid")); found != ids.end())
            property.number = found->second;
    }
}

}  // namespace

/// A field whose value is null is left out, so that a fallback or a prefab's value applies.
Properties LevelReader::read_fields(const Fields& owner, const FieldGrid& grid) {
    Properties properties;
    owner.for_each("fieldInstances", [&](const Fields& field) {
        field.require({"__identifier", "__type"});
        const std::optional<Fields> value = field.child("__value");
        if (!value) return;
        std::string_view type = field.text("__type");
        Property property{.type = PropertyType::list};
        if (constexpr std::string_view array = "Array<"; type.starts_with(array) && type.ends_with('>')) {
            type = type.substr(array.size(), type.size() - array.size() - 1);
            field.for_each("__value",
                           [&](const Fields& item) { property.members.items.push_back(read_value(item, type, grid)); });
        } else {
            property = read_value(*value, type, grid);
        }
        property.name = field.text("__identifier");
        properties.items.push_back(std::move(property));
    });
    properties.items.shrink_to_fit();
    return properties;
}

Property LevelReader::read_value(const Fields& value, std::string_view type, const FieldGrid& grid) {
    Property property{.type = property_type_of(type)};
    const bool is_enum = type.starts_with("LocalEnum.") || type.starts_with("ExternEnum.");
    if (is_enum || property.type == PropertyType::record)
        property.custom_type = is_enum ? type.substr(type.find('.') + 1) : type;
    if (!expansion_.take(sizeof(Property) + property.custom_type.size(), "the values of fields", value)) return {};
    if (value.node().kind == Node::Kind::null) return property;

    switch (property.type) {
        case PropertyType::integer:
        case PropertyType::number:
            property.number = value.precise(Fields::itself);
            break;
        case PropertyType::boolean:
            property.number = value.boolean(Fields::itself) ? 1 : 0;
            break;
        case PropertyType::color:
            property.color = value.color(Fields::itself).value_or(Color{0, 0, 0, 0});
            break;
        case PropertyType::file:
            if (expansion_.take(in_.path().size(), "the values of fields", value))
                property.text = path_from_root(in_, value.text(Fields::itself));
            break;
        case PropertyType::object:
            property.members = read_reference(value);
            break;
        case PropertyType::record:
            if (type == "Tile") {
                property.members = read_tile_value(value);
            } else {
                value.require({"cx", "cy"});
                const glm::dvec2 cell{value.integer("cx"), value.integer("cy")};
                const glm::dvec2 middle = (cell + 0.5) * static_cast<double>(grid.cell_size) + glm::dvec2{grid.offset};
                property.members.items = {number_property("x", middle.x), number_property("y", middle.y)};
            }
            break;
        default:
            // A type that a later LDtk adds is kept if it is text.
            if (value.node().kind == Node::Kind::text || is_enum || type == "String")
                property.text = value.text(Fields::itself);
    }
    return property;
}

Properties LevelReader::read_reference(const Fields& value) {
    value.require({"entityIid"});
    // The editor writes "?" for the level of an entity that is gone.
    const LdtkLevel* level = project_.find_level_with_id(value.text("levelIid"));
    if (level == nullptr || !expansion_.take(level->place.path.size(), "the paths in references", value)) return {};
    return {{{.name = "iid", .text = std::string{value.text("entityIid")}},
             {.name = "map", .type = PropertyType::file, .text = level->place.path}}};
}

Properties LevelReader::read_tile_value(const Fields& value) {
    const auto [tileset, source] = read_cutting(value);
    const std::string_view picture = tileset != nullptr ? tileset->picture : std::string_view{};
    if (!expansion_.take(in_.path().size() + picture.size(), "the paths in tile fields", value)) return {};
    const Properties rect{{number_property("x", source.x), number_property("y", source.y),
                           number_property("width", source.width), number_property("height", source.height)}};
    return {{{.name = "image", .type = PropertyType::file, .text = path_from_root(in_, picture)},
             {.name = "source", .type = PropertyType::record, .members = rect}}};
}

/// Comes last, since a reference may be to a later entity.
void LevelReader::number_references() {
    IdsByIid ids;
    for (const MapLayer& layer : map_.layers) {
        for (const MapObject& object : layer.objects) ids.emplace(object.iid, object.id);
    }
    give_ids(map_.properties, ids);
    for (MapLayer& layer : map_.layers) {
        for (MapObject& object : layer.objects) give_ids(object.properties, ids);
    }
}

}  // namespace kitloft::detail

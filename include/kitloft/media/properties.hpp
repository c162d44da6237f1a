#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/media/color.hpp>

namespace kitloft {

struct Property;

/// Tiled's custom properties or LDtk's fields, in the file's order. A lookup takes linear time.
/// The typed calls return `fallback` when the name is missing or holds another kind of value.
struct Properties {
    std::vector<Property> items;

    [[nodiscard]] const Property* find(std::string_view name) const noexcept;

    [[nodiscard]] bool boolean(std::string_view name, bool fallback = false) const noexcept;
    /// Also reads an object reference, as that object's id.
    [[nodiscard]] int integer(std::string_view name, int fallback = 0) const noexcept;
    /// Also reads an integer.
    [[nodiscard]] float number(std::string_view name, float fallback = 0) const noexcept;
    /// Also reads a file. The view lasts as long as the property.
    [[nodiscard]] std::string_view text(std::string_view name, std::string_view fallback = {}) const noexcept;
    [[nodiscard]] Color color(std::string_view name, Color fallback = {}) const noexcept;
};

/// Says which field of a `Property` holds its value.
enum class PropertyType {
    text,     ///< `text`
    integer,  ///< `number`
    number,   ///< `number`
    boolean,  ///< `number`, as 0 or 1
    color,    ///< `color`; transparent when unset
    file,     ///< `text`, as a path that `Assets::load` takes; empty when unset
    /// `number`, as a `MapObject`'s id; 0 when unset or in another map. From LDtk, `members` also has the target's
    /// "iid", and its level's path as "map".
    object,
    record,  ///< `members`: the fields of a custom class; with no Tiled project, only those that are set
    list,    ///< `members`, which have no names
};

struct Property {
    std::string name{};
    PropertyType type = PropertyType::text;
    std::string custom_type{};  ///< The name of its class or enum in the editor, if it has one.
    std::string text{};
    double number = 0;
    Color color{};
    Properties members{};
};

}  // namespace kitloft

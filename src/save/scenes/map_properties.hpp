#pragma once

// A map's property as the value of a described field.

#include <source_location>
#include <string_view>
#include <unordered_map>

#include <kitloft/assets/assets.hpp>
#include <kitloft/media/properties.hpp>
#include <kitloft/reflect/value.hpp>

#include "json/node.hpp"

namespace kitloft::detail {

using EntitiesByObject = std::unordered_map<int, Entity>;

/// Follows a path such as "box.width". An empty one gives the whole.
[[nodiscard]] Result<ValueRef> field_at(ValueRef whole, std::string_view path);

struct FieldReader {
    Assets* assets = nullptr;
    const EntitiesByObject* entities = nullptr;
    std::source_location where{};

    /// Returns the property as a scene would spell it.
    Result<Node> read(const Property& property, ValueRef into) const;
    /// The entity that an object property names; `Entity{}` if it is unset.
    [[nodiscard]] Result<Entity> read_entity(const Property& property) const;
};

}  // namespace kitloft::detail

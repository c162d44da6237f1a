#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <kitloft/media/properties.hpp>

#include "formats/document/document.hpp"
#include "formats/tiled/classes.hpp"

namespace kitloft::detail {

/// The custom properties of a map, layer, tileset, tile or object. Those whose type is a class get its defaults.
Properties read_properties(const Fields& owner, ProjectClasses& classes);

/// One of the members that a project lists for a class, which is wanted `level` deep in other properties.
Property read_class_member(const Fields& member, ProjectClasses& classes, int level);

/// The form that Tiled's JSON had before 1.2: one object of values, and another of their types.
Properties read_plain_properties(const Fields& values, const std::optional<Fields>& types, ProjectClasses& classes);

/// Adds those of `base` that `properties` lacks.
void inherit(Properties& properties, const Properties& base);

/// Tiled has called it "type", then "class", then "type" again.
std::string_view read_class(const Fields& owner, std::string_view fallback = {});

}  // namespace kitloft::detail

#pragma once

#include <functional>

#include <kitloft/save/value.hpp>

namespace kitloft::detail {

/// Whether a value of this type can have a part of this kind, however deep.
[[nodiscard]] bool can_contain(const ValueType& type, ValueKind kind);

/// Replaces every entity in the value, other than `Entity{}`, with what `map` gives for it.
void remap_entities(ValueRef value, const std::function<Entity(Entity)>& map);

}  // namespace kitloft::detail

#pragma once

#include <cstring>

#include <kitloft/ecs/detail/component_type.hpp>
#include <kitloft/save/detail/value_type.hpp>

namespace kitloft::detail {

/// The value that a cell of a world's or a snapshot's storage holds.
inline ValueView value_in_cell(const ValueType& type, const ComponentType& stored, const void* cell) noexcept {
    if (stored.boxed) std::memcpy(static_cast<void*>(&cell), cell, sizeof cell);
    return ValueAccess::refer(type, cell);
}

}  // namespace kitloft::detail

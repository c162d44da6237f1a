#pragma once

// How editing a sparse set in place begins and ends. The edits themselves are inline.

#include <kitloft/ecs/detail/in_place_edits.hpp>

#include "state.hpp"

namespace kitloft::detail {

/// Whether the set may be edited in place. If so, it has become the one that is.
KITLOFT_ALWAYS_INLINE bool begin_in_place_edit(State& state, Component& component) noexcept {
    InPlaceEdits& edits = state.in_place;
    if (load_relaxed(edits.blocking_loops) != 0) return false;
    if (edits.set == &component) return true;
    if (edits.set || state.deferred.entities.size != 0 || !component.set.simple) return false;
    edits.set = &component;
    state.has_deferred = true;
    return true;
}

void apply_in_place_edits(State& state) noexcept;

}  // namespace kitloft::detail

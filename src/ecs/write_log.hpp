#pragma once

// The record of which entities' logged components may have been written. docs/internals/frame.md describes it.

#include <cstdint>

#include <kitloft/ecs/detail/store.hpp>

namespace kitloft::detail {

struct State;

/// The stamp of a write that left no reference behind.
inline constexpr WriteStamp written_once = 2;

/// For an entity that has changed its table or its parent, or at least any such that has a logged component.
KITLOFT_ALWAYS_INLINE void log_rearrangement(Store& store, std::uint32_t index) noexcept {
    if (index >= store.writes.size || load_relaxed(store.writes[index]) != 0) return;
    store_relaxed(store.writes[index], written_once);
    store_relaxed(store.write_blocks[index / Store::slots_per_block], std::uint8_t{1});
}

/// For when any entity may have changed, or tables have new ranks, and no reference is valid any more.
void reset_write_log(State& state) noexcept;

}  // namespace kitloft::detail

#include "write_log.hpp"

#include <algorithm>

#include "state.hpp"

namespace kitloft::detail {
namespace {

void cover_slots(Store& store, std::size_t slots) noexcept {
    store.write_blocks.extend((slots + Store::slots_per_block - 1) / Store::slots_per_block, 0);
    store.writes.extend(store.write_blocks.size * Store::slots_per_block, 0);
}

}  // namespace

void log_write(Store& store, std::uint32_t index) noexcept {
    if (index >= store.writes.size) cover_slots(store, std::size_t{index} + 1);
    log_rearrangement(store, index);
}

void reset_write_log(State& state) noexcept {
    ++state.write_log_resets;
    end_epoch(state);
    if (std::ranges::any_of(state.components, [](const auto& component) { return component->type.logged; })) {
        cover_slots(state, state.records.size);
    }
}

}  // namespace kitloft::detail

#include "in_place_edits.hpp"

#include <utility>

namespace kitloft::detail {

// An added value is later moved to the set's end, which by then is no further on than its own row, and so overwrites no
// other.
KITLOFT_NOINLINE void make_in_place_edits_pending(State& state) noexcept {
    InPlaceEdits& edits = state.in_place;
    Component& component = *std::exchange(edits.set, nullptr);
    for (const std::uint32_t index : edits.entities) {
        const std::uint32_t row = component.set_row(index);
        const bool removed = row >= removed_row_bit;
        component.set_rows.at(index) = removed ? row - removed_row_bit : no_row;
        Edit& edit = edit_of(state, component, index);
        edit.staged = !removed;
        edit.cell = removed ? nullptr : cell_at(component, component.set_column, row);
    }
    edits.entities.size = edits.added = 0;
}

void apply_in_place_edits(State& state) noexcept {
    InPlaceEdits& edits = state.in_place;
    Component& component = *std::exchange(edits.set, nullptr);
    Table& set = component.set;
    const auto copy_row = [&](std::uint32_t to, std::uint32_t from) {
        set.indices[to] = set.indices[from];
        for (const Column& column : set.columns) {
            copy_small_cell(cell_at(column, to), cell_at(column, from), column.size);
        }
    };
    if (edits.added == edits.entities.size) {
        set.size += edits.added;
    } else if (edits.added == 0 && edits.entities.size == set.size) {
        empty_set(component);
    } else {
        for (const std::uint32_t index : edits.entities) {
            std::uint32_t& entry = component.set_rows.at(index);
            if (entry < removed_row_bit) {
                copy_row(set.size, std::exchange(entry, set.size));
                ++set.size;
                continue;
            }
            const std::uint32_t row = entry - removed_row_bit;
            copy_row(row, --set.size);
            std::uint32_t& moved = component.set_rows.at(set.indices[row]);
            moved = (moved & removed_row_bit) | row;
            entry = no_row;
        }
    }
    edits.entities.size = edits.added = 0;
}

}  // namespace kitloft::detail

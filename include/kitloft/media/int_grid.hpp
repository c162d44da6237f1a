#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <kitloft/media/color.hpp>

namespace kitloft {

/// What the editor says of one of an `IntGrid`'s values.
struct IntGridValue {
    int value = 0;
    std::string name{};   ///< Empty if it has none.
    std::string group{};  ///< The name of its group; empty if it is in none.
    Color color{};
};

/// An LDtk IntGrid: a number in each cell of a layer, such as 1 for a wall and 2 for water. 0 is an empty cell.
struct IntGrid {
    int width = 0;
    int height = 0;
    std::vector<int> cells{};            ///< `width * height` of them, row by row.
    std::vector<IntGridValue> values{};  ///< In order of `value`.

    /// 0 outside the grid.
    [[nodiscard]] int at(int x, int y) const noexcept {
        return x >= 0 && x < width && y >= 0 && y < height ? cells[static_cast<std::size_t>(y) * width + x] : 0;
    }

    /// Null for 0, and for a value that the editor does not list. Logarithmic in the number of `values`.
    [[nodiscard]] const IntGridValue* find_value(int value) const noexcept;
};

}  // namespace kitloft

#include <algorithm>
#include <string>
#include <utility>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/media/tile_grid.hpp>

namespace kitloft {
namespace {

// The size of the chunks that Tiled writes by default, so each of those becomes one block.
constexpr int block_side = 16;

constexpr int block_start(int cell) {
    return cell & -block_side;
}

}  // namespace

CellRange intersection(const CellRange& a, const CellRange& b) noexcept {
    const int left = std::max(a.left, b.left);
    const int top = std::max(a.top, b.top);
    return {left, top, std::max(left, std::min(a.right, b.right)), std::max(top, std::min(a.bottom, b.bottom))};
}

TileGrid::TileGrid(int width, int height, std::vector<TileCell> cells) : range_{0, 0, width, height}, bounded_(true) {
    if (width < 0 || height < 0) {
        detail::stop({"TileGrid: ", std::to_string(width), " x ", std::to_string(height), " has a negative side."});
    }
    cells.resize(static_cast<std::size_t>(width) * height);
    blocks_.push_back({range_, std::move(cells)});
}

/// The slot that names the block around a cell, or the free slot where that block would go.
std::size_t TileGrid::slot_of(int x, int y) const noexcept {
    const int left = block_start(x);
    const int top = block_start(y);
    std::uint64_t hash = std::uint64_t{static_cast<std::uint32_t>(left)} << 32U | static_cast<std::uint32_t>(top);
    for (int round = 0; round < 2; ++round) hash = (hash ^ hash >> 29U) * 0x9E3779B97F4A7C15U;

    const std::size_t mask = slots_.size() - 1;
    for (auto slot = static_cast<std::size_t>(hash >> 32U) & mask;; slot = (slot + 1) & mask) {
        if (slots_[slot] == 0 || blocks_[slots_[slot] - 1].range.contains(x, y)) return slot;
    }
}

TileCell TileGrid::unbounded_at(int x, int y) const noexcept {
    const std::uint32_t number = slots_[slot_of(x, y)];
    return number == 0 ? TileCell{} : blocks_[number - 1].at(x, y);
}

bool TileGrid::set(int x, int y, TileCell cell) {
    if (bounded_ ? !range_.contains(x, y) : !CellRange{1 - reach, 1 - reach, reach, reach}.contains(x, y)) return false;
    if (at(x, y) == cell) return true;

    TileBlock& block = bounded_ ? blocks_.front() : unbounded_block(x, y);
    block.cells[static_cast<std::size_t>(y - block.range.top) * block.range.width() + (x - block.range.left)] = cell;
    if (range_.empty()) range_ = {x, y, x, y};
    range_ = {std::min(range_.left, x), std::min(range_.top, y), std::max(range_.right, x + 1),
              std::max(range_.bottom, y + 1)};
    return true;
}

TileBlock& TileGrid::unbounded_block(int x, int y) {
    if (slots_.size() <= 2 * blocks_.size()) {
        slots_.assign(std::max<std::size_t>(16, 2 * slots_.size()), 0);
        std::uint32_t number = 0;
        for (const TileBlock& block : blocks_) slots_[slot_of(block.range.left, block.range.top)] = ++number;
    }
    std::uint32_t& number = slots_[slot_of(x, y)];
    if (number == 0) {
        const int left = block_start(x);
        const int top = block_start(y);
        blocks_.push_back({{left, top, left + block_side, top + block_side},
                           std::vector<TileCell>(std::size_t{block_side} * block_side)});
        number = static_cast<std::uint32_t>(blocks_.size());
    }
    return blocks_[number - 1];
}

}  // namespace kitloft

// Joins each site to the roads so far, nearest first, by Dijkstra's algorithm over blocks of 2 x 2 cells.

#include <array>
#include <climits>
#include <functional>
#include <queue>
#include <utility>

#include "island.hpp"
#include "noise.hpp"

namespace island {
namespace {

struct Block {
    int toll = 0;  ///< For entering it; 0 if no road may.
    int level = 0;
    int cost = INT_MAX;  ///< Of the cheapest way from a road.
    Point step{};        ///< The last of that way.
};

std::vector<Block> survey(const Island& island) {
    const Noise mud{island.options.seed, 6};
    std::vector<Block> blocks;
    for (int y = 0; y < island.size; y += 2) {
        for (int x = 0; x < island.size; x += 2) {
            Block block{.toll = 12 + mud.smooth(x, y, 9) / 60, .level = 3};
            bool at_sea = x == 0 || y == 0 || x + 2 == island.size || y + 2 == island.size;
            for (const Cell& cell :
                 {island.at(x, y), island.at(x + 1, y), island.at(x, y + 1), island.at(x + 1, y + 1)}) {
                block.toll += (cell.taken ? 2000 : 0) + (cell.wall ? 20 : 0) + (cell.has(Terrain::grass) ? 0 : 4);
                block.level = std::min(block.level, cell.level());
                at_sea = at_sea || !cell.has(Terrain::sea);
            }
            if (at_sea) block.toll = 0;
            blocks.push_back(block);
        }
    }
    return blocks;
}

/// Lowers the costs to what they are with a road through the blocks of `starts` too.
void find_ways(std::vector<Block>& blocks, int width, const std::vector<int>& starts) {
    constexpr std::array<Point, 8> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    // Ties go by index, so every library's queue gives them in one order.
    std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> open;
    for (const int start : starts) {
        blocks[start].cost = 0;
        open.emplace(0, start);
    }
    while (!open.empty()) {
        const auto [cost, index] = open.top();
        open.pop();
        const Block from = blocks[index];
        if (cost > from.cost) continue;
        for (const Point step : steps) {
            const int next = index + step.y * width + step.x;
            Block& to = blocks[next];
            const bool diagonal = step.x != 0 && step.y != 0;
            const bool flat = from.level > 0 && to.level == from.level && blocks[index + step.x].level == from.level &&
                              blocks[next - step.x].level == from.level;
            // A bridge is straight.
            const bool turns_on_water = from.level == 0 && (step.x != from.step.x || step.y != from.step.y);
            const int total = cost + to.toll * (diagonal ? 14 : 10);
            if (to.toll == 0 || (diagonal && !flat) || turns_on_water || total >= to.cost) continue;
            to.cost = total;
            to.step = step;
            open.emplace(total, next);
        }
    }
}

void pave(Island& island, Point corner, Terrain terrain) {
    for (int part = 0; part < 4; ++part) {
        Cell& cell = island.at(corner.x + part % 2, corner.y + part / 2);
        if (terrain != Terrain::road || cell.level() > 0) cell.add(terrain);
        cell.wall = false;
        cell.taken = true;
    }
}

}  // namespace

void lay_roads(Island& island) {
    const int width = island.size / 2;
    std::vector<Block> blocks = survey(island);
    const auto index_of = [width](Point cell) { return cell.y / 2 * width + cell.x / 2; };
    std::vector<int> newest{index_of(island.sites[0])};
    std::vector<Point> waiting = island.sites;
    while (!waiting.empty()) {
        find_ways(blocks, width, newest);
        const auto nearest =
            std::ranges::min_element(waiting, {}, [&](Point site) { return blocks[index_of(site)].cost; });
        Point place = *nearest;
        waiting.erase(nearest);
        if (blocks[index_of(place)].cost == INT_MAX) return;  // The rest are left to the waystones.

        newest.clear();
        while (blocks[index_of(place)].cost != 0) {
            const Block& block = blocks[index_of(place)];
            const Point between{place.x - block.step.x, place.y - block.step.y};
            const Point before{between.x - block.step.x, between.y - block.step.y};
            const bool wet = block.level == 0 || blocks[index_of(before)].level == 0;
            const Terrain bridge = block.step.x != 0 ? Terrain::bridge_east : Terrain::bridge_south;
            pave(island, place, Terrain::road);
            pave(island, between, wet ? bridge : Terrain::road);
            if (block.level > 0) newest.push_back(index_of(place));
            place = before;
        }
    }
}

}  // namespace island

// Plants, rocks, animals and coins.

#include <span>

#include "island.hpp"
#include "noise.hpp"

namespace island {
namespace {

struct Share {
    int in_1000;
    Prop prop;
};

using enum Prop;
constexpr Share green_woods[]{{250, oak},       {130, young_oak}, {50, birch}, {30, bush},
                              {20, toadstools}, {40, bluebells},  {60, tuft}};
constexpr Share autumn_woods[]{{250, maple},     {130, birch},     {45, young_oak},
                               {25, berry_bush}, {35, toadstools}, {60, tuft}};
constexpr Share pine_woods[]{{290, pine}, {170, young_pine}, {15, rock}, {20, toadstools}, {50, tuft}};
constexpr Share snowfield[]{{75, snowy_pine}, {8, boulder}, {14, rock}};
constexpr Share upland[]{{14, young_pine}, {8, pine}, {8, boulder}, {12, rock}, {40, bluebells}, {100, tuft}};
constexpr Share flower_bed[]{{30, cherry}, {120, daisies}, {80, poppies}, {70, buttercups}, {60, tuft}};
constexpr Share meadow[]{{6, oak},  {6, birch},    {12, bush},       {8, berry_bush},
                         {5, rock}, {25, daisies}, {10, buttercups}, {110, tuft}};
constexpr Share bank[]{{260, reeds}, {15, rock}};
constexpr Share beach[]{{55, palm}, {8, rock}, {3, boulder}, {20, shells}};
constexpr Share stream[]{{110, lilies}};
constexpr Share shoal[]{{6, boulder}, {8, rock}};

std::span<const Share> flora_of(const Cell& cell, bool autumn) {
    if (cell.level() == 0 && cell.river) return stream;
    if (cell.level() == 0 && cell.has(Terrain::shallows)) return shoal;
    if (cell.wall) return {};
    if (cell.river) return bank;
    if (!cell.has(Terrain::grass)) return beach;
    if (cell.has(Terrain::snow)) return snowfield;
    if (cell.has(Terrain::hill)) return cell.has(Terrain::woods) ? std::span<const Share>{pine_woods} : upland;
    if (cell.has(Terrain::woods)) return autumn ? std::span<const Share>{autumn_woods} : green_woods;
    return cell.has(Terrain::clover) ? std::span<const Share>{flower_bed} : meadow;
}

const char* animal_of(const Cell& cell) {
    if (!cell.has(Terrain::grass)) return "Crab";
    return cell.has(Terrain::woods) || cell.has(Terrain::snow) ? "Deer" : "Sheep";
}

/// Trees and rocks keep a cell from any wall, so that they close no way, and stand back from a road that they would
/// hide.
bool has_room(const Island& island, int x, int y) {
    for (int part = 0; part < 9; ++part) {
        const Cell& neighbour = island.at(x - 1 + part % 3, y - 1 + part / 3);
        if (neighbour.wall || (neighbour.has(Terrain::road) && part < 6)) return false;
    }
    return true;
}

/// Whether the cell is under the face of a cliff, or partly under a shore.
bool is_overhung(const Island& island, int x, int y) {
    const int level = island.at(x, y).level();
    const int beside =
        std::max({island.at(x - 1, y).level(), island.at(x + 1, y).level(), island.at(x, y + 1).level()});
    return island.at(x, y - 1).level() > level || beside > level;
}

void plant(Island& island, int x, int y, std::span<const Share> flora) {
    const Noise dice{island.options.seed, 9};
    int roll = dice.roll(x, y);
    const auto share = std::ranges::find_if(flora, [&roll](const Share& one) { return (roll -= one.in_1000) < 0; });
    if (share == flora.end()) return;
    if (Cell& cell = island.at(x, y); share->prop < daisies && !cell.wall) {
        if (!has_room(island, x, y)) return;
        cell.wall = true;
    }
    const Point middle = middle_of(x, y);
    island.things.push_back(
        {.foot = {middle.x - 3 + dice.roll(y, x, 7), middle.y + dice.roll(y, -x, 6)}, .prop = share->prop});
}

}  // namespace

void scatter_life(Island& island) {
    const Noise seasons{island.options.seed, 7};
    const Noise creatures{island.options.seed, 8};
    for (int y = 0; y < island.size; ++y) {
        for (int x = 0; x < island.size; ++x) {
            const Cell& cell = island.at(x, y);
            const Point foot = middle_of(x, y);
            const int luck = creatures.roll(x, y);
            if (luck < 70 && !cell.built && cell.has(Terrain::road) && island.at(x + 1, y + 1).has(Terrain::road)) {
                island.things.push_back({.foot = {foot.x + 8, foot.y + 12}, .prefab = "Coin"});
            }
            if (cell.taken || is_overhung(island, x, y)) continue;
            if (cell.wall || luck >= 10) {
                plant(island, x, y, flora_of(cell, seasons.smooth(x, y, 40) > 100));
            } else {
                island.things.push_back({.foot = foot,
                                         .prefab = animal_of(cell),
                                         .property = "dice",
                                         .value = std::to_string(island.index(x, y))});
            }
        }
    }
}

}  // namespace island

// The coast, rivers, hills and woods.

#include <array>

#include "island.hpp"
#include "noise.hpp"

namespace island {
namespace {

/// Winds rivers from near the middle to the edge. Returns the greatest height that their valleys leave to each cell.
std::vector<int> carve_valleys(const Island& island) {
    constexpr std::array<Point, 7> headings{{{9, 4}, {2, 10}, {-6, 8}, {-10, 0}, {-6, -8}, {2, -10}, {9, -5}}};
    constexpr int reach = 10;
    const Noise bends{island.options.seed, 1};
    std::vector<int> ceilings(island.cells.size(), 1000);
    // A small island has room for fewer.
    for (int river = 0; river < 7; river += island.size < 256 ? 3 : 1) {
        const Point heading = headings[river];
        const int source = island.size / 10 + bends.roll(river, 0, island.size / 10);
        for (int along = source; along < island.size * 6 / 10; ++along) {
            // In tenths of a cell.
            const int aside = bends.smooth(along, river * 99, 44) / 3 + bends.smooth(along, river * 99, 11) / 12;
            const Point place{island.size * 5 + heading.x * along - heading.y * aside / 10,
                              island.size * 5 + heading.y * along + heading.x * aside / 10};
            const int depth = along == source ? 200 : 45;  // It rises in a lake.
            for (int y = place.y / 10 - reach; y <= place.y / 10 + reach; ++y) {
                for (int x = place.x / 10 - reach; x <= place.x / 10 + reach; ++x) {
                    const Point away{x * 10 - place.x, y * 10 - place.y};
                    int& ceiling = ceilings[island.index(x, y)];
                    ceiling = std::min(ceiling, (away.x * away.x + away.y * away.y) * 8 / 100 - depth);
                }
            }
        }
    }
    return ceilings;
}

/// Water and the rims of cliffs are walls.
void raise_walls(Island& island) {
    for (int y = 0; y < island.size; ++y) {
        for (int x = 0; x < island.size; ++x) {
            Cell& cell = island.at(x, y);
            const int level = cell.level();
            cell.wall = level == 0 ||
                        (level > 1 && level > std::min({island.at(x - 1, y).level(), island.at(x + 1, y).level(),
                                                        island.at(x, y - 1).level(), island.at(x, y + 1).level()}));
        }
    }
}

}  // namespace

void shape_land(Island& island) {
    const Noise coast{island.options.seed, 2};
    const Noise crags{island.options.seed, 3};
    const Noise rain{island.options.seed, 4};
    const std::vector<int> ceilings = carve_valleys(island);
    for (int y = 0; y < island.size; ++y) {
        for (int x = 0; x < island.size; ++x) {
            // A dome, from 0 in the middle to 1,000 at the edge, keeps the land away from that.
            const Point out{x * 2000 / island.size - 1000, y * 2000 / island.size - 1000};
            const int dome = (out.x * out.x + out.y * out.y) / 1000;
            const int land = 400 - dome / 5 - dome * dome / 1300 + coast.rough(x, y, 64) + coast.smooth(x, y, 5) / 40;
            const int ceiling = ceilings[island.index(x, y)];
            const int height = std::min(land, ceiling);
            const int relief = land * 2 / 5 + crags.rough(x, y, 36) * 8 / 10;

            Cell& cell = island.at(x, y);
            const auto add_if = [&cell](Terrain terrain, bool wanted) {
                if (wanted) cell.add(terrain);
            };
            cell.river = ceiling < 40 && land > 20;
            cell.add(Terrain::deep);
            add_if(Terrain::sea, height > -90);
            add_if(Terrain::shallows, height > -30);
            add_if(Terrain::sand, height > 0);
            add_if(Terrain::grass, land > 34 && ceiling > 14);
            add_if(Terrain::hill, relief > 170 && land > 60 && ceiling > 170);
            add_if(Terrain::snow, relief > 270 && land > 400 && ceiling > 600);
            if (height < 65 || cell.has(Terrain::snow)) continue;
            add_if(Terrain::woods, rain.rough(x, y, 30) > 20);
            add_if(Terrain::clover, !cell.has(Terrain::woods) && rain.smooth(x, y, 7) + rain.smooth(x, y, 3) / 2 > 130);
        }
    }
    raise_walls(island);
}

}  // namespace island

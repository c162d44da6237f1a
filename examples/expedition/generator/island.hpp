#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace island {

inline constexpr int cell_pixels = 16;
inline constexpr int region_cells = 32;

struct Options {
    std::uint32_t seed = 2;
    int regions = 16;  ///< Along each side.
};

/// From the bottom up, as in terrain.tsx. A cell has all that lie under its top one too.
enum class Terrain {
    deep,
    sea,
    shallows,
    surf,
    sand,
    grass,
    hill,
    snow,
    clover,
    woods,
    road,
    paving,
    bridge_east,
    bridge_south
};

/// As in scenery.tsx.
enum class Prop {
    oak,
    young_oak,
    birch,
    maple,
    cherry,
    pine,
    young_pine,
    snowy_pine,
    palm,
    bush,
    berry_bush,
    boulder,
    rock,
    red_tent,
    blue_tent,
    column,
    broken_column,
    wall,
    arch,
    log,
    daisies,
    poppies,
    bluebells,
    buttercups,
    tuft,
    reeds,
    toadstools,
    shells,
    lilies,
    campfire
};

struct Point {
    int x = 0;
    int y = 0;
};

struct Cell {
    unsigned terrains = 0;
    bool river = false;
    bool wall = false;
    bool built = false;  ///< It is part of a site.
    bool taken = false;  ///< Nothing more may be put here.

    [[nodiscard]] bool has(Terrain terrain) const { return (terrains >> static_cast<unsigned>(terrain) & 1U) != 0; }
    void add(Terrain terrain) { terrains |= 1U << static_cast<unsigned>(terrain); }
    /// 0 in water, 1 on low land, 2 on a hill and 3 in the snow.
    [[nodiscard]] int level() const {
        return has(Terrain::snow) ? 3 : has(Terrain::hill) ? 2 : has(Terrain::sand) ? 1 : 0;
    }
};

/// A Tiled object: an instance of `prefab` or, if that is empty, a picture of `prop`.
struct Thing {
    Point foot{};  ///< In pixels.
    Prop prop{};
    std::string prefab{};
    std::string property{};
    std::string value{};
};

struct Island {
    Options options{};
    int size = options.regions * region_cells;
    std::vector<Cell> cells = std::vector<Cell>(static_cast<std::size_t>(size) * size);
    std::vector<Point> sites{};  ///< The cells where roads end. The first is home, at the world's origin.
    std::vector<Thing> things{};

    /// Beyond an edge, this returns the cell at that edge.
    [[nodiscard]] Cell& at(int x, int y) { return cells[index(x, y)]; }
    [[nodiscard]] const Cell& at(int x, int y) const { return cells[index(x, y)]; }
    [[nodiscard]] int index(int x, int y) const {
        return std::clamp(y, 0, size - 1) * size + std::clamp(x, 0, size - 1);
    }
};

/// The pixel in the middle of a cell.
constexpr Point middle_of(int x, int y) {
    return {x * cell_pixels + cell_pixels / 2, y * cell_pixels + cell_pixels / 2};
}

/// Each file's contents, by its path.
using Files = std::map<std::string, std::string>;

// The stages, in order.
void shape_land(Island& island);
void choose_sites(Island& island);
void lay_roads(Island& island);
void build_sites(Island& island);
void scatter_life(Island& island);
void write_regions(const Island& island, Files& files);
void write_chart(const Island& island, Files& files);

/// Runs them all. Returns no files if the island has no room for a camp.
[[nodiscard]] Files generate(const Options& options);

}  // namespace island

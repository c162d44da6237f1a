// Cuts the island into Tiled maps, and lists them in a Tiled world.

#include <array>
#include <span>

#include "island.hpp"
#include "noise.hpp"

namespace island {
namespace {

using std::to_string;

constexpr std::array terrain_names{"deep", "sea",    "shallows", "surf", "sand",   "grass",       "hill",
                                   "snow", "clover", "woods",    "road", "paving", "bridge east", "bridge south"};
constexpr int region_pixels = region_cells * cell_pixels;
constexpr int first_prop_gid = 2001;
constexpr int shadow_pixels = 8;  // How far a prop's picture reaches below its foot.

/// Terrain is drawn half a cell up and left, so that each corner of a tile is in the middle of a cell. Returns the
/// terrains of those four cells.
std::array<unsigned, 4> corners_of(const Island& island, int x, int y) {
    return {island.at(x - 1, y - 1).terrains, island.at(x, y - 1).terrains, island.at(x - 1, y).terrains,
            island.at(x, y).terrains};
}

int covered(const std::array<unsigned, 4>& corners, Terrain terrain) {
    const auto bit = static_cast<unsigned>(terrain);
    return static_cast<int>((corners[0] >> bit & 1U) | (corners[1] >> bit & 1U) << 1U | (corners[2] >> bit & 1U) << 2U |
                            (corners[3] >> bit & 1U) << 3U);
}

/// Returns the GIDs of one place, for each terrain. There is none where another would hide it.
std::array<int, terrain_names.size()> tiles_at(const Island& island, int x, int y) {
    const std::array<unsigned, 4> corners = corners_of(island, x, y);
    const int roll = Noise{island.options.seed, 10}.roll(x, y, 16);
    std::array<int, terrain_names.size()> gids{};
    for (auto index = static_cast<int>(Terrain::bridge_south); index >= 0; --index) {
        const auto terrain = static_cast<Terrain>(index);
        const int mask = covered(corners, terrain == Terrain::surf ? Terrain::sand : terrain);
        const bool ripple = terrain == Terrain::surf && roll < 4;
        const int variant = mask == 0 || mask == 15 ? roll % 4 : x % 2 + y % 2 * 2;
        if (mask != 0 || ripple) gids[index] = 1 + index * 64 + mask * 4 + variant;
        if (mask == 15 && terrain <= Terrain::snow) break;
    }
    return gids;
}

std::string tile_layer(int id, const std::string& attributes, const std::string& property, std::span<const int> gids) {
    if (std::ranges::count(gids, 0) == std::ssize(gids)) return "";
    std::string text = " <layer id=\"" + to_string(id) + "\" " + attributes + " width=\"32\" height=\"32\">\n" +
                       "  <properties><property " + property + "/></properties>\n  <data encoding=\"csv\">";
    for (std::size_t index = 0; index < gids.size(); ++index) {
        if (index % region_cells == 0) text += '\n';
        if (gids[index] == 0) {
            text += "0,";
        } else {
            text += to_string(gids[index]) + ',';
        }
    }
    text.back() = '\n';
    return text + "</data>\n </layer>\n";
}

std::string tile_layers(const Island& island, Point first) {
    std::array<std::array<int, std::size_t{region_cells} * region_cells>, terrain_names.size() + 1> layers{};
    for (int index = 0; index < region_cells * region_cells; ++index) {
        const Point cell{first.x + index % region_cells, first.y + index / region_cells};
        const auto gids = tiles_at(island, cell.x, cell.y);
        for (std::size_t terrain = 0; terrain < gids.size(); ++terrain) layers[terrain][index] = gids[terrain];
        layers.back()[index] = island.at(cell.x, cell.y).wall ? 61 : 0;
    }
    std::string text;
    int id = 0;
    for (const std::string name : terrain_names) {
        // Each terrain has one draw layer in every map, whichever others that map lacks.
        text += tile_layer(id + 1, "name=\"" + name + R"(" offsetx="-8" offsety="-8")",
                           R"(name="layer" type="int" value=")" + to_string(id - 100) + '"', layers[id]);
        ++id;
    }
    return text +
           tile_layer(id + 1, R"(name="walls" visible="0")", R"(name="solid" type="bool" value="true")", layers.back());
}

std::string object_element(const Thing& thing, int id) {
    const std::string start =
        "  <object id=\"" + to_string(id) + "\" x=\"" + to_string(thing.foot.x % region_pixels) + "\" y=\"";
    const int y = thing.foot.y % region_pixels;
    if (thing.prefab.empty()) {
        return start + to_string(y + shadow_pixels) + "\" gid=\"" +
               to_string(first_prop_gid + static_cast<int>(thing.prop)) + "\"/>\n";
    }
    std::string text = start + to_string(y) + "\" type=\"" + thing.prefab + "\">";
    if (!thing.property.empty()) {
        text += "<properties><property name=\"" + thing.property + "\" value=\"" + thing.value + "\"/></properties>";
    }
    return text + "<point/></object>\n";
}

std::string map_file(const Island& island, Point first, std::span<const Thing* const> things) {
    std::string text = R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="32" height="32" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../tiles/terrain.tsx"/>
 <tileset firstgid=")" +
                       to_string(first_prop_gid) + R"(" source="../tiles/scenery.tsx"/>
)";
    text += tile_layers(island, first) + " <objectgroup id=\"20\" name=\"things\">\n";
    int id = 0;
    for (const Thing* thing : things) text += object_element(*thing, ++id);
    return text + " </objectgroup>\n</map>\n";
}

}  // namespace

void write_regions(const Island& island, Files& files) {
    const int side = island.options.regions;
    std::vector<std::vector<const Thing*>> things(static_cast<std::size_t>(side) * side);
    for (const Thing& thing : island.things) {
        things[thing.foot.y / region_pixels * side + thing.foot.x / region_pixels].push_back(&thing);
    }

    const Point origin = middle_of(island.sites[0].x, island.sites[0].y);
    std::string world = R"({"type": "world", "maps": [)";
    for (int index = 0; index < side * side; ++index) {
        const Point region{index % side, index / side};
        const std::string path = "regions/" + to_string(region.x) + "-" + to_string(region.y) + ".tmx";
        files[path] = map_file(island, {region.x * region_cells, region.y * region_cells}, things[index]);
        world += index == 0 ? "\n" : ",\n";
        world += R"(  {"fileName": ")" + path + R"(", "x": )" + to_string(region.x * region_pixels - origin.x) +
                 R"(, "y": )" + to_string(region.y * region_pixels - origin.y) + R"(, "width": 512, "height": 512})";
    }
    files["island.world"] = world + "\n]}\n";
}

}  // namespace island

// Camps and ruins, each with a waystone that leads to the next.

#include <array>
#include <cstdlib>
#include <string_view>

#include "island.hpp"
#include "noise.hpp"

namespace island {
namespace {

using Plan = std::array<std::string_view, 8>;

// The road ends at the @, and a traveller arrives in the cell below the W. A # is a wall with no picture of its own,
// k a crate, $ a coin and D the dog.
constexpr Point gate{6, 6};
constexpr Point waystone{10, 5};
// clang-format off
constexpr Plan camp{
    "  ###        ",
    "  #R#  ###   ",
    "kk...$.#B#   ",
    " k........   ",
    "  .L..F...   ",
    "   .......W  ",
    " $  ..@....  ",
    "     ...D    ",
};
constexpr Plan ruin{
    " =c  ...  =c ",
    " =..$...$..= ",
    " C.........  ",
    "  .=.#A#=... ",
    " c.$.....$.c ",
    "  .k......W. ",
    " C....@..... ",
    "  .. .... .  ",
};
// clang-format on

bool is_clear(const Island& island, Point site) {
    const int level = island.at(site.x, site.y).level();
    for (int y = site.y - gate.y - 1; y <= site.y + 3; ++y) {
        for (int x = site.x - gate.x - 1; x <= site.x + gate.x + 1; ++x) {
            const Cell& cell = island.at(x, y);
            if (cell.wall || cell.level() != level || !cell.has(Terrain::grass)) return false;
        }
    }
    return std::ranges::none_of(
        island.sites, [site](Point other) { return std::abs(other.x - site.x) + std::abs(other.y - site.y) < 36; });
}

/// Rates what is in view: best is low ground, with some of each of sea, river, hill, woods and bridge.
int rate_view(const Island& island, Point site) {
    std::array<int, 5> seen{};
    for (int y = -10; y <= 10; y += 2) {
        for (int x = -18; x <= 18; x += 2) {
            const Cell& cell = island.at(site.x + x, site.y + y);
            if (cell.level() == 0) ++seen[cell.river ? 1 : 0];
            if (cell.has(Terrain::hill)) ++seen[2];
            if (cell.has(Terrain::woods)) ++seen[3];
            if (cell.has(Terrain::bridge_east) || cell.has(Terrain::bridge_south)) seen[4] += 7;
        }
    }
    int rating = island.at(site.x, site.y).level() == 1 ? 15 : 0;
    for (const int count : seen) rating += std::min(count, 20);
    return rating;
}

void build(Island& island, const Plan& plan, Point site, Point next) {
    constexpr std::string_view letters = "RBFLCc=A";
    constexpr std::array props{Prop::red_tent, Prop::blue_tent,     Prop::campfire, Prop::log,
                               Prop::column,   Prop::broken_column, Prop::wall,     Prop::arch};
    const Point home = island.sites[0];
    const std::string destination = "[" + std::to_string((next.x - gate.x + waystone.x - home.x) * cell_pixels) + ", " +
                                    std::to_string((next.y - gate.y + waystone.y + 1 - home.y) * cell_pixels + 4) + "]";
    for (int row = 0; row < static_cast<int>(plan.size()); ++row) {
        for (int column = 0; column < static_cast<int>(plan[row].size()); ++column) {
            const char letter = plan[row][column];
            const Point place{site.x - gate.x + column, site.y - gate.y + row};
            Point foot = middle_of(place.x, place.y);
            foot.y += 6;
            Cell& cell = island.at(place.x, place.y);
            cell.built = true;
            if (letter != ' ') cell.add(&plan == &camp ? Terrain::road : Terrain::paving);
            cell.wall = std::string_view{"#RBFLCc=W"}.find(letter) != std::string_view::npos;

            if (const std::size_t prop = letters.find(letter); prop != std::string_view::npos) {
                island.things.push_back({.foot = foot, .prop = props[prop]});
            } else if (letter == 'W') {
                island.things.push_back(
                    {.foot = foot, .prefab = "Waystone", .property = "leads_to", .value = destination});
            } else if (letter == 'k' || letter == '$') {
                island.things.push_back({.foot = foot, .prefab = letter == 'k' ? "Crate" : "Coin"});
            } else if (letter == 'D' && site.x == home.x && site.y == home.y) {
                island.things.push_back({.foot = foot, .prefab = "Dog"});
            }
        }
    }
}

}  // namespace

void choose_sites(Island& island) {
    constexpr int district = 64;
    const Noise dice{island.options.seed, 5};
    const int districts = island.size / district;
    for (int index = 0; index < districts * districts; ++index) {
        Point site;
        int best = -1;
        for (int attempt = 0; attempt < 300; ++attempt) {
            // On even cells, as roads are.
            const Point place{index % districts * district + dice.roll(index, attempt * 2, district / 2) * 2,
                              index / districts * district + dice.roll(index, attempt * 2 + 1, district / 2) * 2};
            const int view = is_clear(island, place) ? rate_view(island, place) : -1;
            if (view > best) site = place;
            best = std::max(best, view);
        }
        if (best < 0) continue;
        island.sites.push_back(site);
        for (int y = site.y - gate.y; y < site.y; ++y) {
            for (int x = site.x - gate.x; x <= site.x + gate.x; ++x) island.at(x, y).taken = true;
        }
    }
}

void build_sites(Island& island) {
    std::vector<Point>& sites = island.sites;
    // Home has the best view.
    std::ranges::rotate(sites,
                        std::ranges::max_element(sites, {}, [&](Point site) { return rate_view(island, site); }));
    for (std::size_t index = 0; index < sites.size(); ++index) {
        const Point site = sites[index];
        build(island, index % 2 == 0 ? camp : ruin, site, sites[(index + 1) % sites.size()]);
        // So that no tree stands in front of it.
        for (int y = site.y; y <= site.y + 3; ++y) {
            for (int x = site.x - gate.x; x <= site.x + gate.x; ++x) island.at(x, y).taken = true;
        }
    }
}

}  // namespace island

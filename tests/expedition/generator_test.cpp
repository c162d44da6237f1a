#include <gmock/gmock.h>

#include <kitloft/app/digest.hpp>

#include "expedition/generator/island.hpp"

namespace island {
namespace {

std::uint64_t digest_of(const Files& files) {
    kitloft::Digest digest;
    for (const auto& [path, contents] : files) digest.add(std::string_view{path}, std::string_view{contents});
    return digest.value();
}

TEST(Generator, ASeedGivesTheSameBytesEverywhere) {
    const Files files = generate({.seed = 7, .regions = 4});
    EXPECT_TRUE(files == generate({.seed = 7, .regions = 4}));
    EXPECT_FALSE(files == generate({.seed = 8, .regions = 4}));
    // Another compiler or library must agree. Change this only along with the generator.
    EXPECT_EQ(digest_of(files), 4808301094037431018U);
}

TEST(Generator, ListsAndWritesAtLeast256RegionsByDefault) {
    const Files files = generate({});
    int regions = 0;
    for (const auto& [path, contents] : files) {
        if (!path.ends_with(".tmx")) continue;
        ++regions;
        EXPECT_THAT(files.at("island.world"), testing::HasSubstr('"' + path + '"'));
    }
    EXPECT_GE(regions, 256);
}

TEST(Generator, EverySiteCanBeReachedOnFootAndTheEdgeCannot) {
    Island island;
    for (const auto stage : {shape_land, choose_sites, lay_roads, build_sites, scatter_life}) stage(island);
    ASSERT_GT(island.sites.size(), 20U);

    std::vector<bool> reached(island.cells.size());
    for (std::vector<Point> open{island.sites[0]}; !open.empty();) {
        const auto [x, y] = open.back();
        open.pop_back();
        if (island.at(x, y).wall || reached[island.index(x, y)]) continue;
        ASSERT_TRUE(x > 0 && y > 0 && x < island.size - 1 && y < island.size - 1);
        reached[island.index(x, y)] = true;
        open.insert(open.end(), {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
    }
    for (const Point site : island.sites)
        EXPECT_TRUE(reached[island.index(site.x, site.y)]) << site.x << ", " << site.y;
}

}  // namespace
}  // namespace island

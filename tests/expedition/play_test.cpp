#include <set>

#include "fixture.hpp"

namespace expedition {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr glm::vec2 far_out_at_sea{9000, 9000};

TEST_F(Expedition, ACoinStaysTakenThroughBordersWaystonesAndASavedGame) {
    play();
    const std::string home = region_at(world(), feet());
    const auto is_abroad = [&](glm::vec2 place) { return region_at(world(), place) != home; };
    walk_to([&](glm::vec2 place) { return is_abroad(place - 8.0F) && is_abroad(place + 8.0F); });
    EXPECT_NE(region_at(world(), feet()), home);
    const int before = explorer().coins;
    const glm::vec2 coin = take_a_coin();
    ASSERT_GT(explorer().coins, before);
    const std::vector<glm::vec2> left = places_of<Coin>();
    for (int journey = 0; journey < 8 && stream_progress(world(), coin).ready > 0; ++journey) use_waystone();
    ASSERT_EQ(stream_progress(world(), coin).ready, 0U) << "the coin's region should be asleep";
    const int carried = explorer().coins;
    const glm::vec2 away = feet();
    tap("save");

    play();
    ASSERT_THAT(places_of<Coin>(), Contains(coin));
    tap("load");
    arrive();
    EXPECT_EQ(feet(), away);
    EXPECT_EQ(explorer().coins, carried);
    jump_to(coin);
    EXPECT_THAT(places_of<Coin>(), Not(Contains(coin)));
    EXPECT_THAT(places_of<Coin>(), Contains(testing::AnyOfArray(left)));
}

TEST_F(Expedition, TheWaystonesLeadRoundTheIslandAndHome) {
    play();
    int journeys = 0;
    do {
        use_waystone();
        EXPECT_FALSE(overlaps_region_tiles(world(), world().get<const Hitbox>(player()).at({feet()})));
    } while (++journeys < 20 && glm::length(feet()) > 100);
    EXPECT_GT(journeys, 2);
    EXPECT_LT(journeys, 20);
}

TEST_F(Expedition, ACratePushedOverABorderStaysThere) {
    play();
    // Both are set down on open ground, with a border just east of the crate.
    const Entity crate = world().query<const Crate>().first();
    glm::vec2 start{0, 0};
    for (const RegionInfo& region : list_regions(world()).regions) {
        for (int row = 1; row < 32; ++row) {
            const float y = region.low.y + static_cast<float>(row) * 16;
            const glm::vec2 place{region.low.x - 12, y};
            if (glm::length(place) < 400 && !overlaps_region_tiles(world(), {place.x - 32, y - 14, 96, 16}))
                start = place;
        }
    }
    ASSERT_NE(start, glm::vec2(0, 0));
    world().get<Transform>(crate).position = start;
    jump_to(start - glm::vec2{20, 2});
    const std::string first_region = region_of(world(), crate);

    steer({1, 0});
    app->step(25);
    steer({0, 0});
    app->step();
    const glm::vec2 left = world().get<const Transform>(crate).position;
    EXPECT_GT(left.x, start.x + 20);
    EXPECT_NE(region_of(world(), crate), first_region);
    const std::size_t crates = places_of<Crate>().size();

    const glm::vec2 stood = feet();
    jump_to(far_out_at_sea);
    EXPECT_FALSE(world().alive(crate));
    jump_to(stood);
    EXPECT_EQ(std::ranges::count(places_of<Crate>(), left), 1);
    EXPECT_LE(places_of<Crate>().size(), crates);
}

TEST_F(Expedition, AnimalsWanderIntoOtherRegionsAndNeverIntoWalls) {
    play();
    std::vector<std::pair<Entity, std::string>> animals;
    world().each([&](Entity animal, Wanderer& wanderer) {
        wanderer.speed *= 8;
        animals.emplace_back(animal, region_of(world(), animal));
    });
    app->step(200);
    int emigrants = 0;
    for (const auto& [animal, region] : animals) {
        ASSERT_TRUE(world().alive(animal));
        emigrants += region_of(world(), animal) != region ? 1 : 0;
        const Rect box = world().get<const Hitbox>(animal).at(world().get<const Transform>(animal));
        EXPECT_FALSE(overlaps_region_tiles(world(), box));
    }
    EXPECT_GT(emigrants, 0);
}

TEST_F(Expedition, TheCompassKeepsTheDogWhileItSleeps) {
    play();
    const Entity dog = world().query<const Dog>().first();
    const auto compass = [&] { return world().get<const Compass>(player()); };
    EXPECT_EQ(compass().target, dog);
    const std::optional<glm::vec3> seen = last_position(world(), compass().target);
    ASSERT_TRUE(seen);

    jump_to(far_out_at_sea);
    tap("save");
    tap("load");
    arrive();
    EXPECT_EQ(compass().target, dog);
    EXPECT_TRUE(is_asleep(world(), dog));
    EXPECT_EQ(last_position(world(), compass().target), seen);

    jump_to({0, 0});
    EXPECT_FALSE(is_asleep(world(), dog));
    EXPECT_EQ(world().get<const Transform>(dog).position, glm::vec2{*seen});
}

TEST_F(Expedition, TheWaterOfRegionsThatWakeLaterIsInStep) {
    play();
    app->step(20);
    const std::size_t at_first = world().query<const Level>().count();
    world().get<StreamAnchor>(player()).radius = 900;
    app->step(60);
    EXPECT_GT(world().query<const Level>().count(), at_first);
    std::set<double> clocks;
    world().each([&](const Level& level) { clocks.insert(level.seconds); });
    EXPECT_EQ(clocks.size(), 1U);
}

TEST_F(Expedition, AnEditOfAMapShowsAndBringsNoCoinBack) {
    play();
    const glm::vec2 coin = take_a_coin();
    const std::size_t crates = places_of<Crate>().size();
    std::string text = files.at(region_at(world(), coin));
    text.insert(text.find(" </objectgroup>"), R"(<object id="9999" type="Crate" x="100" y="100"/>)");
    maps->write(region_at(world(), coin), text);
    const int coins = explorer().coins;
    app->assets().reload_changed();
    app->step(5);
    EXPECT_EQ(places_of<Crate>().size(), crates + 1);
    EXPECT_THAT(places_of<Coin>(), Not(Contains(coin)));
    EXPECT_EQ(explorer().coins, coins);
}

TEST_F(Expedition, LoadingWithNoSavedGameWarnsAndPlaysOn) {
    play();
    take_a_coin();
    const int coins = explorer().coins;
    tap("load");
    EXPECT_THAT(std::exchange(warnings, {}), ElementsAre(HasSubstr("quick.save")));
    EXPECT_EQ(explorer().coins, coins);
    EXPECT_FALSE(explorer().arriving);
}

}  // namespace
}  // namespace expedition

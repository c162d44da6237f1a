#include "fixture.hpp"

namespace horde {
namespace {

class HordeRules : public Lanternfall {
protected:
    void SetUp() override { open(); }

    Hero& hero() { return world().get<Hero>(night().hero); }
    const Arena& arena() { return world().get_resource<Arena>(); }

    std::size_t enemies_in_walls() {
        std::size_t count = 0;
        world().each([&](const Enemy&, const Transform& at) {
            if (arena().walls.obstacles().overlaps(CollisionCircle{at.position, enemy_radius - 0.1F})) ++count;
        });
        return count;
    }
};

TEST_F(HordeRules, AtMidnightAllTwentyThousandAreAbroadAndNoneIsInAWall) {
    choose(0);
    choose(1);
    EXPECT_GT(world().query<Enemy>().count(), 19'900U);
    app->step(20);
    EXPECT_GT(night().banished, 0);
    EXPECT_GT(world().query<Enemy>().count(), 19'900U);
    EXPECT_EQ(enemies_in_walls(), 0U);
}

TEST_F(HordeRules, AnEnemyFromAnyGraveFindsItsWayRoundTheWalls) {
    begin_at_dusk();
    hero().bolt_seconds = hero().safe_seconds = 1000;
    std::vector<Entity> on_their_way;
    int behind_walls = 0;
    world().each([&](const Grave&, const Transform& at) {
        on_their_way.push_back(spawn_prefab(world(), "bat", at));
        if (arena().walls.obstacles().cast_segment(at.position, hero_position(world()))) ++behind_walls;
    });
    ASSERT_GT(behind_walls, 20);

    for (int step = 0; step < 2400 && !on_their_way.empty(); ++step) {
        night().seconds = 0;  // So that the crowd stays small.
        app->step();
        std::erase_if(on_their_way, [&](Entity bat) {
            return glm::distance(world().get<const Transform>(bat).position, hero_position(world())) < 60;
        });
    }
    EXPECT_THAT(on_their_way, testing::IsEmpty());
}

TEST_F(HordeRules, AHitFlashesAndShowsANumberThatThenGoes) {
    begin_at_dusk();
    hero().bolt_seconds = 1000;
    const Entity brute = spawn_prefab(world(), "brute", {hero_position(world()) + glm::vec2{60, 0}});
    hurt_enemy(world(), brute, 17, {0, 0});
    app->step();
    EXPECT_GT(world().get<const Sprite>(brute).flash.a, 200);
    EXPECT_EQ(world().get<const Text>(world().query<DamageNumber>().first()).text, "17");

    app->step(40);
    EXPECT_EQ(world().get<const Sprite>(brute).flash.a, 0);
    EXPECT_EQ(world().query<DamageNumber>().count(), 0U);
}

TEST_F(HordeRules, ABruteWalksThroughTheWispsThatHoldAShadeBack) {
    begin_at_dusk();
    for (int rank = 0; rank < 4; ++rank) take_upgrade(world(), Upgrade::wisps);
    hero().bolt_seconds = hero().safe_seconds = 1000;
    const Entity brute = spawn_prefab(world(), "brute", {hero_position(world()) + glm::vec2{55, 0}});
    const Entity shade = spawn_prefab(world(), "shade", {hero_position(world()) - glm::vec2{55, 0}});
    world().get<Enemy>(shade).health = world().get<Enemy>(brute).health;
    app->step(180);
    EXPECT_LT(glm::distance(world().get<const Transform>(brute).position, hero_position(world())), 20);
    EXPECT_GT(glm::distance(world().get<const Transform>(shade).position, hero_position(world())), 40);
}

TEST_F(HordeRules, DawnEndsTheNight) {
    begin_at_dusk();
    night().seconds = night_seconds;
    settle();
    ASSERT_EQ(app->screens().size(), 2U);
    press(Pad::south);
    EXPECT_TRUE(at_the_title());
}

}  // namespace
}  // namespace horde

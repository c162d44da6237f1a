#include <fstream>
#include <memory>
#include <numeric>

#include "fixture.hpp"
#include "horde/screens/screens.hpp"

namespace horde {
namespace {

class HordeMenus : public Lanternfall {
protected:
    int upgrades_taken() { return std::accumulate(night().ranks.begin(), night().ranks.end(), 0); }

    void save_and_leave() {
        press(Pad::start);
        choose(2);
    }
};

TEST_F(HordeMenus, APadAlonePlaysThroughEveryScreenAndTheReplayIsExact) {
    const support::TempFolder recordings;
    options.record = recordings.text_path() + "/run.replay";
    // A mod with a frail hero, so that the night ends while the horde is still small.
    const auto frail = std::make_shared<MemorySource>();
    frail->write("prefabs/hero.scene.json", R"({"kitloft_scene": 1, "components": {
        "Animation": {"sheet": "../sprites/hero.json"}, "Hero": {"speed": 66, "health": 12, "most_health": 12}}})");
    options.mounts.emplace_back(frail);
    open();

    choose(2);  // Options, whose first row is the language.
    ASSERT_EQ(app->screens().size(), 2U);
    press(Pad::right);
    EXPECT_EQ(app->settings().translate("Paused"), "ポーズ中");
    press(Pad::right);
    EXPECT_EQ(app->settings().language(), "ar");
    press(Pad::down);
    press(Pad::right);  // Mirrored, so this turns it down.
    EXPECT_LT(app->settings().master_volume(), 1);
    press(Pad::east);
    ASSERT_TRUE(at_the_title());

    press(Pad::up, 2);
    choose(0);
    press(Pad::up);
    press(Pad::south, 2);  // The name field, and the first key of its keyboard.
    press(Pad::east);
    choose(1);
    ASSERT_FALSE(at_the_title());
    EXPECT_EQ(night().name, "A");

    fight(3000, Tactic::dodge);
    ASSERT_EQ(night().level, 2);
    ASSERT_EQ(app->screens().size(), 2U);
    press(Pad::left);
    press(Pad::south);
    EXPECT_EQ(upgrades_taken(), 1);

    save_and_leave();
    ASSERT_TRUE(at_the_title());
    choose(1);
    ASSERT_FALSE(at_the_title());
    EXPECT_EQ(upgrades_taken(), 1);

    for (int tries = 0; tries < 10 && world().get<Hero>(night().hero).health > 0; ++tries) {
        if (app->screens().size() > 1) press(Pad::south);  // Another level up.
        fight(600, Tactic::charge);
    }
    ASSERT_EQ(world().get<Hero>(night().hero).health, 0);
    ASSERT_EQ(app->screens().size(), 2U);
    press(Pad::south);
    ASSERT_TRUE(at_the_title());
    const std::uint64_t steps = app->steps();

    options.replay = std::exchange(options.record, {});
    launch();
    while (app->step()) {
    }
    EXPECT_TRUE(app->result());
    EXPECT_EQ(app->steps(), steps);
    EXPECT_EQ(app->settings().language(), "ar");
}

TEST_F(HordeMenus, TheStickThatMovesThroughThePauseMenuDoesNotWalkTheHero) {
    open();
    begin_at_dusk();
    press(Pad::start);
    const glm::vec2 paused_at = hero_position(world());
    lean({0, 1});
    app->step(2);
    press(Pad::east);
    app->step(10);
    EXPECT_EQ(app->screens().size(), 1U);
    EXPECT_EQ(hero_position(world()), paused_at);
}

TEST_F(HordeMenus, ASavedNightGoesOnAsItWouldHave) {
    open();
    begin_at_dusk();
    app->step(400);
    ASSERT_TRUE(save_night(*app, world()));
    const float until = night().seconds + 3;
    const auto play_on = [&] {
        while (night().seconds < until && app->screens().size() == 1) app->step();
        std::vector<glm::vec2> positions;
        world().each([&](const Enemy&, const Transform& at) { positions.push_back(at.position); });
        return std::pair{night().random, positions};
    };
    const auto unbroken = play_on();

    open();
    choose(1);
    EXPECT_EQ(play_on(), unbroken);
}

TEST_F(HordeMenus, AMissingOrDamagedSaveLeavesTheTitleShowing) {
    open();
    choose(1);
    EXPECT_TRUE(at_the_title());
    EXPECT_THAT(warnings, testing::IsEmpty());

    std::ofstream{saves.text_path() + "/night.save"} << "{";
    choose(0);
    EXPECT_TRUE(at_the_title());
    EXPECT_THAT(std::exchange(warnings, {}), testing::ElementsAre(testing::HasSubstr("night.save")));
}

TEST_F(HordeMenus, ASaveWithAnImpossibleRankIsRefused) {
    open();
    begin_at_dusk();
    night().ranks.front() = top_rank + 1;
    ASSERT_TRUE(save_night(*app, world()));
    EXPECT_FALSE(play_saved_night(*app));
}

TEST_F(HordeMenus, BothTranslationsHaveTheSameTextsInEveryForm) {
    open();
    const auto japanese = app->assets().load_now<TranslationCatalog>("lang/ja.po");
    const auto arabic = app->assets().load_now<TranslationCatalog>("lang/ar.po");
    ASSERT_GT(japanese->messages().size(), 100U);
    ASSERT_EQ(arabic->messages().size(), japanese->messages().size());
    for (const TranslationCatalog::Message& message : japanese->messages()) {
        const TranslationCatalog::Message* other = arabic->find(message.context, message.source);
        ASSERT_NE(other, nullptr) << message.source;
        EXPECT_THAT(message.forms, testing::ElementsAre(testing::Ne(""))) << message.source;
        EXPECT_EQ(other->forms.size(), message.plural_source.empty() ? 1U : 6U) << message.source;
        EXPECT_THAT(other->forms, testing::Each(testing::Ne(""))) << message.source;
    }
}

}  // namespace
}  // namespace horde

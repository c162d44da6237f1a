#include "inspector/driver.hpp"

namespace kitloft {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A level that has run for a second with its "hero", under an overlay.
struct CoveredLevel : Driver {
    CoveredLevel() {
        app->step(60);
        level.world().despawn(hero);
        level.world().spawn(EntityName{"ghost"});
        app->screens().push(std::make_unique<Screen>(*app, ScreenOptions{.overlay = true}));
        app->step(5);
    }

    void rewind_fully() const {
        const glm::vec2 grip{400, find("Step").y};
        button(grip, true);
        frames(2);
        move({0, grip.y});
        frames(2);
        button({0, grip.y}, false);
        frames(2);
    }

    Entity hero = app->world().spawn(EntityName{"hero"});
    Screen& level = *app->screens().top();
};

TEST(InspectedScreen, IsTheOneUnderAnEmptyOverlayWithItsRewind) {
    const CoveredLevel game;
    game.toggle();
    EXPECT_THAT(game.screen(), HasSubstr("ghost"));
    game.rewind_fully();
    EXPECT_TRUE(game.level.world().alive(game.hero));
    EXPECT_EQ(game.level.time().steps, 1U);
}

TEST(InspectedScreen, IsTheTopOneUntilAnotherIsClickedAndEachKeepsItsSelectionAndRewind) {
    const CoveredLevel game;
    const Entity button = game.app->world().spawn(EntityName{"button"});
    game.toggle();
    EXPECT_THAT(game.screen(), testing::AllOf(HasSubstr("button"), Not(HasSubstr("ghost"))));
    game.inspector.select(button);

    game.click("Screen 1");
    game.frames(3);
    EXPECT_THAT(game.screen(), testing::AllOf(HasSubstr("ghost"), Not(HasSubstr("button"))));
    EXPECT_FALSE(game.inspector.selected());
    game.rewind_fully();
    EXPECT_TRUE(game.level.world().alive(game.hero));

    game.click("Screen 2");
    game.frames(3);
    EXPECT_EQ(game.inspector.selected(), button);
}

TEST(InspectedScreen, KeepsWhatWasSelectedBeforeItWasFirstShown) {
    const Driver game;
    const Entity hero = game.app->world().spawn(EntityName{"hero"});
    game.inspector.select(hero);
    game.toggle();
    EXPECT_EQ(game.inspector.selected(), hero);
}

TEST(InspectedScreen, KeepsItsRewindAcrossAnOverlayThatWasChosenAndHasGone) {
    const CoveredLevel game;
    game.toggle();
    game.click("Screen 2");
    game.app->screens().pop();
    game.frames(3);
    EXPECT_THAT(game.screen(), testing::AllOf(HasSubstr("ghost"), Not(HasSubstr("Screen 1"))));
    game.rewind_fully();
    EXPECT_TRUE(game.level.world().alive(game.hero));
}

TEST(UseScenes, LoadsScenesAndReloadsThemInEveryScreenEvenWhilePaused) {
    const auto files = std::make_shared<MemorySource>();
    files->write("hut.scene.json", R"({"kitloft_scene": 1})");
    AppOptions options = Driver::usual_options();
    options.mounts = {files};
    const std::unique_ptr<App> app = *App::create(options);
    use_scenes(*app, Schema{});
    app->screens().push(std::make_unique<Screen>(*app));
    app->step();
    const Handle<Scene> hut = app->assets().load_now<Scene>("hut.scene.json");
    spawn_scene(app->world(), hut);
    app->set_paused(true);

    files->write("hut.scene.json", R"({"kitloft_scene": 1, "children": [{"id": "door"}]})");
    app->assets().reload_changed();
    app->assets().wait();
    app->step();
    EXPECT_EQ(app->world().size(), 2U);
}

}  // namespace
}  // namespace kitloft

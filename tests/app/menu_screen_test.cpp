#include <memory>
#include <random>
#include <string>
#include <vector>

#include <glm/vec2.hpp>
#include <gtest/gtest.h>

#include <kitloft/app.hpp>
#include <kitloft/app/menu_screen.hpp>

#include "fake_platform.hpp"
#include "replay_rig.hpp"

namespace kitloft {
namespace {

struct PauseNotes {
    std::string name;
    bool music = true;
    int resumes = 0;
};

class PauseMenu : public MenuScreen {
public:
    PauseMenu(App& app, PauseNotes& notes) : MenuScreen(app, {.overlay = true}), notes_(notes) {}

private:
    void widgets(ui::Menu& menu) override {
        if (menu.button("Resume", {.id = "resume"})) back();
        menu.toggle("Music", notes_.music, {.id = "music"});
        menu.text_field(notes_.name, {}, {.id = "name"});
    }
    void back() override {
        ++notes_.resumes;
        screens().pop();
    }
    void add_to_digest(Digest& digest) const override { digest.add(menu().state_hash(), notes_.name, notes_.music); }

    PauseNotes& notes_;
};

/// A game that fires with all that presses a button, and notes whatever it sees of that.
struct PausableGame {
    explicit PausableGame(AppOptions options = small_options()) {
        options.logical_size = {320, 180};
        options.window.size = {320, 180};
        app = *platform.create(std::move(options));
        input().bind("fire", {Key::enter, Key::f, Pad::south, MouseButton::left});
        input().bind_touch("fire", {0, 0, 320, 180});
        input().bind("pause", {Key::escape, Pad::start});
        input().bind("down", {Pad::left_stick_down});
        static_cast<void>(app->world());
        app->on_step([this] {
            const Input& now = input();
            if (now.pressed("fire")) seen += 'P';
            if (now.held("fire")) seen += 'H';
            if (now.released("fire")) seen += 'R';
            if (now.value("down") > 0) seen += 'D';
            if (now.held(Pad::south) || now.released(Key::enter) || !now.touches().empty()) raw += '.';
            seen += now.typed();
            if (now.pressed("pause") && app->screens().size() == 1) pause();
        });
        app->on_digest([this](Digest& digest) { digest.add(seen, raw); });
    }

    [[nodiscard]] Input& input() const { return app->input(); }
    [[nodiscard]] ui::Menu& menu() const { return static_cast<MenuScreen*>(app->screens().top())->menu(); }
    [[nodiscard]] glm::vec2 middle_of(const char* id) const {
        const Rect area = menu().find_area(id).value();
        return {area.x + area.width / 2, area.y + area.height / 2};
    }
    void pause() { app->screens().push(std::make_unique<PauseMenu>(*app, notes)); }
    void tap(Control control) const {
        input().simulate_tap(control);
        app->step(2);
    }

    PauseNotes notes;
    std::string seen;
    std::string raw;
    FakePlatform platform;
    std::unique_ptr<App> app;
};

TEST(MenuPresses, ThatCloseTheMenuNeverReachTheGameHoweverLongTheyLast) {
    for (const Control control : {Control{Key::enter}, Control{Pad::south, 2}, Control{MouseButton::left}}) {
        PausableGame game;
        game.tap(Pad::start);
        game.input().simulate_mouse(game.middle_of("resume"));
        game.input().simulate(control);
        game.app->step(10);
        game.input().simulate(control, 0);
        game.app->step(2);
        EXPECT_EQ(game.app->screens().size(), 1) << control_name(control);
        EXPECT_EQ(game.seen + game.raw, "");
        game.tap(control);
        EXPECT_EQ(game.seen, "PHR");
    }
}

TEST(MenuPresses, OfAFingerAreHiddenWhileAnotherFingerStillPlays) {
    PausableGame game;
    game.tap(Pad::start);
    game.input().simulate_touch(7, game.middle_of("music"));
    game.app->step(3);
    game.input().simulate_touch_end(7);
    game.app->step(2);
    EXPECT_FALSE(game.notes.music);
    EXPECT_EQ(game.seen + game.raw, "");

    game.input().simulate_touch(7, {1, 1});
    game.app->step();
    game.input().simulate_touch(8, game.middle_of("music"));
    game.app->step();
    game.input().simulate_touch_end(8);
    game.app->step();
    game.input().simulate_touch_end(7);
    game.app->step(2);
    EXPECT_TRUE(game.notes.music);
    EXPECT_EQ(game.seen, "PHHHR");
}

TEST(MenuPresses, LeaveAnActionsOtherControlsWorking) {
    PausableGame game;
    game.tap(Pad::start);
    game.input().simulate(Key::enter);
    game.app->step(3);
    game.input().simulate(Key::f);
    game.app->step(2);
    game.input().simulate(Key::f, 0);
    game.app->step(2);
    EXPECT_EQ(game.seen, "PHHR");
    // Released and pressed again between two steps.
    game.input().simulate(Key::enter, 0);
    game.input().simulate(Key::enter);
    game.app->step();
    EXPECT_EQ(game.seen, "PHHRPH");
}

TEST(MenuPresses, ThatOpenAMenuDoNotActInItNorOpenItAgainAsTheyCloseIt) {
    PausableGame game;
    game.input().simulate(Key::escape);
    game.input().simulate(Key::enter);
    game.app->step(60);
    EXPECT_EQ(game.app->screens().size(), 2);
    game.input().simulate(Key::escape, 0);
    game.app->step();
    game.input().simulate(Key::escape);
    game.app->step(60);
    EXPECT_EQ(game.app->screens().size(), 1);
    EXPECT_EQ(game.notes.resumes, 1);
}

TEST(MenuPresses, OfAStickRepeatAndStayHiddenUntilItIsBackInTheMiddle) {
    PausableGame game;
    game.tap(Pad::start);
    game.input().simulate(Pad::left_stick_down);
    game.app->step(2);
    EXPECT_TRUE(game.menu().has_focus("music"));
    game.app->step(25);
    EXPECT_TRUE(game.menu().has_focus("name"));
    game.input().simulate(Pad::left_stick_down, 0.3F);
    game.app->step(3);
    EXPECT_EQ(game.seen, "");
}

TEST(MenuPresses, InATextFieldTypeComposePasteAndCopy) {
    PausableGame game;
    game.tap(Pad::start);
    game.menu().focus("name");
    game.app->step();
    game.tap(Key::enter);
    game.input().simulate_composition("ka");
    game.tap(Key::escape);
    game.input().simulate_text("Kay");
    game.input().set_clipboard("la");
    game.app->frame(one_step);
    EXPECT_TRUE(game.platform.window->text_input);
    EXPECT_NEAR(game.platform.window->caret.y, game.middle_of("name").y, 12);
    game.input().simulate(Key::left_control);
    for (const Key key : {Key::v, Key::a, Key::c, Key::f}) game.tap(key);
    EXPECT_EQ(game.notes.name, "Kayla");
    EXPECT_EQ(game.platform.window->clipboard(), "Kayla");
    EXPECT_EQ(game.seen, "");
    game.app->screens().pop();
    game.app->step();
    EXPECT_FALSE(game.input().typing());
}

TEST(MenuPresses, TypingEndsWithTheLoadingScreenThatBeganIt) {
    AppOptions options = small_options();
    options.repeatable = false;
    options.assets.workers = 0;
    options.log.level = LogLevel::off;
    PausableGame game{options};
    // Assets load between frames, so the loading screen has the rest of the first.
    int steps = 0;
    game.app->on_step([&] {
        if (++steps == 1) {
            auto level = std::make_unique<Screen>(*game.app);
            static_cast<void>(level->load<Image>("missing.png"));
            game.app->screens().replace(std::move(level),
                                        {.loading_screen = std::make_unique<PauseMenu>(*game.app, game.notes)});
        }
        if (steps == 2) game.menu().focus("name");
        if (steps == 3) game.input().simulate_tap(Key::enter);
    });
    game.app->frame(5 * one_step);
    EXPECT_TRUE(game.input().typing());
    game.app->assets().wait();
    game.app->step();
    EXPECT_FALSE(game.app->screens().changing() || game.input().typing());
}

TEST_F(Replay, RepeatsWhatMenusTookAndWhatTheyLeft) {
    const std::vector<Control> controls{
        Key::enter, Key::escape,          Key::f,           Key::down, Key::tab, Pad::south, Pad::start,
        Pad::up,    Pad::left_stick_down, MouseButton::left};
    auto game = std::make_unique<PausableGame>(to_record());
    std::minstd_rand random{5};
    for (int frame = 0; frame < 1500; ++frame) {
        game->input().simulate(controls[random() % controls.size()], static_cast<float>(random() % 2));
        const glm::vec2 place{140 + random() % 40, 50 + random() % 80};
        if (frame % 7 == 0) game->input().simulate_mouse(place);
        if (frame % 50 == 0) game->input().simulate_touch(1, place);
        if (frame % 50 == 4) game->input().simulate_touch_end(1);
        if (frame % 9 == 0) game->input().simulate_text("x");
        game->app->frame(one_step * static_cast<double>(random() % 3));
    }
    const int resumes = game->notes.resumes;
    EXPECT_GT(resumes, 10);
    game.reset();
    PausableGame again{to_replay()};
    while (again.app->step(100)) {
    }
    EXPECT_TRUE(again.app->result()) << again.app->result().error().message;
    EXPECT_EQ(again.notes.resumes, resumes);
}

}  // namespace
}  // namespace kitloft

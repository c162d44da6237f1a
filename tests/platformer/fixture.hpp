#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "platformer/game.hpp"
#include "support/temp_folder.hpp"

namespace platformer {

/// The real game, with no window, played through scripted input. Any warning that a test does not clear fails it.
class Game : public testing::Test {
protected:
    static constexpr int sample_rate = 32000;  // That of the game's sounds, so that the mix can be compared with them.
    static constexpr float tile = 16;

    Game() {
        options.display = Display::none;
        options.audio = {.output = AudioOutput::loopback, .loopback_sample_rate = sample_rate};
        options.mounts = {PLATFORMER_ASSETS};
        options.data_folder = saves.text_path();
        options.repeatable = true;
        options.log.sink = [this](LogLevel, std::string_view message) { warnings.emplace_back(message); };
    }

    void TearDown() override { EXPECT_THAT(warnings, testing::IsEmpty()); }

    void launch() {
        app.reset();
        app = std::move(*App::create(options));
        app->audio().set_bus_paused("music", true);  // So that sounds are heard alone.
        start_game(*app);
    }

    /// Starts the game and waits for its title.
    void open() {
        launch();
        settle();
    }

    /// Goes on from the title to the first level.
    void play() {
        open();
        tap("confirm");
    }

    /// Steps until `done()`. False if that takes more than `most_steps`.
    template <class Condition>
    bool step_until(Condition done, int most_steps = 300) {
        for (int step = 0; step < most_steps && !done(); ++step) app->step();
        return done();
    }

    void settle() {
        step_until([&] { return !app->screens().changing(); });
    }

    void tap(const char* action) {
        app->input().simulate_tap(action);
        app->step();
        settle();
    }

    void run(float direction) { app->input().simulate_axis("run", direction); }

    void run_to_coin(int number) {
        run(1);
        EXPECT_TRUE(step_until([&] { return round().coins == number; }));
    }

    World& world() { return app->world(); }
    Round& round() { return world().get_resource<Round>(); }
    Player& player() { return world().get<Player>(round().player); }
    Body& body() { return world().get<Body>(round().player); }
    glm::vec2& feet() { return world().get<Transform>(round().player).position; }

    /// The text that the top screen shows.
    std::vector<std::string> labels() {
        std::vector<std::string> shown;
        world().each([&](const Text& text) {
            if (text.visible) shown.push_back(text.text);
        });
        return shown;
    }

    support::TempFolder saves;
    AppOptions options = game_options();
    std::vector<std::string> warnings;
    std::unique_ptr<App> app;
};

}  // namespace platformer

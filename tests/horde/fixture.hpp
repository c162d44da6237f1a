#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include "horde/game.hpp"
#include "horde/rules/rules.hpp"
#include "support/temp_folder.hpp"

namespace horde {

/// The real game, with no window, played by a simulated pad alone. Any warning that a test does not clear fails it.
class Lanternfall : public testing::Test {
protected:
    Lanternfall() {
        options.display = Display::none;
        options.audio.output = AudioOutput::silent;
        options.mounts = {HORDE_ASSETS};
        options.data_folder = saves.text_path();
        options.repeatable = true;
        saves.write("settings.json", R"({"general": {"language": "en"}})");  // Whatever the system's is.
        for (SettingsOptions::Language& language : options.settings->languages) language.system_font = false;
        options.log.sink = [this](LogLevel level, std::string_view message) {
            if (level >= LogLevel::warning) warnings.emplace_back(message);
        };
    }

    void TearDown() override { EXPECT_THAT(warnings, testing::IsEmpty()); }

    void launch() {
        app.reset();
        app = std::move(*App::create(options));
        start_game(*app);
    }

    /// Starts the game and waits for its title.
    void open() {
        launch();
        settle();
    }

    void settle() {
        app->step();
        for (int step = 0; step < 300 && app->screens().changing(); ++step) app->step();
    }

    void press(Pad button, int times = 1) {
        for (int time = 0; time < times; ++time) {
            app->input().simulate_tap(button);
            app->step();
            settle();
        }
    }

    /// Presses the item that is so far below the focus.
    void choose(int items_down) {
        press(Pad::down, items_down);
        press(Pad::south);
    }

    void begin_at_dusk() {
        choose(0);
        choose(0);
    }

    void lean(glm::vec2 way) {
        app->input().simulate(Pad::left_stick_left, std::max(-way.x, 0.0F));
        app->input().simulate(Pad::left_stick_right, std::max(way.x, 0.0F));
        app->input().simulate(Pad::left_stick_up, std::max(-way.y, 0.0F));
        app->input().simulate(Pad::left_stick_down, std::max(way.y, 0.0F));
    }

    enum class Tactic { dodge, charge };

    /// Goes for gems and dodges enemies, or runs at those, until a menu opens or the steps are used up.
    void fight(int most_steps, Tactic tactic) {
        for (int step = 0; step < most_steps && app->screens().size() == 1; ++step) {
            const glm::vec2 hero = hero_position(world());
            glm::vec2 way{0, 0};
            const auto draw_towards = [&](glm::vec2 point, float range, float weight) {
                const float distance = glm::distance(point, hero);
                if (distance > 1 && distance < range) way += weight * (point - hero) / (distance * distance);
            };
            if (tactic == Tactic::charge) {
                world().each([&](const Enemy&, const Transform& at) { draw_towards(at.position, 1000, 1); });
            } else {
                world().each([&](const Enemy&, const Transform& at) { draw_towards(at.position, 40, -2); });
                world().each([&](const Pickup&, const Transform& at) { draw_towards(at.position, 200, 1); });
            }
            lean(glm::length(way) > 0.001F ? glm::normalize(way) : glm::vec2{0, 0});
            app->step();
        }
        lean({0, 0});
        settle();
    }

    /// That of the title or the night, under any menus.
    World& world() { return app->screens().at(0).world(); }
    Night& night() { return world().get_resource<Night>(); }
    bool at_the_title() { return app->screens().size() == 1 && world().find_resource<Night>() == nullptr; }

    support::TempFolder saves;
    AppOptions options = game_options();
    std::vector<std::string> warnings;
    std::unique_ptr<App> app;
};

}  // namespace horde

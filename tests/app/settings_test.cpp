#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "fake_platform.hpp"
#include "settings_rig.hpp"

namespace kitloft {
namespace {

using testing::HasSubstr;
using Rebound = RebindResult::Outcome;

TEST_F(KeptSettings, ComeBackInTheNextRunAndTheWindowOpensWithThem) {
    PlayerSettings& first = restart();
    app->step(60);
    EXPECT_FALSE(std::filesystem::exists(folder.path("data/settings.json")));
    first.set_volume("music", 0.35F);
    first.set_language("qab");
    first.rebind("jump", Key::j);
    first.set_flag("shake", false);
    first.set_number("speed", 7);
    first.set_text("level", "Impossible");
    first.set_text("name", "\"Zo\xC3\xAB\"\xFF");
    app->window().set_size({1440, 810});
    app->window().set_vsync(false);
    app->step();
    app->handle_event(key_change(SDL_SCANCODE_F11, true));
    app.reset();

    WindowOptions opened;
    const auto open_window = [&opened](const std::string& title, const WindowOptions& options, Display display) {
        return detail::open_system_window(title, opened = options, display);
    };
    app = *detail::AppAccess::create(with_settings(plain_options()), {open_window});
    EXPECT_TRUE(opened.size == glm::ivec2(1440, 810) && opened.fullscreen && !opened.vsync);
    PlayerSettings& settings = app->settings();
    EXPECT_EQ(settings.volume("music"), 0.35F);
    EXPECT_EQ(settings.language(), "qab");
    EXPECT_EQ(controls_of("jump"), "j pad.south");
    EXPECT_FALSE(settings.flag("shake"));
    EXPECT_EQ(settings.number("speed"), 2);
    EXPECT_EQ(settings.text("level"), "Easy");
    EXPECT_EQ(settings.text("name"), "\"Zo\u00EB\"\uFFFD");

    settings.reset();
    const PlayerSettings& after = restart();
    EXPECT_TRUE(after.volume("music") == 0.5F && after.flag("shake") && !app->window().fullscreen());
    EXPECT_EQ(app->window().size(), glm::ivec2(960, 540));
    EXPECT_EQ(controls_of("jump"), "space pad.south");
    EXPECT_TRUE(after.language() == "qab" && after.text("name") != "Ada");
    EXPECT_EQ(logged, "");
}

TEST_F(KeptSettings, AreSavedOnceTheyStopChanging) {
    PlayerSettings& settings = restart();
    for (int step = 0; step < 50; ++step) {
        settings.set_master_volume(static_cast<float>(step) / 100);
        app->step();
    }
    EXPECT_EQ(read_settings(), "");
    app->step(31);
    EXPECT_THAT(read_settings(), HasSubstr("\"master_volume\": 0.49"));
}

TEST_F(KeptSettings, MultiplyTheGamesOwnVolumes) {
    AppOptions options = plain_options();
    options.audio.output = AudioOutput::loopback;
    restart(options).set_master_volume(0.5F);
    restart(options);
    app->audio().set_bus_volume("music", 2);
    app->audio().set_master_volume(2);
    const AudioClip hum{.sample_rate = 8000, .channels = 2, .samples = std::vector<std::int16_t>(8000, 16384)};
    app->audio().play(app->assets().insert("hum", hum), {.bus = "music"});
    EXPECT_NEAR(app->audio().render(0.1).back(), 0.5 * (2 * 0.25) * (2 * 0.25), 0.005);
}

TEST_F(KeptSettings, ThatAreDamagedGiveTheDefaultsAndAreKeptUntilThePlayerIsTold) {
    using namespace std::string_literals;
    int number = 0;
    for (const std::string& damaged : {R"({"volumes": {"music": 0.1)"s, ""s, "\0\0\0"s, "[]"s, R"({"bindings": 3})"s,
                                       "\xFF\xFE{\0}\0"s, std::string(2 << 20, ' ') + "{}"}) {
        app.reset();
        logged.clear();
        write_settings(damaged);
        const std::string kept =
            ++number == 1 ? "settings.damaged.json" : "settings.damaged-" + std::to_string(number) + ".json";
        EXPECT_EQ(restart().volume("music"), 0.5F);
        EXPECT_THAT(logged, testing::AllOf(HasSubstr("data/settings.json"), HasSubstr("kept as " + kept)));
        EXPECT_EQ(restart().damaged_file(), kept);
        EXPECT_TRUE(read("data/" + kept) == damaged);
    }
    app->settings().dismiss_damaged_file();
    EXPECT_EQ(restart().damaged_file(), "");
}

TEST_F(KeptSettings, FromANewerVersionOrAnEditorSurviveAndWhatIsUnusableIsPassedOver) {
    write_settings(
        "\xEF\xBB\xBF{\r\n"
        R"("hdr": [1, {"nits": 600}], "general": {"language": "tlh", "master_volume": 9},)"
        R"("window": {"width": 16000, "height": 9000, "vsync": "adaptive"}, "game": {"shake": 0.5, "gore": false},)"
        R"("bindings": {"jump": ["foot.left"], "pause": ["p"], "fire": ["g", "pad.north"], "dash": ["x"]}})"
        "\r\n");
    PlayerSettings& settings = restart();
    EXPECT_TRUE(settings.language() == "qaa" && settings.master_volume() == 1 && settings.flag("shake"));
    EXPECT_TRUE(app->window().size() == glm::ivec2(960, 540) && app->window().vsync());
    EXPECT_EQ(controls_of("jump") + ',' + controls_of("pause") + ',' + controls_of("fire"),
              "space pad.south,escape pad.start,g pad.north");
    EXPECT_THAT(logged, HasSubstr("settings.json:2: the controls of \"pause\""));
    settings.set_volume("sounds", 0);
    app.reset();
    for (const char* kept : {"\"nits\": 600", "tlh", "adaptive", "gore", "foot.left", "dash", "\"sounds\": 0"}) {
        EXPECT_THAT(read_settings(), HasSubstr(kept));
    }
}

TEST_F(KeptSettings, FromAnEditorAreKeptWithinTheirLimits) {
    write_settings(R"({"game": {"speed": 10000000000000000000, "name": ")" + std::string(5000, 'x') + R"("}})");
    EXPECT_EQ(restart().number("speed"), 2);
    EXPECT_EQ(app->settings().text("name").size(), 4096U);
}

TEST_F(KeptSettings, ThatCannotBeWrittenSaySoOnceAndAreTriedAgain) {
    write_settings("{}");
    block_saving();
    PlayerSettings& settings = restart();
    for (const float volume : {0.1F, 0.2F}) {
        settings.set_master_volume(volume);
        app->step(40);
    }
    EXPECT_TRUE(settings.save_failed());
    EXPECT_THAT(logged, HasSubstr("The settings are not saved."));
    EXPECT_EQ(std::ranges::count(logged, '\n'), 1);
    EXPECT_EQ(read_settings(), "{}");
    std::filesystem::remove_all(folder.path("data/settings.json.writing"));
    EXPECT_EQ(restart().master_volume(), 0.2F);
}

TEST_F(KeptSettings, ThatCannotBeReadAreNeverReplaced) {
    folder.write("data/settings.json/inside", "x");
    restart().set_master_volume(0);
    EXPECT_TRUE(app->settings().save_failed());
    app.reset();
    EXPECT_THAT(logged, HasSubstr("will not be saved"));
    EXPECT_EQ(read("data/settings.json/inside"), "x");
}

TEST_F(KeptSettings, RebindingSwapsOrMovesAControlOrSaysWhyNot) {
    PlayerSettings& settings = restart();
    app->input().bind("console", {Key::grave});
    EXPECT_EQ(settings.rebind("jump", Control{Pad::west, 3}).outcome, Rebound::swapped);
    EXPECT_EQ(settings.rebind("jump", MouseButton::left, 1).outcome, Rebound::moved);
    const RebindResult refused = settings.rebind("jump", Key::escape, 2);
    EXPECT_TRUE(refused.outcome == Rebound::needed && refused.other_action == "pause");
    for (const Control control : {Control{Key::grave}, Control{Key::f11}, Control{Pad::guide}}) {
        EXPECT_EQ(settings.rebind("jump", control).outcome, Rebound::reserved);
    }
    EXPECT_EQ(settings.rebind("horn", Key::space).outcome, Rebound::bound);
    EXPECT_EQ(controls_of("jump") + ',' + controls_of("fire"), "space pad.west mouse.left,f pad.south");
    EXPECT_TRUE(settings.unbind("jump", Key::space));
    EXPECT_FALSE(settings.unbind("jump", MouseButton::left));
}

TEST_F(KeptSettings, NoRebindingLeavesAnActionUnreachableOrAControlWithTwoMeanings) {
    const std::vector<Control> controls{Key::space, Key::f,    Key::escape, Key::q,    MouseButton::left,
                                        Pad::south, Pad::west, Pad::start,  Pad::north};
    const std::vector<std::string> actions{"jump", "fire", "pause"};
    PlayerSettings& settings = restart();
    std::minstd_rand random{3};
    for (int change = 0; change < 1000; ++change) {
        const std::string& changed = actions[random() % actions.size()];
        const Control control = controls[random() % controls.size()];
        if (random() % 4 == 0) {
            settings.unbind(changed, control);
        } else {
            settings.rebind(changed, control, random() % 3);
        }
        std::vector<Control> all;
        for (const std::string& action : actions) {
            const std::vector<Control> own = app->input().bindings(action);
            const auto on_pad = std::ranges::count(own, Control::Device::pad, &Control::device);
            ASSERT_TRUE(on_pad > 0 && on_pad < std::ssize(own)) << change;
            all.insert(all.end(), own.begin(), own.end());
        }
        ASSERT_LE(std::ranges::count(all, control), 1) << change;
    }
    const std::string bindings = app->input().save_bindings();
    restart();
    EXPECT_EQ(app->input().save_bindings(), bindings);
}

TEST_F(KeptSettings, WithAMistakeInTheGamesListsAreRefused) {
    const auto error_with = [this](const SettingsOptions& settings) {
        AppOptions options = plain_options();
        options.settings = settings;
        const Result<std::unique_ptr<App>> made = App::create(options);
        return made ? "" : made.error().message;
    };
    EXPECT_THAT(error_with({.actions = {{"jump"}, {"jump"}}}), HasSubstr("actions: \"jump\""));
    EXPECT_THAT(error_with({.values = {{"zoom", "Zoom", 2.0}}}), HasSubstr("\"zoom\""));
    EXPECT_THAT(error_with({.buses = {{"music", "Music", 80}}}), HasSubstr("from 0 to 1"));
    EXPECT_THAT(error_with({.file = "../settings.json"}), HasSubstr("within the data folder"));
}

}  // namespace
}  // namespace kitloft

#include <filesystem>
#include <memory>
#include <optional>
#include <regex>
#include <set>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <kitloft/app/options_screen.hpp>

#include "app/app_access.hpp"
#include "core/files.hpp"
#include "settings_rig.hpp"

namespace kitloft {
namespace {

class TitleWithOptions : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

private:
    void widgets(ui::Menu& menu) override {
        menu.anchor(ui::Anchor::top_start, {}, [&] {
            if (menu.button(translated("Options"), {.id = "options"}))
                screens().push(std::make_unique<OptionsScreen>(app()));
        });
    }
};

class ReadyOptions : public KeptSettings {
protected:
    void begin(AppOptions options) {
        restart(std::move(options));
        app->screens().push(std::make_unique<TitleWithOptions>(*app));
        app->on_digest([this](Digest& digest) {
            const PlayerSettings& settings = app->settings();
            digest.add(app->input().save_bindings(), settings.volume("music"), settings.language(),
                       settings.save_failed(), settings.damaged_file());
        });
    }
    void open(AppOptions options) {
        begin(std::move(options));
        app->step(2);
        tap(Pad::south);
    }

    [[nodiscard]] ui::Menu& menu(std::size_t screen = 1) const {
        return static_cast<MenuScreen&>(app->screens().at(screen)).menu();
    }
    void tap(Control control) const {
        app->input().simulate_tap(control);
        app->step(3);
    }
    void go_to(const char* id) const {
        for (int presses = 0; presses < 20 && !menu().has_focus(id); ++presses) tap(Pad::down);
        ASSERT_TRUE(menu().has_focus(id)) << id;
    }
    void press_at(const char* id, Control control = Pad::south) const {
        go_to(id);
        tap(control);
    }
};

TEST_F(ReadyOptions, AllChangeByPadAloneAndAReplayHasTheRecordedSettingsAndLeavesThePlayers) {
    write_settings(R"({"volumes": {"music": 0.8}})");
    open(to_record());
    const PlayerSettings& settings = app->settings();
    press_at("music", Pad::left);
    EXPECT_EQ(settings.volume("music"), 0.75F);
    press_at("window_size", Pad::right);
    EXPECT_EQ(app->window().size(), glm::ivec2(1440, 810));
    press_at("fullscreen");
    press_at("vsync");
    press_at("shake");
    press_at("speed", Pad::right);
    press_at("level", Pad::right);
    EXPECT_TRUE(app->window().fullscreen() && !app->window().vsync() && !settings.flag("shake"));
    EXPECT_TRUE(settings.number("speed") == 1.5 && settings.text("level") == "Hard");
    app->step(40);
    block_saving();

    press_at("gamepad");
    press_at("pause");
    tap(Pad::east);  // Which would otherwise go back.
    EXPECT_EQ(controls_of("pause"), "escape pad.east");
    tap(Pad::south);
    tap(Pad::south);
    EXPECT_EQ(controls_of("pause") + ',' + controls_of("jump"), "escape pad.south,space pad.east");
    EXPECT_FALSE(app->input().capturing());
    tap(Pad::east);
    EXPECT_TRUE(menu().has_focus("gamepad"));
    press_at("language", Pad::right);
    tap(Pad::east);
    app->step(40);
    EXPECT_TRUE(app->screens().size() == 1 && settings.save_failed());
    const std::uint64_t steps = app->steps();
    app.reset();

    std::filesystem::remove_all(folder.path("data"));
    write_settings("the viewer's, and damaged");
    begin(to_replay());
    EXPECT_TRUE(app->run()) << app->result().error().message;
    EXPECT_EQ(app->steps(), steps);
    EXPECT_EQ(app->settings().language(), "qab");
    app.reset();
    EXPECT_EQ(read_settings(), "the viewer's, and damaged");
}

TEST_F(ReadyOptions, RebindingIsCancelledByWaitingEscapeATouchOrAnotherDevice) {
    open(plain_options());
    const std::string defaults = app->input().save_bindings();
    press_at("keyboard");
    for (int way = 0; way < 4; ++way) {
        press_at("fire");
        EXPECT_TRUE(app->input().capturing());
        if (way == 0) app->step(300);
        if (way == 1) tap(Key::escape);
        if (way == 2) tap(Pad::east);
        if (way == 3) {
            app->input().simulate_touch(1, {1, 1});
            app->input().simulate_touch_end(1);
            tap(MouseButton::left);
        }
        EXPECT_FALSE(app->input().capturing()) << way;
        EXPECT_EQ(app->input().save_bindings(), defaults) << way;
    }
    tap(Key::enter);
    tap(Key::f);
    EXPECT_EQ(controls_of("fire"), "mouse.left pad.west");
    press_at("pause");
    tap(Key::p);
    EXPECT_EQ(controls_of("pause"), "p pad.start");
    tap(Key::enter);
    tap(Key::escape);
    EXPECT_EQ(controls_of("pause"), "escape pad.start");
}

TEST_F(ReadyOptions, ATapWithinOneStepDoesNotCancelTheRebindingThatItBegins) {
    open(plain_options());
    press_at("keyboard");
    const Rect row = menu().find_area("fire").value();
    app->input().simulate_touch(1, {row.right() - 10, row.y + row.height / 2});
    app->input().simulate_touch_end(1);
    app->step(3);
    tap(Key::g);
    EXPECT_EQ(controls_of("fire"), "f g pad.west");
}

TEST_F(ReadyOptions, ASliderGivesTheGameTheDecimalsOfItsSteps) {
    AppOptions options = with_settings(plain_options());
    options.settings->values = {{"zoom", "Zoom", 0.3, 0.1, 0.7, 0.1}};
    app = make_app(std::move(options));
    app->screens().push(std::make_unique<TitleWithOptions>(*app));
    app->step(2);
    tap(Pad::south);
    for (const double expected : {0.2, 0.1}) {
        press_at("zoom", Pad::left);
        EXPECT_EQ(app->settings().number("zoom"), expected);
    }
    for (const double expected : {0.2, 0.3, 0.4, 0.5, 0.6, 0.7}) {
        tap(Pad::right);
        EXPECT_EQ(app->settings().number("zoom"), expected);
    }
}

TEST_F(ReadyOptions, ResetOnlyOnceThatIsConfirmed) {
    open(plain_options());
    app->settings().set_flag("shake", false);
    menu().focus("reset");
    app->step();
    tap(Pad::south);
    tap(Pad::south);
    EXPECT_FALSE(app->settings().flag("shake"));
    tap(Pad::south);
    tap(Pad::right);
    tap(Pad::south);
    EXPECT_TRUE(app->settings().flag("shake"));
}

TEST_F(ReadyOptions, ALanguageChangesTheTextAndDirectionOfCoveredScreensInTheSameStep) {
    open(plain_options());
    const Rect before = menu(0).find_area("options").value();
    app->input().simulate_tap(Pad::right);
    app->step();
    EXPECT_TRUE(app->settings().changing_language());
    EXPECT_EQ(app->settings().translate("Options"), "Options");
    app->step();
    const Rect after = menu(0).find_area("options").value();
    EXPECT_GT(after.width, 2 * before.width);
    EXPECT_FLOAT_EQ(480 - after.right(), before.x);
    EXPECT_GT(menu().find_area("back")->x, menu().find_area("reset")->x);
}

TEST_F(ReadyOptions, TellOfADamagedFileUntilTheyHaveBeenLeft) {
    write_settings("{");
    open(plain_options());
    const float top_under_notice = menu().find_area("settings")->y;
    tap(Key::escape);
    EXPECT_EQ(app->settings().damaged_file(), "");
    tap(Key::enter);
    EXPECT_LT(menu().find_area("settings")->y, top_under_notice);
}

std::set<std::string> quoted_after(const std::string& pattern, const std::string& file) {
    const std::string text = *detail::read_whole_file(KITLOFT_SOURCE_DIR "/" + file, 1 << 20);
    const std::regex marked{pattern + R"re(\s*"([^"]+)")re"};
    std::set<std::string> texts;
    for (std::sregex_iterator next{text.begin(), text.end(), marked}; next != std::sregex_iterator{}; ++next) {
        texts.insert((*next)[1]);
    }
    return texts;
}

TEST(OptionsTexts, AreExactlyThoseOfTheTemplateAndTheExampleTranslatesThemAll) {
    std::set<std::string> texts;
    for (const std::string file :
         {"menus/options_screen", "menus/rebind_page", "menus/settings_rows", "settings/control_labels"}) {
        texts.merge(quoted_after(R"(translat(?:e|able)\()", "src/app/" + file + ".cpp"));
    }
    EXPECT_EQ(texts, quoted_after("msgid", "src/app/menus/options.pot"));
    for (const std::string language : {"ja", "ar"}) {
        EXPECT_THAT(quoted_after("msgid", "examples/options/assets/" + language + ".po"), testing::IsSupersetOf(texts));
    }
}

TEST_F(ReadyOptions, ALanguageForWhichTheSystemHasNoFontIsNeitherResumedNorOffered) {
    AppOptions options = with_settings(plain_options());
    std::vector<SettingsOptions::Language>& languages = options.settings->languages;
    languages.insert(languages.begin() + 1, {.tag = "qac", .name = "Unreadable", .system_font = true});
    const auto find_none = [](const detail::LanguageTag& language) -> Result<detail::InstalledFont> {
        return detail::no_font_for(language);
    };
    write_settings(R"({"general": {"language": "qac"}})");
    app = *detail::AppAccess::create(options, {.system = {[] { return std::vector<std::string>{}; }, find_none}});
    app->screens().push(std::make_unique<TitleWithOptions>(*app));
    app->step(2);
    EXPECT_EQ(app->settings().language(), "qaa");
    tap(Pad::south);
    press_at("language", Pad::right);
    EXPECT_EQ(app->settings().language(), "qab");
}

}  // namespace
}  // namespace kitloft

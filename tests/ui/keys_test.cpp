#include <string>
#include <vector>

#include "ui/driver.hpp"

namespace ui_test {
namespace {

using Keys = Driver;

TEST_F(Keys, MoveTheFocusPressOnceAndReportIt) {
    show([&] { buttons({"a", "b", "c"}); });
    EXPECT_TRUE(menu.has_focus("a"));
    EXPECT_TRUE(key(MenuKey::down).moved);
    EXPECT_TRUE(step({.pressed = {MenuKey::accept}, .held = {MenuKey::accept}}).pressed);
    for (int held = 0; held < 60; ++held) step({.held = {MenuKey::accept}});
    EXPECT_EQ(pressed, "b");
    EXPECT_TRUE(key(MenuKey::back).back);
}

TEST_F(Keys, ThePressThatOpensAMenuDoesNothingInIt) {
    widgets = [&] { buttons({"a"}); };
    const MenuReport report = step({.pressed = {MenuKey::accept, MenuKey::back}});
    EXPECT_FALSE(report.back);
    EXPECT_TRUE(report.taken.keys.empty());
    EXPECT_EQ(pressed, "");
}

TEST_F(Keys, AKeyThatWasDownBeforeTheMenuNeitherRepeatsNorIsTaken) {
    show([&] { buttons({"a", "b"}); });
    for (int held = 0; held < 60; ++held) ASSERT_TRUE(step({.held = {MenuKey::down}}).taken.keys.empty());
    EXPECT_TRUE(menu.has_focus("a"));
}

TEST_F(Keys, APressStaysTakenUntilItsReleaseAfterTheMenuHasClosed) {
    show([&] {
        if (pressed.empty()) buttons({"resume"});
    });
    const MenuKeys accept{MenuKey::accept};
    EXPECT_EQ(step({.pressed = accept, .held = accept}).taken.keys, accept);
    for (int held = 0; held < 3; ++held) EXPECT_EQ(step({.held = accept}).taken.keys, accept);
    EXPECT_TRUE(step().taken.keys.empty());
    EXPECT_TRUE(key(MenuKey::accept).taken.keys.empty());
}

TEST_F(Keys, AHudTakesNoKeysButItsButtonsCanBeClicked) {
    show([&] {
        menu.anchor(Anchor::top_end, {.focusable = false}, [&] {
            menu.label("Score");
            buttons({"pause"});
        });
    });
    const MenuReport report = step({.pressed = {MenuKey::accept, MenuKey::up, MenuKey::back}, .typed = "w"});
    EXPECT_TRUE(report.taken.keys.empty());
    EXPECT_FALSE(report.taken.text || report.back);
    click(on("pause"));
    EXPECT_EQ(pressed, "pause");
}

TEST_F(Keys, RepeatFollowsGameTimeAndStopsAtTheEnd) {
    for (const int rate : {25, 50, 100}) {
        menu = {};
        show([&] {
            for (int row = 0; row < 6; ++row) menu.button("x", {.id = row});
        });
        const float seconds = 1.0F / static_cast<float>(rate);
        step({.step_seconds = seconds, .pressed = {MenuKey::down}, .held = {MenuKey::down}});
        std::vector<int> milliseconds;
        for (int at = 1; at <= rate; ++at) {
            if (step({.step_seconds = seconds, .held = {MenuKey::down}}).moved)
                milliseconds.push_back(at * 1000 / rate);
        }
        EXPECT_EQ(milliseconds, (std::vector{400, 480, 560, 640})) << rate;
        key(MenuKey::down);
        EXPECT_TRUE(menu.has_focus(0)) << "a new press wraps";
    }
}

TEST_F(Keys, ArrowsGoByPlaceAndTabByOrder) {
    for (const bool mirrored : {false, true}) {
        menu = {};
        menu.set_right_to_left(mirrored);
        show([&] {
            menu.row({}, [&] { buttons({"a", "b", "c"}); });
            menu.row({}, [&] { buttons({"d", "e", "f"}); });
            buttons({"wide"});
        });
        key(mirrored ? MenuKey::left : MenuKey::right);
        key(MenuKey::down);
        EXPECT_TRUE(menu.has_focus("e"));
        key(MenuKey::next, 2);
        EXPECT_TRUE(menu.has_focus("wide"));
        EXPECT_FALSE(key(MenuKey::left).moved);
        key(MenuKey::up);
        EXPECT_TRUE(menu.has_focus("d"));
        key(mirrored ? MenuKey::right : MenuKey::left);
        EXPECT_TRUE(menu.has_focus("f"));
        key(MenuKey::home);
        key(MenuKey::previous);
        EXPECT_TRUE(menu.has_focus("wide"));
    }
}

TEST_F(Keys, PassByWhatIsDisabled) {
    show([&] {
        buttons({"a"});
        menu.column({.enabled = false}, [&] { buttons({"b"}); });
        buttons({"c"});
    });
    key(MenuKey::down);
    EXPECT_TRUE(menu.has_focus("c"));
    EXPECT_TRUE(click(on("b")).taken.pointer);
    EXPECT_EQ(pressed, "");
}

TEST_F(Keys, ASliderStepsExactlyAndTheOtherWayWhenMirrored) {
    float value = 0.33F;
    show([&] { menu.slider("Volume", value, {.step = 0.1F}); });
    EXPECT_EQ(value, 0.33F);
    EXPECT_TRUE(key(MenuKey::right).changed);
    EXPECT_FLOAT_EQ(value, 0.4F);
    key(MenuKey::right, 6);
    EXPECT_EQ(value, 1);
    EXPECT_FALSE(key(MenuKey::right).changed);
    menu.set_right_to_left(true);
    step();
    key(MenuKey::right, 10);
    EXPECT_EQ(value, 0);
}

TEST_F(Keys, ASliderStopsAtRoundNumbers) {
    float value = -1;
    show([&] { menu.slider("Balance", value, {-1, 1, 0.1F}); });
    for (int tenths = -9; tenths <= 10; ++tenths) {
        key(MenuKey::right);
        EXPECT_EQ(value, static_cast<float>(tenths / 10.0));
    }
}

TEST_F(Keys, TogglesFlipAndChoicesCycle) {
    bool checked = false;
    int index = 0;
    const std::vector<std::string> names{"Easy", "Normal", "Hard"};
    show([&] {
        menu.toggle("Hints", checked);
        menu.choice("Level", index, names);
    });
    EXPECT_TRUE(key(MenuKey::accept).changed);
    EXPECT_TRUE(checked);
    key(MenuKey::down);
    key(MenuKey::left);
    EXPECT_EQ(index, 2);
    key(MenuKey::accept);
    EXPECT_EQ(index, 0);
    index = 7;
    step();
    EXPECT_EQ(index, 7);
    key(MenuKey::right);
    EXPECT_EQ(index, 0);
}

TEST_F(Keys, AWidgetOutsideAStepStopsTheProgram) {
    EXPECT_DEATH(menu.label("lost"), "outside ui::Menu::step");
}

}  // namespace
}  // namespace ui_test

#include <cstddef>
#include <string>

#include "ui/driver.hpp"

namespace ui_test {
namespace {

struct Pointing : Driver {
    float volume = 0.5F;

    void show_list() {
        show([&] {
            menu.list(100, {.id = "list", .width = 200, .height = 100}, [&](std::size_t row) {
                if (row == 2) {
                    menu.slider("", volume, {}, {.id = row});
                } else if (menu.button("row", {.id = row})) {
                    pressed += std::to_string(row);
                }
            });
        });
    }
    [[nodiscard]] float scrolled() const { return area("list").y - area(0).y; }
};

TEST_F(Pointing, AButtonIsPressedByAReleaseOnItAndNotElsewhere) {
    show([&] { buttons({"a", "b"}); });
    EXPECT_TRUE(mouse(on("b"), true, true).taken.pointer);
    EXPECT_EQ(pressed, "");
    EXPECT_TRUE(mouse({0, 0}, false, true).taken.pointer);
    EXPECT_TRUE(mouse(on("a")).taken.pointer);
    EXPECT_EQ(pressed, "");
    EXPECT_FALSE(mouse(on("a")).taken.pointer);
    click(on("b"));
    mouse(on("a"), true, false);
    EXPECT_EQ(pressed, "ba");
}

TEST_F(Pointing, APressBesideTheMenuIsTheGamesEvenIfItEndsOnAButton) {
    show([&] {
        menu.label("Title", {.id = "title"});
        menu.panel({.id = "panel"}, [&] { buttons({"a"}); });
    });
    EXPECT_FALSE(mouse(on("title"), true, true).taken.pointer);
    EXPECT_FALSE(mouse(on("a")).taken.pointer);
    EXPECT_EQ(pressed, "");
    EXPECT_TRUE(click(on("panel", 0.01F)).taken.pointer);
    EXPECT_FALSE(step({.pointer = {.kind = PointerKind::mouse, .wheel = 1}}).taken.wheel);
}

TEST_F(Pointing, APointerThatGoesCancelsItsPress) {
    show([&] { buttons({"a"}); });
    finger(on("a"), true, true);
    step();
    finger(on("a"), false, false);
    EXPECT_EQ(pressed, "");
}

TEST_F(Pointing, OnlyAMouseThatMovesTakesTheFocus) {
    show([&] { buttons({"a", "b", "c"}); });
    EXPECT_TRUE(mouse(on("c")).pointer_over);
    EXPECT_FALSE(mouse(on("c")).moved);
    EXPECT_TRUE(mouse(on("b")).moved);
    step({.pressed = {MenuKey::up}, .pointer = {PointerKind::mouse, on("b")}});
    mouse(on("b"));
    EXPECT_TRUE(menu.has_focus("a"));
}

TEST_F(Pointing, ACardIsPressedThroughWhatItHolds) {
    int presses = 0;
    show([&] { presses += menu.button({}, [&] { menu.label("Whip", {.id = "name"}); }) ? 1 : 0; });
    click(on("name"));
    EXPECT_EQ(presses, 1);
}

TEST_F(Pointing, SlidersAndArrowsFollowTheMirror) {
    for (const bool mirrored : {false, true}) {
        int index = 1;
        menu.set_right_to_left(mirrored);
        show([&] {
            menu.slider("", volume, {0, 10, 1}, {.id = "slider", .width = 200});
            menu.choice("", index, {"one", "two", "three"}, {.id = "choice"});
        });
        mouse(on("slider"), true, true);
        EXPECT_EQ(volume, 5);
        mouse({1000, 0}, false, true);
        mouse({1000, 0});
        EXPECT_EQ(volume, mirrored ? 0 : 10);
        click(on("choice", 0.05F));
        EXPECT_EQ(index, mirrored ? 2 : 0);
    }
}

TEST_F(Pointing, TheWheelAndTheBarScroll) {
    show_list();
    EXPECT_TRUE(step({.pointer = {.kind = PointerKind::mouse, .position = on("list"), .wheel = -2}}).taken.wheel);
    step();
    EXPECT_EQ(scrolled(), 60);
    for (const bool mirrored : {false, true}) {
        menu.set_right_to_left(mirrored);
        step();
        const glm::vec2 bar = on("list", mirrored ? 0.01F : 0.99F);
        mouse(bar, true, true);
        mouse(bar + glm::vec2{0, mirrored ? -500 : 500});
        EXPECT_TRUE(is_inside(mirrored ? 0 : 99, "list"));
    }
    EXPECT_EQ(pressed, "");
}

TEST_F(Pointing, ATapThatWobblesStillPresses) {
    show_list();
    finger(on(1), true, true);
    finger(on(1) + glm::vec2{2, -3}, false, false);
    EXPECT_EQ(pressed, "1");
    EXPECT_EQ(scrolled(), 0);
}

TEST_F(Pointing, ADragScrollsWithoutPressingOrSlidingWhatIsUnderTheFinger) {
    show_list();
    for (const int row : {2, 3}) {
        const float before = scrolled();
        const glm::vec2 start = on(row, 0.2F);
        finger(start, true, true);
        for (int still = 0; still < 30; ++still) finger(start - glm::vec2{0, 20}, false, true);
        EXPECT_TRUE(finger(start - glm::vec2{0, 20}, false, false).taken.pointer);
        step();
        EXPECT_EQ(scrolled(), before + 20);
    }
    EXPECT_EQ(pressed, "");
    EXPECT_EQ(volume, 0.5F);
}

TEST_F(Pointing, ASidewaysDragMovesASliderInAList) {
    show_list();
    finger(on(2), true, true);
    finger(on(2, 1), false, true);
    finger(on(2, 1) - glm::vec2{0, 30}, false, false);
    EXPECT_EQ(volume, 1);
    EXPECT_EQ(scrolled(), 0);
}

TEST_F(Pointing, AFlingGoesOnAndATouchStopsItWithoutPressing) {
    show_list();
    const glm::vec2 start = on(4);
    for (int at = 0; at <= 5; ++at) finger(start - glm::vec2{0, 10 * at}, at == 0, at < 5);
    const float lifted = scrolled();
    for (int at = 0; at < 5; ++at) step();
    EXPECT_GT(scrolled(), lifted + 10);
    finger(on("list"), true, false);
    const float stopped = scrolled();
    step();
    EXPECT_EQ(scrolled(), stopped);
    EXPECT_EQ(pressed, "");
}

TEST_F(Pointing, WhatIsScrolledOutOfSightCannotBeClicked) {
    show_list();
    EXPECT_FALSE(click(on(6)).taken.pointer);
    EXPECT_EQ(pressed, "");
}

}  // namespace
}  // namespace ui_test

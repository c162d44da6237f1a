#include <cstddef>
#include <string>

#include "ui/driver.hpp"

namespace ui_test {
namespace {

struct Lists : Driver {
    std::size_t rows = 10'000;
    std::size_t declared = 0;
    bool hidden = false;

    void show_rows() {
        show([&] {
            declared = 0;
            if (hidden) {
                buttons({"other page"});
                return;
            }
            menu.list(rows, {.id = "list", .width = 150, .height = 100}, [&](std::size_t row) {
                ++declared;
                menu.button("Row " + std::to_string(row), {.id = row});
            });
            buttons({"back"});
        });
    }
    [[nodiscard]] bool shows_focus_on(std::size_t row) const { return menu.has_focus(row) && is_inside(row, "list"); }
};

TEST_F(Lists, CostTheSameHoweverLong) {
    for (const std::size_t count : {10'000, 1'000'000'000}) {
        rows = count;
        show_rows();
        menu.focus("list", count / 2);
        step();
        EXPECT_TRUE(shows_focus_on(count / 2));
        key(MenuKey::down);
        EXPECT_TRUE(shows_focus_on(count / 2 + 1));
        EXPECT_LT(declared, 40U);
    }
}

TEST_F(Lists, KeysVisitEveryRowInSightAndThenLeave) {
    rows = 60;
    show_rows();
    for (std::size_t row = 0; row < rows; ++row) {
        ASSERT_TRUE(shows_focus_on(row)) << row;
        key(MenuKey::down);
    }
    EXPECT_TRUE(menu.has_focus("back"));
    key(MenuKey::up);
    EXPECT_TRUE(shows_focus_on(59));
    key(MenuKey::down, 2);
    EXPECT_TRUE(shows_focus_on(0));
}

TEST_F(Lists, PageAndEndKeysGoFar) {
    show_rows();
    key(MenuKey::page_down, 3);
    EXPECT_TRUE(shows_focus_on(15));
    key(MenuKey::end);
    EXPECT_TRUE(shows_focus_on(9999));
    EXPECT_TRUE(is_inside(9995, "list"));
    key(MenuKey::page_up);
    EXPECT_TRUE(shows_focus_on(9994));
}

TEST_F(Lists, TheFocusSurvivesScrollingAwayAndAKeyBringsItBack) {
    show_rows();
    key(MenuKey::down, 3);
    step({.pointer = {.kind = PointerKind::mouse, .position = on("list"), .wheel = -1000}});
    EXPECT_TRUE(menu.has_focus(3) && !is_inside(3, "list"));
    key(MenuKey::down);
    EXPECT_TRUE(shows_focus_on(4));
}

TEST_F(Lists, TheFocusStaysInAListThatShrinksAndReturnsFromAPage) {
    show_rows();
    menu.focus("list", 5000);
    step();
    hidden = true;
    step();
    hidden = false;
    step();
    EXPECT_TRUE(shows_focus_on(5000));
    rows = 300;
    step();
    EXPECT_TRUE(shows_focus_on(299));
    rows = 0;
    step();
    EXPECT_TRUE(menu.has_focus("back"));
}

TEST_F(Lists, RowsMayRepeatAnId) {
    show([&] {
        menu.list(1000, {.height = 100}, [&](std::size_t row) {
            if (menu.button("Buy", {.id = "buy"})) pressed = std::to_string(row);
        });
    });
    key(MenuKey::down, 40);
    key(MenuKey::accept);
    EXPECT_EQ(pressed, "40");
}

TEST_F(Lists, InsideAScrollHaveRowsWhereverTheyAreScrolledTo) {
    show([&] {
        menu.scroll({}, [&] {
            menu.list(100, {.id = "list", .gap = 0}, [&](std::size_t row) {
                if (menu.button("Row")) pressed = std::to_string(row);
            });
        });
    });
    const glm::vec2 middle{160, 90};
    step({.pointer = {.kind = PointerKind::mouse, .position = middle, .wheel = -24}});
    click(middle);
    EXPECT_EQ(pressed, "50");
}

TEST_F(Lists, KeysCanReadTextThatHasNoButtons) {
    show([&] {
        menu.scroll({.id = "credits"}, [&] {
            for (int line = 0; line < 30; ++line) menu.label("name", {.id = line});
        });
        buttons({"back"});
    });
    EXPECT_LE(area("back").bottom(), screen.bottom());
    int presses = 0;
    while (!menu.has_focus("back") && ++presses < 100) key(MenuKey::down);
    EXPECT_GT(presses, 5);
    EXPECT_TRUE(menu.has_focus("back") && is_inside(29, "credits"));
}

TEST_F(Lists, AMenuThatIsTooHighScrollsAsAWhole) {
    show([&] {
        menu.label("Title", {.id = "title"});
        for (int row = 0; row < 20; ++row) menu.button("x", {.id = row});
    });
    key(MenuKey::up);
    EXPECT_TRUE(menu.has_focus(19));
    EXPECT_LE(area(19).bottom(), screen.bottom());
    key(MenuKey::home);
    EXPECT_GE(area("title").y, 0);
}

}  // namespace
}  // namespace ui_test

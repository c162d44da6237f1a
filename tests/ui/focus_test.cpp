#include <string>
#include <vector>

#include "ui/driver.hpp"

namespace ui_test {
namespace {

using Focus = Driver;

TEST_F(Focus, StaysWhenTheLanguageChangesAndItemsAppear) {
    bool arabic = false;
    show([&] {
        if (arabic) menu.button("Continue");
        menu.button(arabic ? "ابدأ" : "Start");
        if (menu.button(arabic ? "خيارات" : "Options")) pressed = "options";
    });
    key(MenuKey::down);
    arabic = true;
    menu.set_right_to_left(true);
    EXPECT_FALSE(step().moved);
    key(MenuKey::accept);
    EXPECT_EQ(pressed, "options");
}

TEST_F(Focus, FollowsAnIdAndGoesToANeighbourInItsContainerWhenThatGoes) {
    std::vector<int> items{1, 2, 3, 4};
    show([&] {
        menu.column({}, [&] {
            for (const int item : items) menu.button("item", {.id = item});
        });
        buttons({"back"});
    });
    key(MenuKey::down, 2);
    const auto focus_is = [&](WidgetId id, const std::vector<int>& with) {
        items = with;
        step();
        return menu.has_focus(id);
    };
    EXPECT_TRUE(focus_is(3, {2, 3, 4}));
    EXPECT_TRUE(focus_is(4, {2, 4}));
    EXPECT_TRUE(focus_is(2, {2}));
    EXPECT_TRUE(focus_is("back", {}));
}

TEST_F(Focus, GoesToWhatTakesAWidgetsPlace) {
    show([&] { buttons({"a", pressed.empty() ? "start" : "stop", "z"}); });
    key(MenuKey::down);
    key(MenuKey::accept);
    step();
    EXPECT_TRUE(menu.has_focus("stop"));
}

TEST_F(Focus, ReturnsFromAPageAndOpensThatAfresh) {
    bool options = false;
    show([&] {
        if (options) {
            buttons({"volume", "back"});
        } else {
            buttons({"play", "options", "quit"});
        }
    });
    key(MenuKey::down);
    for (int visit = 0; visit < 2; ++visit) {
        options = true;
        step();
        EXPECT_TRUE(menu.has_focus("volume"));
        key(MenuKey::down);
        options = false;
        step();
        EXPECT_TRUE(menu.has_focus("options"));
    }
}

TEST_F(Focus, ADialogTakesAllInputAndGivesTheFocusBack) {
    bool asking = false;
    bool deleted = false;
    show([&] {
        if (asking) {
            menu.dialog({}, [&] {
                buttons({"yes"});
                menu.button("no", {.id = "no", .first_focus = true});
            });
        }
        menu.anchor(Anchor::top_start, {}, [&] {
            buttons({"a"});
            if (!deleted) buttons({"b"});
            buttons({"c"});
        });
    });
    key(MenuKey::down);
    for (const bool deletes : {false, true}) {
        asking = true;
        step();
        EXPECT_TRUE(menu.has_focus("no"));
        EXPECT_TRUE(click(on("a")).taken.pointer);
        key(MenuKey::next);
        EXPECT_TRUE(menu.has_focus("yes"));
        asking = false;
        deleted = deletes;
        step();
        EXPECT_TRUE(menu.has_focus(deletes ? "c" : "b"));
    }
    EXPECT_EQ(pressed, "");
}

TEST_F(Focus, ADialogThatLedToAnotherPageOpensAfreshOverThat) {
    const char* page = "first";
    bool asking = false;
    show([&] {
        buttons({page});
        if (!asking) return;
        menu.dialog({}, [&] {
            buttons({"yes"});
            menu.button("no", {.id = "no", .first_focus = true});
        });
    });
    for (const char* next : {"second", "third"}) {
        asking = true;
        step();
        EXPECT_TRUE(menu.has_focus("no")) << page;
        key(MenuKey::up);
        asking = false;
        page = next;
        step();
    }
}

TEST_F(Focus, IsHashedAlikeOnEveryPlatform) {
    show([&] { buttons({"a", "b"}); });
    EXPECT_EQ(menu.state_hash(), 0x536163a191ce9f3dU);
    key(MenuKey::down);
    EXPECT_NE(menu.state_hash(), 0x536163a191ce9f3dU);
}

TEST_F(Focus, TheGameCanPutItSomewhere) {
    show([&] {
        buttons({"a"});
        menu.row({.id = "row"}, [&] { buttons({"b", "c"}); });
    });
    menu.focus("row");
    EXPECT_FALSE(step().moved);
    EXPECT_TRUE(menu.has_focus("b") && menu.has_focus("row"));
    menu.focus("nothing");
    step();
    EXPECT_TRUE(menu.has_focus("b"));
}

}  // namespace
}  // namespace ui_test

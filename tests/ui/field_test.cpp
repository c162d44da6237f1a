#include <cstddef>
#include <string>
#include <utility>

#include "ui/driver.hpp"

namespace ui_test {
namespace {

struct Fields : Driver {
    std::string text;
    std::size_t max_length = 256;
    int submits = 0;

    void show_field(std::string initial) {
        text = std::move(initial);
        show([&] {
            const TextFieldOptions options{.placeholder = "Name", .max_length = max_length};
            submits += menu.text_field(text, options, {.id = "field"}).submitted ? 1 : 0;
            buttons({"ok"});
        });
    }
    MenuReport edit(std::string initial) {
        show_field(std::move(initial));
        return key(MenuKey::accept);
    }
};

TEST_F(Fields, TakeTextOnlyWhileTheyAreEdited) {
    show_field("A");
    EXPECT_FALSE(type("x").taken.text);
    EXPECT_TRUE(key(MenuKey::accept).typing);
    const MenuReport typed = type("db\ba\n\xFF");
    EXPECT_TRUE(typed.taken.text && typed.changed);
    EXPECT_FALSE(step({.pressed = {MenuKey::accept}, .typed = "!"}).typing);
    EXPECT_EQ(text, "Ada!");
    EXPECT_EQ(submits, 1);
}

TEST_F(Fields, BackAndTabLeaveTheFieldButNotTheMenu) {
    edit("");
    const MenuReport back = key(MenuKey::back);
    EXPECT_FALSE(back.back || back.typing);
    key(MenuKey::accept);
    EXPECT_FALSE(key(MenuKey::next).typing);
    EXPECT_TRUE(menu.has_focus("ok"));
    EXPECT_EQ(submits, 0);
}

TEST_F(Fields, TheCaretMovesAndErasesByGrapheme) {
    const std::string accented = "e\u0301";
    const std::string flag = "\U0001F1EF\U0001F1F5";
    edit("a" + accented + flag + "z");
    key(MenuKey::left, 2);
    key(MenuKey::backspace);
    EXPECT_EQ(text, "a" + flag + "z");
    key(MenuKey::delete_forward);
    EXPECT_EQ(text, "az");
}

TEST_F(Fields, TheLimitCountsGraphemesAndCutsAPasteBetweenThem) {
    max_length = 4;
    edit("az");
    key(MenuKey::left);
    type("日本語");
    EXPECT_EQ(text, "a日本z");
    EXPECT_FALSE(type("x").changed);
    key(MenuKey::end);
    for (int mark = 0; mark < 100; ++mark) type("\u0301");
    EXPECT_EQ(text.size(), 8U + 62U);
}

TEST_F(Fields, ASelectionIsCopiedCutAndReplaced) {
    edit("one two three");
    step({.pressed = {MenuKey::left}, .shift = true, .by_word = true});
    EXPECT_EQ(key(MenuKey::copy).copied, "three");
    type("3");
    EXPECT_EQ(text, "one two 3");
    key(MenuKey::select_all);
    EXPECT_EQ(key(MenuKey::cut).copied, "one two 3");
    EXPECT_EQ(text, "");
}

TEST_F(Fields, TheMousePlacesTheCaretSelectsAndLeaves) {
    show_field("abc");
    const Rect caret = mouse(on("field", 0.01F), true, true).caret;
    EXPECT_EQ(caret.x, area("field").x + 4);
    mouse(on("field", 0.9F));
    EXPECT_EQ(key(MenuKey::copy).copied, "abc");
    EXPECT_FALSE(click(on("ok")).typing);
    EXPECT_EQ(pressed, "ok");
    EXPECT_TRUE(finger(on("field"), true, false).typing);
}

TEST_F(Fields, ACompositionMovesTheCaretButNotTheTextAndOwnsTheKeys) {
    const Rect before = edit("a").caret;
    const MenuReport composing = step({.pressed = {MenuKey::backspace}, .composition = "nihon"});
    EXPECT_GT(composing.caret.x, before.x);
    EXPECT_EQ(text, "a");
    EXPECT_TRUE(step({.pressed = {MenuKey::accept}, .typed = "日本"}).typing);
    EXPECT_EQ(text, "a日本");
}

TEST_F(Fields, TheCaretStaysInSightAndInATextThatTheGameChanges) {
    const Rect caret = edit(std::string(200, 'W')).caret;
    EXPECT_EQ(intersection(caret, area("field")), caret);
    key(MenuKey::home);
    key(MenuKey::right);
    text = "é";
    type("!");
    EXPECT_EQ(text, "é!");
}

TEST_F(Fields, APadAloneEntersAName) {
    show_field("");
    using enum MenuKey;
    for (const MenuKey press : {accept, accept, down, down, right, right, right, accept, accept}) pad(press);
    EXPECT_EQ(text, "Add");
    // Up from the first row wraps to "done", with backspace at the other end of its row.
    for (const MenuKey press : {up, up, up, left, accept, right}) pad(press);
    EXPECT_EQ(text, "Ad");
    EXPECT_FALSE(pad(accept).typing);
    EXPECT_EQ(submits, 1);
    EXPECT_TRUE(menu.has_focus("field"));
    pad(accept);
    EXPECT_FALSE(pad(back).back);
    pad(down);
    EXPECT_TRUE(menu.has_focus("ok"));
}

TEST_F(Fields, InAMirroredMenuEachRowOfKeysRunsAsItsScriptDoes) {
    menu.set_right_to_left(true);
    const auto second_key = [&](std::string_view row, MenuKey onwards) {
        std::string typed;
        show([] {});
        show([&] { menu.text_field(typed, {.keyboard = row}); });
        for (const MenuKey which : {MenuKey::accept, onwards, MenuKey::accept, MenuKey::back}) pad(which);
        return typed;
    };
    EXPECT_EQ(second_key("abc", MenuKey::right), "b");
    EXPECT_EQ(second_key("\u05D0\u05D1\u05D2", MenuKey::left), "\u05D1");
    EXPECT_EQ(second_key("\U0001E900\U0001E901\U0001E902", MenuKey::left), "\U0001E901") << "Adlam";
}

TEST_F(Fields, EditingEndsWhenTheGameMovesTheFocusAway) {
    edit("");
    menu.focus("field");
    EXPECT_TRUE(step().typing);
    menu.focus("ok");
    EXPECT_FALSE(step().typing);
    EXPECT_TRUE(menu.has_focus("ok"));
    key(MenuKey::accept);
    EXPECT_EQ(pressed, "ok");
}

TEST_F(Fields, EditingEndsWhenTheFieldGoes) {
    show_field("");
    pad(MenuKey::accept);
    widgets = [] {};
    EXPECT_FALSE(step().typing);
    EXPECT_TRUE(key(MenuKey::down).taken.keys.empty());
}

}  // namespace
}  // namespace ui_test

#include <string>
#include <string_view>

#include <SDL.h>
#include <gtest/gtest.h>

#include <kitloft/app.hpp>

#include "fake_platform.hpp"
#include "replay_rig.hpp"

namespace kitloft {
namespace {

SDL_Event composing(const char* text, int start = -1, int length = -1) {
    SDL_Event event{};
    event.edit = {SDL_TEXTEDITING, 0, 0, {}, start, length};
    SDL_strlcpy(event.edit.text, text, sizeof event.edit.text);
    return event;
}

class TextInput : public testing::Test {
protected:
    TextInput() { input.set_typing(true); }

    void tap(SDL_Scancode position, SDL_Keycode symbol) {
        for (const bool down : {true, false}) {
            SDL_Event event = key_change(position, down);
            event.key.keysym.sym = symbol;
            app->handle_event(event);
        }
    }

    FakePlatform platform;
    std::unique_ptr<App> app = *platform.create(small_options());
    Input& input = app->input();
};

TEST_F(TextInput, ACompositionShowsUntilItIsTypedWithItsCursorInBytes) {
    app->handle_event(composing("にほんa", 1, 2));
    app->step(2);
    EXPECT_EQ(input.composition(), (TextComposition{"にほんa", 3, 6}));
    EXPECT_EQ(input.typed(), "");
    input.simulate_composition("にほ", 4);
    app->step();
    EXPECT_EQ(input.composition().cursor, 3);
    input.simulate_text("日本");
    app->step();
    EXPECT_EQ(input.composition(), TextComposition{});
    EXPECT_EQ(input.typed(), "日本");

    app->handle_event(composing("に"));
    input.set_typing(false);
    app->step();
    EXPECT_EQ(input.composition(), TextComposition{});
}

#if SDL_VERSION_ATLEAST(2, 0, 22)
TEST_F(TextInput, ALongCompositionComesWholeAndHooksHaveNothingToFree) {
    const std::string text = "きょうはいいてんきですねさんぽしましょう";
    SDL_Event event{};
    event.editExt = {SDL_TEXTEDITING_EXT, 0, 0, SDL_strdup(text.c_str()), 99, 5};
    platform.window->events.push_back(event);
    std::string seen;
    app->on_event(
        [&seen](const SDL_Event& got) { return got.type == SDL_TEXTEDITING && (seen = got.edit.text).empty(); });
    app->frame(one_step);
    EXPECT_EQ(input.composition(), (TextComposition{text, text.size(), 0}));
    EXPECT_EQ(seen, text.substr(0, 30));
}
#endif

TEST_F(TextInput, KeysThatACompositionUsesDoNotActEvenAfterItHasEnded) {
    input.bind("confirm", {Key::enter, Key::left});
    std::string name = "a";
    app->handle_event(composing("に"));
    tap(SDL_SCANCODE_LEFT, SDLK_LEFT);
    tap(SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE);
    app->step();
    EXPECT_FALSE(input.pressed("confirm") || input.edit(name));
    EXPECT_EQ(input.composition().text, "に");

    app->handle_event(composing(""));
    input.simulate(Key::enter);
    app->step();
    EXPECT_FALSE(input.held("confirm"));
    input.simulate(Key::enter, 0);
    app->step();
    EXPECT_FALSE(input.released("confirm"));
    input.simulate_tap(Key::enter);
    app->step();
    EXPECT_TRUE(input.pressed("confirm"));
}

TEST_F(TextInput, TheWindowIsToldOfTheCaretInPoints) {
    input.set_caret({10, 5, 2, 4});
    app->frame(one_step);
    EXPECT_EQ(platform.window->caret, (Rect{25, 17.5F, 5, 10}));
}

TEST_F(TextInput, ShortcutsFollowTheLayoutAndAPasteIsBoundedValidText) {
    input.set_clipboard("ok\xFF" + std::string(100'000, 'x'));
    input.simulate(Key::left_control);
    tap(SDL_SCANCODE_Q, SDLK_a);  // French.
    tap(SDL_SCANCODE_V, 0x0631);  // Arabic.
    tap(SDL_SCANCODE_C, SDLK_j);  // Dvorak.
    app->step();
    EXPECT_TRUE(input.shortcut_pressed(TextShortcut::select_all));
    EXPECT_FALSE(input.shortcut_pressed(TextShortcut::copy));
    EXPECT_TRUE(input.pasted().starts_with("ok\uFFFDxx"));
    EXPECT_LE(input.pasted().size(), 65536);
    input.set_typing(false);
    tap(SDL_SCANCODE_V, SDLK_v);
    app->step();
    EXPECT_EQ(input.pasted(), "");
}

TEST_F(Replay, RepeatsCompositionsAndPastesAndLeavesTheClipboardAlone) {
    FakePlatform platform;
    std::string trace;
    const auto field = [&](AppOptions options) {
        auto app = *platform.create(std::move(options));
        platform.window->set_clipboard(app->replaying() ? "viewer's" : "player's");
        app->input().set_typing(true);
        app->on_step([&trace, &input = app->input()] {
            trace += '|' + input.composition().text + std::to_string(input.composition().cursor);
            trace += input.pasted();
            if (input.shortcut_pressed(TextShortcut::cut)) input.set_clipboard(trace += "cut");
        });
        return app;
    };
    auto app = field(to_record());
    app->handle_event(composing("かな", 1));
    app->step(2);
    app->handle_event(composing(""));
    app->step();
    app->input().simulate(Key::left_control);
    app->input().simulate_tap(Key::v);
    app->input().simulate_tap(Key::x);
    app->step(2);
    const std::string expected = "|かな3|かな3|0|0player'scut|0";
    EXPECT_EQ(std::exchange(trace, {}), expected);
    EXPECT_TRUE(platform.window->clipboard().ends_with("cut"));
    app.reset();
    app = field(to_replay());
    app->step(10);
    EXPECT_EQ(trace, expected);
    EXPECT_EQ(platform.window->clipboard(), "viewer's");
}

}  // namespace
}  // namespace kitloft

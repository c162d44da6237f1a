#include <string>
#include <vector>

#include "replay_rig.hpp"

namespace kitloft {
namespace {

TEST(AppEvents, TellWhatSdlsDoInOurOwnTerms) {
    const auto app = make_app();
    std::vector<AppEvent> seen;
    app->on_app_event([&](const AppEvent& event) { return seen.push_back(event), true; });
    const auto send = [&](auto fill) {
        SDL_Event event{};
        fill(event);
        app->handle_event(event);
    };
    std::string path = "a.png";
    app->handle_event(key_change(SDL_SCANCODE_W, true));
    send([](SDL_Event& event) {
        event.button = {SDL_MOUSEBUTTONUP, 0, 1, 0, SDL_BUTTON_RIGHT, SDL_RELEASED, 1, 0, 30, 20};
    });
    send([](SDL_Event& event) {
        event.cbutton = {SDL_CONTROLLERBUTTONDOWN, 0, 4, SDL_CONTROLLER_BUTTON_PADDLE1, SDL_PRESSED, 0, 0};
    });
    send([](SDL_Event& event) { event.window = {SDL_WINDOWEVENT, 0, 1, SDL_WINDOWEVENT_FOCUS_LOST, 0, 0, 0, 0, 0}; });
    send([](SDL_Event& event) { event.window = {SDL_WINDOWEVENT, 0, 1, SDL_WINDOWEVENT_MOVED, 0, 0, 0, 0, 0}; });
    send([&](SDL_Event& event) { event.drop = {SDL_DROPFILE, 0, path.data(), 1}; });
    send([](SDL_Event& event) { event.type = SDL_QUIT; });

    using Kind = AppEvent::Kind;
    ASSERT_EQ(seen.size(), 6U);
    EXPECT_TRUE(seen[0].kind == Kind::pressed && seen[0].control == Key::w);
    EXPECT_TRUE(seen[1].kind == Kind::released && seen[1].control == MouseButton::right);
    EXPECT_EQ(seen[1].position, glm::vec2(10, 5));
    EXPECT_TRUE(seen[2].kind == Kind::pressed && seen[2].control == Pad::paddle_1);
    EXPECT_EQ(seen[3].kind, Kind::focus_lost);
    EXPECT_TRUE(seen[4].kind == Kind::file_dropped && seen[4].text == "a.png");
    EXPECT_EQ(seen[5].kind, Kind::quit);
    EXPECT_TRUE(app->step());
    EXPECT_FALSE(app->input().held(Key::w));
}

TEST(AppEvents, GoToHooksOfBothKindsInTheOrderAddedAndThenToTheScreen) {
    struct Listener : Screen {
        Listener(App& app, std::string& log) : Screen(app), order(log) {}
        bool event(const SDL_Event& /*event*/) override { return order += 'c', false; }
        bool app_event(const AppEvent& /*event*/) override { return order += 'd', true; }
        std::string& order;
    };
    std::string order;
    const auto app = make_app();
    app->screens().push(std::make_unique<Listener>(*app, order));
    app->on_app_event([&](const auto&) { return order += 'a', false; });
    app->on_event([&](const auto&) { return order += 'b', false; });
    app->on_app_event({});
    app->step();
    app->handle_event(key_change(SDL_SCANCODE_W, true));
    app->step();
    EXPECT_EQ(order, "abcd");
    EXPECT_FALSE(app->input().held(Key::w));
}

}  // namespace
}  // namespace kitloft

#include <kitloft/app/detail/extension.hpp>

#include "replay_rig.hpp"

namespace kitloft {
namespace {

/// Takes F1, and notes all else that it is told.
struct NotingTool final : detail::Extension {
    bool event(const SDL_Event& event) override { return event.key.keysym.scancode == SDL_SCANCODE_F1; }
    std::optional<std::uint64_t> held_steps() override { return held; }
    void stepped(Screen& screen) override { notes += "stepped " + std::to_string(screen.time().steps) + ", "; }
    void screen_ends(Screen& /*screen*/) override { notes += "ends, "; }
    void frame(double /*elapsed_seconds*/) override { notes += "frame, "; }
    void draw(DrawList& /*list*/) override { notes += "draw"; }
    [[nodiscard]] bool typing() const override { return false; }

    std::optional<std::uint64_t> held;
    std::string notes;
};

class Tool : public Replay {
protected:
    Tool() {
        detail::set_extension_maker(
            [](App&) -> std::unique_ptr<detail::Extension> { return std::make_unique<NotingTool>(); });
    }
    ~Tool() override { detail::set_extension_maker(nullptr); }

    void start(const AppOptions& options) {
        app.reset();
        app = make_app(options);
        app->screens().push(std::make_unique<Screen>(*app));
        app->on_event([this](const SDL_Event&) { return ++events, false; });
        tool = static_cast<NotingTool*>(detail::extension_of(*app));
        events = 0;
    }
    std::string notes_of_frame() {
        app->frame(2 * one_step);
        return std::exchange(tool->notes, {});
    }

    std::unique_ptr<App> app;
    NotingTool* tool = nullptr;
    int events = 0;
};

TEST_F(Tool, FollowsTheLoopAndCanPauseAndStepIt) {
    start(plain_options());
    EXPECT_EQ(notes_of_frame(), "stepped 1, stepped 2, frame, draw");
    tool->held = 0;
    EXPECT_EQ(notes_of_frame(), "frame, draw");
    tool->held = 1;
    app->screens().replace(std::make_unique<Screen>(*app));
    EXPECT_EQ(notes_of_frame(), "ends, stepped 1, frame, draw");
}

TEST_F(Tool, KeepsWhatItTakesOutOfARecordingAndCanStepThroughAReplay) {
    start(to_record());
    app->handle_event(key_change(SDL_SCANCODE_F1, true));
    app->handle_event(key_change(SDL_SCANCODE_A, true));
    app->frame(3 * one_step);
    EXPECT_FALSE(app->input().held(Key::f1));
    app->end_recording("a field was edited");
    EXPECT_TRUE(app->step() && !app->recording());

    start(to_replay());
    tool->held = 0;
    EXPECT_EQ(notes_of_frame(), "frame, draw");
    tool->held = 1;
    EXPECT_EQ(notes_of_frame(), "stepped 1, frame, draw");
    EXPECT_EQ(events, 1);
    tool->held.reset();
    EXPECT_EQ(notes_of_frame(), "stepped 2, stepped 3, frame, draw");
    EXPECT_TRUE(!app->step() && app->result());
}

TEST_F(Tool, ClosingTheWindowDuringAReplayIsNoDrift) {
    start(to_record());
    app->step(5);
    start(to_replay());
    app->step();
    SDL_Event close{};
    close.type = SDL_QUIT;
    app->handle_event(close);
    EXPECT_TRUE(app->run());
    EXPECT_EQ(app->steps(), 1U);
}

}  // namespace
}  // namespace kitloft

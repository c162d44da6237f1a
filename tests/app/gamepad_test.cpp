#include <string>
#include <utility>
#include <vector>

#include "app/input/control_table.hpp"
#include "replay_rig.hpp"

namespace kitloft {
namespace {

/// An app with one virtual gamepad, which notes the strengths that its motors are given.
class Gamepad : public Replay {
protected:
    using Motors = std::pair<Uint16, Uint16>;

    void SetUp() override {
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        ASSERT_EQ(SDL_Init(SDL_INIT_GAMECONTROLLER), 0) << SDL_GetError();
        // Pads that are really plugged in stay out of the test.
        SDL_PumpEvents();
        SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
        SDL_VirtualJoystickDesc description{};
        description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
        description.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        description.naxes = SDL_CONTROLLER_AXIS_MAX;
        description.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
        description.userdata = &motors;
        description.Rumble = [](void* noted, Uint16 low, Uint16 high) {
            static_cast<std::vector<Motors>*>(noted)->emplace_back(low, high);
            return 0;
        };
        pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
        app = make_app(to_record());
        frame();
        ASSERT_TRUE(app->input().has_pad(1));
    }

    void TearDown() override {
        app.reset();
        SDL_JoystickClose(pad);
        SDL_Quit();
    }

    void frame() const {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) app->handle_event(event);
        app->frame(one_step);
    }

    std::vector<Motors> motors;
    SDL_Joystick* pad = nullptr;
    std::unique_ptr<App> app;
};

TEST_F(Gamepad, PaddlesShareAndTouchpadAreBoundRecordedAndReplayed) {
    std::string seen;
    const auto note_presses = [&seen](App& game) {
        game.on_step([&seen, &input = game.input()] {
            for (const Pad part :
                 {Pad::share, Pad::paddle_1, Pad::paddle_2, Pad::paddle_3, Pad::paddle_4, Pad::touchpad}) {
                if (input.pressed(part) && input.pressed({part, 1})) seen += control_name(part) + ' ';
            }
        });
    };
    note_presses(*app);
    for (int button = SDL_CONTROLLER_BUTTON_MISC1; button <= SDL_CONTROLLER_BUTTON_TOUCHPAD; ++button) {
        // SDL gives a virtual pad no touchpad button, so the events are made here.
        SDL_Event event{};
        event.cbutton.type = SDL_CONTROLLERBUTTONDOWN;
        event.cbutton.which = SDL_JoystickInstanceID(pad);
        event.cbutton.button = static_cast<Uint8>(button);
        event.cbutton.state = SDL_PRESSED;
        app->handle_event(event);
        frame();
    }
    const std::string all = "pad.share pad.paddle_1 pad.paddle_2 pad.paddle_3 pad.paddle_4 pad.touchpad ";
    EXPECT_EQ(std::exchange(seen, {}), all);

    app.reset();
    app = make_app(to_replay());
    note_presses(*app);
    EXPECT_TRUE(app->run());
    EXPECT_EQ(seen, all);
}

TEST_F(Gamepad, EventsSayWhichPadAlsoInAReplay) {
    std::string seen;
    const auto note_events = [&seen](App& game) {
        game.on_app_event([&seen](const AppEvent& event) {
            if (event.kind == AppEvent::Kind::pad_connected) seen += '+';
            if (event.kind == AppEvent::Kind::pad_disconnected) seen += '-';
            if (event.control == Control{Pad::south}) seen += 'S';
            seen += std::to_string(event.pad);
            return false;
        });
    };
    app.reset();
    app = make_app(to_record());
    note_events(*app);
    const auto plug = [this] {
        const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                    SDL_CONTROLLER_BUTTON_MAX, 0);
        frame();
        return index;
    };
    const int first = plug();
    const int second = plug();
    SDL_JoystickSetVirtualButton(SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(second)),
                                 SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    frame();
    SDL_JoystickDetachVirtual(first);
    frame();
    EXPECT_TRUE(!app->input().has_pad(1) && app->input().has_pad(2));
    plug();
    app->handle_event(key_change(SDL_SCANCODE_A, true));
    frame();
    const std::string expected = "+1+2S2-1+10";
    EXPECT_EQ(std::exchange(seen, {}), expected);

    app.reset();
    app = make_app(to_replay());
    note_events(*app);
    EXPECT_TRUE(app->run());
    EXPECT_EQ(seen, expected);
}

TEST_F(Gamepad, RumbleReachesTheChosenPadOnceAndNoDurationStopsIt) {
    app->input().rumble({.low = 1, .high = 1}, 2);
    frame();
    app->input().rumble({.low = 7, .high = 0.5F, .seconds = 60});
    frame();
    frame();
    app->input().rumble({.seconds = 0}, 1);
    frame();
    EXPECT_THAT(motors, testing::ElementsAre(Motors{65535, 32768}, Motors{0, 0}));
}

TEST(ControlIndices, AreThoseThatRecordingsStore) {
    EXPECT_EQ(detail::control_index(Pad::south), 519U);
    EXPECT_EQ(detail::control_index({Pad::west, 1}), 546U);
    EXPECT_EQ(detail::control_index({Pad::right_trigger, most_pads}), 743U);
    EXPECT_EQ(detail::control_index(Pad::share), 744U);
    EXPECT_EQ(detail::control_index({Pad::touchpad, most_pads}), detail::control_count - 1);
}

}  // namespace
}  // namespace kitloft

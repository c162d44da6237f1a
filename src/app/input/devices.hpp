#pragma once

#include <array>

#include <SDL_events.h>
#include <SDL_gamecontroller.h>

#include "app/input/input_state.hpp"

namespace kitloft::detail {

/// Turns SDL's events into input, and keeps gamepads open as they come and go. SDL must outlive it.
class Devices {
public:
    explicit Devices(InputState& input) noexcept : input_(input) {}
    ~Devices();
    Devices(const Devices&) = delete;
    Devices& operator=(const Devices&) = delete;

    /// Of an event that a hook has `taken`, only a release, the mouse's position or a pad being plugged in or out
    /// counts, so that nothing sticks.
    void handle(const SDL_Event& event, bool taken, glm::vec2 pixels_per_point);
    /// The number of the pad that an event is about, or that it will get; otherwise 0. Ask before `handle`.
    [[nodiscard]] int pad_of(const SDL_Event& event) const;
    /// Passes on what `Input::rumble` has asked for since the last call.
    void send_rumble();

private:
    void handle_key(const SDL_KeyboardEvent& event, bool taken);
    void handle_axis(const SDL_ControllerAxisEvent& event, bool taken);
    void open_pad(int device_index);
    /// The number that a plugged pad has, or else the lowest free one. 0 if there is none, or the pad has gone again.
    [[nodiscard]] int number_for(int device_index) const;
    /// 0 if it is not open.
    [[nodiscard]] int number_of(SDL_JoystickID id) const;

    InputState& input_;
    std::array<SDL_GameController*, most_pads> pads_{};
};

}  // namespace kitloft::detail

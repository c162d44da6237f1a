#pragma once

#include <optional>

#include <kitloft/app/app_event.hpp>
#include <kitloft/app/options.hpp>

#include "app/hooks.hpp"
#include "app/input/devices.hpp"
#include "app/run_status.hpp"

namespace kitloft::detail {

class ScreenStack;

/// Passes each event to the game's hooks, then to the top screen, then to the window and `Input`.
class EventRouter {
public:
    /// It gets each event as SDL's, and as our own where there is such a kind.
    using Hooks = HookList<bool(const SDL_Event&, const std::optional<AppEvent>&)>;

    EventRouter(const AppOptions& options, Window& window, Input& input, ScreenStack& screens, RunStatus& status)
        : options_(options),
          window_(window),
          input_(input),
          screens_(screens),
          status_(status),
          devices_(InputState::of(input)) {}

    [[nodiscard]] Hooks& hooks() noexcept { return hooks_; }

    /// Sends an event the whole way.
    void dispatch(const SDL_Event& event);
    /// Sends it to the hooks and the top screen, and returns whether one took it. An untaken `SDL_QUIT` ends the app.
    /// `pad` is as `pad_of` gives it.
    bool send_to_game(const SDL_Event& event, int pad);
    /// Of an event that was `taken`, only what `Devices::handle` names counts.
    void send_to_input(const SDL_Event& event, bool taken);
    /// For `AppEvent::pad`. Ask before the event is sent.
    [[nodiscard]] int pad_of(const SDL_Event& event) const { return devices_.pad_of(event); }
    void send_rumble() { devices_.send_rumble(); }

    /// Whether a hook or a screen is handling an event now.
    [[nodiscard]] bool in_game_code() const noexcept { return in_game_code_; }

private:
    [[nodiscard]] glm::vec2 pixels_per_point() const;
    [[nodiscard]] std::optional<AppEvent> translate(const SDL_Event& event) const;

    const AppOptions& options_;
    Window& window_;
    Input& input_;
    ScreenStack& screens_;
    RunStatus& status_;
    Devices devices_;
    Hooks hooks_;
    bool in_game_code_ = false;
};

}  // namespace kitloft::detail

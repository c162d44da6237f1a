#pragma once

#include <kitloft/app/digest.hpp>
#include <kitloft/app/input.hpp>
#include <kitloft/app/options.hpp>
#include <kitloft/app/screen.hpp>

#include "app/hooks.hpp"
#include "app/loop/step_digest.hpp"
#include "app/run_status.hpp"

namespace kitloft::detail {

class PressFilter;

/// Runs the game's fixed steps, the same way whether their input is live or recorded.
/// A step is `change_screens`, then the caller giving `Input` its state, then `step`.
class Simulation {
public:
    Simulation(const AppOptions& options, const Window& window, Assets& assets, Audio& audio, Input& input,
               PressFilter& press_filter, ScreenStack& screens, RunStatus& status) noexcept
        : options_(options),
          window_(window),
          assets_(assets),
          audio_(audio),
          input_(input),
          press_filter_(press_filter),
          screens_(screens),
          status_(status) {}

    [[nodiscard]] HookList<void()>& step_hooks() noexcept { return step_hooks_; }
    [[nodiscard]] HookList<void(Digest&)>& digest_hooks() noexcept { return digest_hooks_; }

    /// `Assets::update`; in a repeatable run it also waits for every load.
    void update_assets();
    /// Advances the fade and makes the screen changes that are due. Returns false if the app has failed: the step must
    /// then go no further.
    [[nodiscard]] bool change_screens();
    /// Turns what devices and scripts have sent since the last step into what `Input` answers in this one.
    void take_live_input();
    /// Runs the menu, the hooks and the top screen. Returns that screen, or null if none ran.
    Screen* step();
    [[nodiscard]] StepDigest digest() const;

private:
    void find_pointers_in_world();
    void move_listener();

    const AppOptions& options_;
    const Window& window_;
    Assets& assets_;
    Audio& audio_;
    Input& input_;
    PressFilter& press_filter_;
    ScreenStack& screens_;
    RunStatus& status_;
    HookList<void()> step_hooks_;
    HookList<void(Digest&)> digest_hooks_;
};

}  // namespace kitloft::detail

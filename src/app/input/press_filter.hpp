#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

#include "app/input/input_state.hpp"

namespace kitloft::detail {

/// Whether it is down as the step ends, and was not just tapped.
[[nodiscard]] inline bool ends_down(const Button::Step& step, bool was_down) noexcept {
    return step.held && (was_down || !(step.pressed && step.released));
}

/// Hides from `Input` the presses that a menu has taken, until they are over. It reads only what a step would otherwise
/// see, which is what a recording holds, so a replay hides the same.
class PressFilter {
public:
    explicit PressFilter(InputState& input) noexcept : input_(input) {}

    /// Call it once `Input` has the step's state. Then take what is new, and call `hide`.
    void begin_step();
    /// A pad's control needs the number of its pad.
    void take(Control control);
    void take_touch(std::int64_t id);
    void hide();

    /// Until `hide`: whether the control is down now, taken or not.
    [[nodiscard]] bool down(Control control) const noexcept { return down_[control_index(control)]; }
    [[nodiscard]] bool has_touch(std::int64_t id) const noexcept;

private:
    /// What the game was last shown of an action or of any pad's control, each of which merges several sources.
    struct Merged {
        bool down = false;
        bool filtered = false;
    };

    /// `sources` are what is left to be seen. `filtered` says that there are others.
    static void show(Button& button, Merged& merged, bool filtered, std::span<const Button::Step> sources);
    void hide_in_any_pad(Pad part);
    void hide_in_action(Action& action, Merged& merged);

    InputState& input_;
    std::bitset<control_count> down_;
    std::bitset<control_count> taken_;
    std::vector<std::int64_t> taken_touches_;
    std::array<Merged, pad_part_count> any_pad_{};
    std::vector<Merged> actions_;
    std::vector<Button::Step> sources_;  ///< Kept for its memory.
};

}  // namespace kitloft::detail

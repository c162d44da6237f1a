#include "app/input/press_filter.hpp"

#include <algorithm>
#include <cstddef>

namespace kitloft::detail {

void PressFilter::begin_step() {
    for (std::size_t index = 0; index < control_count; ++index) {
        Button& button = input_.buttons[index];
        Button::Step step = button.step();
        const bool was_down = down_[index];
        down_[index] = ends_down(step, was_down);
        // A stick still has a value on its way back.
        if (!taken_[index] || (!step.pressed && step != Button::Step{})) continue;
        taken_[index] = false;
        if (!was_down) continue;
        step.released = false;  // That was the end of the taken press.
        button.override_step(step);
    }
    std::erase_if(taken_touches_, [this](std::int64_t id) {
        return std::ranges::none_of(input_.touches, [id](const Touch& one) { return one.id == id && !one.pressed; });
    });
}

void PressFilter::take(Control control) {
    taken_[control_index(control)] = true;
}

void PressFilter::take_touch(std::int64_t id) {
    if (!has_touch(id)) taken_touches_.push_back(id);
}

bool PressFilter::has_touch(std::int64_t id) const noexcept {
    return std::ranges::find(taken_touches_, id) != taken_touches_.end();
}

void PressFilter::hide() {
    for (std::size_t index = 0; taken_.any() && index < control_count; ++index) {
        if (taken_[index]) input_.buttons[index].override_step({});
    }
    for (int part = 0; part < pad_part_count; ++part) hide_in_any_pad(static_cast<Pad>(part));
    actions_.resize(input_.actions.size());
    for (std::size_t index = 0; index < actions_.size(); ++index)
        hide_in_action(input_.actions[index], actions_[index]);
    std::erase_if(input_.touches, [this](const Touch& touch) { return has_touch(touch.id); });
}

void PressFilter::show(Button& button, Merged& merged, bool filtered, std::span<const Button::Step> sources) {
    Button::Step step = button.step();
    if (filtered || merged.filtered) {
        // Once nothing is taken, its own state counts again, which includes what was simulated.
        bool down = !filtered && ends_down(step, false);
        if (filtered) step = {};
        for (const Button::Step& source : sources) {
            step.value = std::max(step.value, source.value);
            step.held |= source.held;
            step.pressed |= source.pressed;
            down |= ends_down(source, false);
        }
        step.pressed &= !merged.down;
        step.released = (merged.down || step.pressed) && !down;
        button.override_step(step);
    }
    merged = {ends_down(step, merged.down), filtered};
}

void PressFilter::hide_in_any_pad(Pad part) {
    sources_.clear();
    bool filtered = false;
    for (int number = 1; number <= most_pads; ++number) {
        const std::size_t index = control_index({part, number});
        filtered |= taken_[index];
        sources_.push_back(input_.buttons[index].step());
    }
    show(input_.buttons[control_index(part)], any_pad_[static_cast<std::size_t>(part)], filtered, sources_);
}

void PressFilter::hide_in_action(Action& action, Merged& merged) {
    sources_.clear();
    bool filtered = false;
    for (const Control control : action.controls) {
        const std::size_t index = control_index(control);
        const bool of_any_pad = control.device == Control::Device::pad && control.pad == 0;
        filtered |= of_any_pad ? any_pad_[static_cast<std::size_t>(control.code)].filtered : taken_.test(index);
        sources_.push_back(input_.buttons[index].step());
    }
    for (const Touch& touch : input_.touches) {
        if (has_touch(touch.id)) {
            filtered |= !action.touch_area.empty();
        } else if (action.touch_area.contains(touch.logical.x, touch.logical.y) && (touch.pressed || !touch.released)) {
            sources_.push_back({1, true, !merged.down, touch.released});
        }
    }
    show(action.button, merged, filtered, sources_);
}

}  // namespace kitloft::detail

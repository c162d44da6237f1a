#include "app/menus/rebind_page.hpp"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "app/settings/binding_settings.hpp"

namespace kitloft::detail {
namespace {

/// A player with only a pad has no button to cancel with, since each can be bound.
constexpr int seconds_to_press = 5;

std::string action_label(const PlayerSettings& settings, std::string_view name) {
    const auto action = std::ranges::find(settings.options().actions, name, &SettingsOptions::Action::name);
    return settings.translate(action->label.empty() ? action->name : action->label);
}

}  // namespace

bool RebindPage::is_needed(const SettingsOptions& options, bool pad) {
    return std::ranges::any_of(options.actions, [pad](const SettingsOptions::Action& action) {
        return !controls_of_device(action.controls, pad).empty();
    });
}

std::optional<Control> RebindPage::control_in(const SettingsOptions::Action& action, std::size_t slot) const {
    const std::vector<Control> controls = controls_of_device(app_.input().bindings(action.name), pad_);
    return slot < controls.size() ? std::optional{controls[slot]} : std::nullopt;
}

void RebindPage::rows(ui::Menu& menu, float width) {
    const PlayerSettings& settings = app_.settings();
    std::size_t slots = 2;
    for (const SettingsOptions::Action& action : settings.options().actions) {
        slots = std::max(slots, controls_of_device(action.controls, pad_).size());
    }
    // Fixed, since a replay does not repeat keys' labels, and its clicks must hit the same buttons.
    const float slot_width = 0.62F * width / static_cast<float>(slots);
    for (const SettingsOptions::Action& action : settings.options().actions) {
        menu.row({.id = action.name, .align = ui::Align::center}, [&] {
            menu.label(action_label(settings, action.name), {.grow = 1, .align = ui::Align::start});
            for (std::size_t slot = 0; slot < slots; ++slot) {
                const std::optional<Control> control = control_in(action, slot);
                if (!menu.button(control ? settings.control_label(*control) : "-", {.width = slot_width})) continue;
                wait_ = Wait{&action, slot, seconds_to_press * app_.options().steps_per_second};
                note.clear();
                app_.input().set_capturing(true);
            }
        });
    }
}

void RebindPage::dialog(ui::Menu& menu) {
    if (wait_ && !std::exchange(wait_->just_begun, false)) await_press();
    if (!wait_) return;
    const PlayerSettings& settings = app_.settings();
    const PlaceholderValue action{"action", action_label(settings, wait_->action->name)};
    const int rate = app_.options().steps_per_second;
    const std::optional<Control> old = control_in(*wait_->action, wait_->slot);
    const bool has_others = control_in(*wait_->action, 1).has_value();
    const ui::WidgetOptions small_print{.style = "note", .align = ui::Align::center};
    menu.dialog({}, [&] {
        menu.label(settings.translate(
                       pad_ ? translatable("Press a button for {action}") : translatable("Press a key for {action}"),
                       {action}),
                   {.align = ui::Align::center});
        if (old && has_others) menu.label(settings.translate("Press the same one to remove it."), small_print);
        menu.label(
            settings.translate("Wait to cancel: {seconds}", {{"seconds", (wait_->steps_left + rate - 1) / rate}}),
            small_print);
    });
}

void RebindPage::await_press() {
    const Input& input = app_.input();
    const std::optional<Control> control = input.captured();
    const bool touched = std::ranges::any_of(input.touches(), &Touch::pressed);
    if (!control && !touched && --wait_->steps_left > 0) return;
    const Wait wait = *wait_;
    cancel();
    if (!control || touched || is_on_pad(*control) != pad_) return;
    // Escape cancels, unless that would keep an action from getting it back.
    const auto has_escape = [](const std::vector<Control>& controls) {
        return std::ranges::find(controls, Control{Key::escape}) != controls.end();
    };
    const bool lost_escape = has_escape(wait.action->controls) && !has_escape(input.bindings(wait.action->name));
    if (*control != Key::escape || lost_escape) bind(wait, *control);
}

void RebindPage::bind(const Wait& wait, Control control) {
    PlayerSettings& settings = app_.settings();
    const std::optional<Control> old = control_in(*wait.action, wait.slot);
    if (old && old->device == control.device && old->code == control.code) {
        if (control_in(*wait.action, 1)) settings.unbind(wait.action->name, *old);
        return;
    }
    const RebindResult result = settings.rebind(wait.action->name, control, wait.slot);
    const auto tell = [&](std::string_view source) {
        const std::string other = result.other_action.empty() ? "" : action_label(settings, result.other_action);
        note = settings.translate(source, {{"control", settings.control_label(control)}, {"action", other}});
    };
    using Outcome = RebindResult::Outcome;
    if (result.outcome == Outcome::swapped) tell(translatable("Swapped with {action}."));
    if (result.outcome == Outcome::moved) tell(translatable("Taken from {action}."));
    if (result.outcome == Outcome::needed) tell(translatable("{control} is the only one for {action}."));
    if (result.outcome == Outcome::reserved) tell(translatable("{control} is reserved."));
}

void RebindPage::cancel() {
    if (wait_) app_.input().set_capturing(false);
    wait_.reset();
}

}  // namespace kitloft::detail

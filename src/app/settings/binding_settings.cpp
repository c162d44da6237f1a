#include "app/settings/binding_settings.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "core/quote.hpp"

namespace kitloft::detail {
namespace {

using ListedAction = SettingsOptions::Action;

constexpr std::size_t most_saved_controls = 64;

/// Whether one press could be both.
bool is_same_press(Control a, Control b) {
    return a.device == b.device && a.code == b.code && (a.pad == b.pad || a.pad == 0 || b.pad == 0);
}

bool has_press(const std::vector<Control>& controls, Control control) {
    return std::ranges::any_of(controls, [control](Control other) { return is_same_press(other, control); });
}

Control on_pad_of(const ListedAction& action, Control control) {
    const auto first = std::ranges::find_if(action.controls, is_on_pad);
    if (is_on_pad(control)) control.pad = first != action.controls.end() ? first->pad : 0;
    return control;
}

bool keeps_its_devices(const ListedAction& action, const std::vector<Control>& controls) {
    const auto keeps = [&](bool pad) {
        return controls_of_device(action.controls, pad).empty() || !controls_of_device(controls, pad).empty();
    };
    return keeps(false) && keeps(true);
}

std::optional<std::vector<Control>> read_controls(const ListedAction& action, const Node& saved) {
    if (saved.kind != Node::Kind::array || saved.children.size() > most_saved_controls) return std::nullopt;
    std::vector<Control> controls;
    for (const Node& name : saved.children) {
        const std::optional<Control> control = name.kind == Node::Kind::text ? find_control(name.text) : std::nullopt;
        if (!control) return std::nullopt;
        if (!has_press(controls, *control)) controls.push_back(*control);
    }
    if (!keeps_its_devices(action, controls)) return std::nullopt;
    return controls;
}

/// What a rival is left with, if it is given `instead` for the control that it loses.
std::vector<Control> after_losing(std::vector<Control> controls, Control lost, std::optional<Control> instead) {
    const auto is_lost = [lost](Control control) { return is_same_press(control, lost); };
    if (instead && !has_press(controls, *instead)) *std::ranges::find_if(controls, is_lost) = *instead;
    std::erase_if(controls, is_lost);
    return controls;
}

}  // namespace

std::vector<Control> controls_of_device(std::vector<Control> controls, bool pad) {
    std::erase_if(controls, [pad](Control control) { return is_on_pad(control) != pad; });
    return controls;
}

BindingSettings::BindingSettings(std::span<const Listed> actions, const AppOptions& options, Input& input,
                                 SettingsStore& store)
    : actions_(actions), fullscreen_key_(options.window.fullscreen_key), input_(input), store_(store) {
    for (const Listed& action : actions) {
        const Node* const saved = store.find(settings_section::bindings, action.name);
        const std::optional<std::vector<Control>> controls = saved ? read_controls(action, *saved) : std::nullopt;
        input.bind(action.name, controls.value_or(action.controls));
        if (saved == nullptr || controls) continue;
        options.log.write(LogLevel::warning,
                          store.where(*saved) + "the controls of " + in_quotes(action.name) +
                              " are unknown or leave out a device, so it has its defaults. Rebind it in the game.");
    }
}

bool BindingSettings::is_reserved(Control control) const {
    if (is_same_press(control, Pad::guide) || (fullscreen_key_ && control == *fullscreen_key_)) return true;
    return std::ranges::any_of(input_.actions(), [&](const std::string& name) {
        const bool listed = std::ranges::find(actions_, name, &Listed::name) != actions_.end();
        return !listed && has_press(input_.bindings(name), control);
    });
}

std::vector<const ListedAction*> BindingSettings::rivals_of(const Listed& action, Control control) const {
    std::vector<const Listed*> rivals;
    for (const Listed& other : actions_) {
        const bool shared_by_design = has_press(action.controls, control) && has_press(other.controls, control);
        if (&other == &action || other.group != action.group || shared_by_design) continue;
        if (has_press(input_.bindings(other.name), control)) rivals.push_back(&other);
    }
    return rivals;
}

RebindResult BindingSettings::rebind(const Listed& action, Control control, std::size_t slot) {
    using Outcome = RebindResult::Outcome;
    control = on_pad_of(action, control);
    std::vector<Control> controls = input_.bindings(action.name);
    const std::vector<Control> of_device = controls_of_device(controls, is_on_pad(control));
    const std::optional<Control> old = slot < of_device.size() ? std::optional{of_device[slot]} : std::nullopt;
    if (const auto own = std::ranges::find(controls, control); own != controls.end()) {
        if (old) std::iter_swap(own, std::ranges::find(controls, *old));
        assign(action, std::move(controls));
        return {};
    }
    if (!has_press(action.controls, control) && is_reserved(control)) return {Outcome::reserved};

    RebindResult result;
    std::vector<std::pair<const Listed*, std::vector<Control>>> changes;
    for (const Listed* rival : rivals_of(action, control)) {
        const std::vector<Control> had = input_.bindings(rival->name);
        std::vector<Control> left = after_losing(had, control, old ? std::optional{on_pad_of(*rival, *old)} : old);
        if (!keeps_its_devices(*rival, left)) return {Outcome::needed, rival->name};
        result = {left.size() == had.size() ? Outcome::swapped : Outcome::moved, rival->name};
        changes.emplace_back(rival, std::move(left));
    }
    for (auto& [rival, left] : changes) assign(*rival, std::move(left));
    if (old) {
        std::ranges::replace(controls, *old, control);
    } else {
        controls.push_back(control);
    }
    assign(action, std::move(controls));
    return result;
}

bool BindingSettings::unbind(const Listed& action, Control control) {
    std::vector<Control> controls = input_.bindings(action.name);
    const auto is_it = [control](Control other) { return is_same_press(other, control); };
    if (std::erase_if(controls, is_it) == 0 || !keeps_its_devices(action, controls)) return false;
    assign(action, std::move(controls));
    return true;
}

void BindingSettings::reset() {
    for (const Listed& action : actions_) assign(action, action.controls);
}

void BindingSettings::assign(const Listed& action, std::vector<Control> controls) {
    if (controls == action.controls) {
        store_.erase(settings_section::bindings, action.name);
    } else {
        Node names{Node::Kind::array};
        for (const Control control : controls) names.add({}, json_text(control_name(control)));
        store_.set(settings_section::bindings, action.name, std::move(names));
    }
    input_.bind(action.name, std::move(controls));
}

}  // namespace kitloft::detail

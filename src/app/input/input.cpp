#include <algorithm>
#include <cmath>
#include <utility>

#include <kitloft/app/input.hpp>

#include "app/input/input_state.hpp"
#include "core/utf8.hpp"

namespace kitloft {
namespace {

using detail::Action;
using detail::InputState;

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

/// Removes from `text` all up to and including the first separator, and returns what stood before it.
std::string_view take_until(std::string_view& text, std::string_view separators) {
    const std::string_view taken = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(taken.size());
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    return taken;
}

bool is_valid_action_name(std::string_view name) {
    const auto is_reserved = [](unsigned char letter) { return letter < ' ' || letter == '=' || letter == '#'; };
    return !name.empty() && trimmed(name) == name && std::ranges::none_of(name, is_reserved);
}

/// NaN becomes 0.
float saturate(float value) {
    return value > 0 ? std::min(value, 1.0F) : 0;
}

const detail::Button::Step& step_of(const InputState& state, std::string_view action, std::string_view suffix = {}) {
    return state.actions[state.index_of_action(action, suffix)].button.step();
}

const detail::Button::Step& step_of(const InputState& state, Control control) {
    return state.buttons[detail::control_index(control)].step();
}

void simulate_action(InputState& state, std::size_t index, float value) {
    Action& action = state.actions[index];
    action.simulated = saturate(value);
    action.button.set(state.value_of(action));
}

Error bindings_error(int line, const std::string& problem) {
    return {.message = "line " + std::to_string(line) + " of the bindings: " + problem, .line = line};
}

}  // namespace

Input::Input() : state_(std::make_unique<InputState>()) {}
Input::~Input() = default;

void Input::bind(std::string_view action, std::vector<Control> controls) {
    if (!is_valid_action_name(action)) {
        detail::stop({"Input::bind: \"", action, "\" cannot name an action.\n",
                      "Use a name with no '=', '#' or control character, and no space at either end."});
    }
    const auto [entry, is_new] = state_->action_indices.try_emplace(std::string{action}, state_->actions.size());
    if (is_new) state_->actions.push_back({.name = entry->first});
    Action& bound = state_->actions[entry->second];
    bound.controls = std::move(controls);
    bound.button.set_without_press(state_->value_of(bound));
}

void Input::bind_axis(std::string_view axis, std::vector<Control> negative, std::vector<Control> positive) {
    bind(std::string{axis} + '-', std::move(negative));
    bind(std::string{axis} + '+', std::move(positive));
}

void Input::bind_touch(std::string_view action, const Rect& area) {
    if (!state_->action_indices.contains(std::string{action})) bind(action, {});
    Action& bound = state_->actions[state_->index_of_action(action)];
    bound.touch_area = area;
    bound.button.set_without_press(state_->value_of(bound));
}

void Input::set_dead_zone(float share) {
    state_->dead_zone = std::min(saturate(share), 0.99F);
}

bool Input::held(std::string_view action) const {
    return step_of(*state_, action).held;
}

bool Input::pressed(std::string_view action) const {
    return step_of(*state_, action).pressed;
}

bool Input::released(std::string_view action) const {
    return step_of(*state_, action).released;
}

float Input::value(std::string_view action) const {
    return step_of(*state_, action).value;
}

float Input::axis(std::string_view axis) const {
    return step_of(*state_, axis, "+").value - step_of(*state_, axis, "-").value;
}

glm::vec2 Input::direction(std::string_view x_axis, std::string_view y_axis) const {
    const glm::vec2 both{axis(x_axis), axis(y_axis)};
    return both / std::max(1.0F, std::hypot(both.x, both.y));
}

bool Input::held(Control control) const {
    return step_of(*state_, control).held;
}

bool Input::pressed(Control control) const {
    return step_of(*state_, control).pressed;
}

bool Input::released(Control control) const {
    return step_of(*state_, control).released;
}

const Mouse& Input::mouse() const noexcept {
    return state_->mouse;
}

std::span<const Touch> Input::touches() const noexcept {
    return state_->touches;
}

bool Input::has_pad(int pad_number) const noexcept {
    if (pad_number == 0) return state_->pads.any();
    return pad_number > 0 && pad_number <= most_pads && state_->pads[pad_number];
}

void Input::rumble(const Rumble& effect, int pad_number) noexcept {
    constexpr float longest_seconds = 60;
    const Rumble limited{saturate(effect.low), saturate(effect.high),
                         effect.seconds > 0 ? std::min(effect.seconds, longest_seconds) : 0};
    for (int number = 1; number <= most_pads; ++number) {
        if (pad_number == 0 || pad_number == number) state_->rumbles[number - 1] = limited;
    }
}

void Input::set_typing(bool on) {
    state_->typing = on;
    if (!on) state_->compose({});
}

bool Input::typing() const noexcept {
    return state_->typing;
}

std::string_view Input::typed() const noexcept {
    return state_->typed;
}

bool Input::edit(std::string& text) const {
    for (const char byte : state_->current.edits) {
        if (byte != '\b') {
            text += byte;
            continue;
        }
        while (!text.empty() && detail::is_utf8_continuation(text.back())) text.pop_back();
        if (!text.empty()) text.pop_back();
    }
    return !state_->current.edits.empty();
}

const TextComposition& Input::composition() const noexcept {
    return state_->composition;
}

void Input::set_caret(const Rect& caret) noexcept {
    state_->caret = caret;
}

bool Input::shortcut_pressed(TextShortcut shortcut) const noexcept {
    return (state_->editing.shortcuts >> static_cast<unsigned>(shortcut) & 1U) != 0;
}

std::string_view Input::pasted() const noexcept {
    return state_->editing.pasted;
}

void Input::request_paste() noexcept {
    state_->wants_paste = true;
}

void Input::set_clipboard(std::string_view text) {
    state_->copied = text;
}

void Input::set_capturing(bool on) {
    state_->capturing = on;
    if (!on) state_->pending.captured.reset();
}

bool Input::capturing() const noexcept {
    return state_->capturing;
}

std::optional<Control> Input::captured() const noexcept {
    return state_->current.captured;
}

std::vector<std::string> Input::actions() const {
    std::vector<std::string> names;
    names.reserve(state_->actions.size());
    for (const Action& action : state_->actions) names.push_back(action.name);
    return names;
}

std::vector<Control> Input::bindings(std::string_view action) const {
    return state_->actions[state_->index_of_action(action)].controls;
}

std::string Input::save_bindings() const {
    std::string text;
    for (const Action& action : state_->actions) {
        text.append(action.name).append(" =");
        const char* separator = " ";
        for (const Control control : action.controls) {
            text.append(std::exchange(separator, ", ")).append(control_name(control));
        }
        text += '\n';
    }
    return text;
}

Result<void> Input::load_bindings(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) {
        return bindings_error(1, "the text holds zero bytes, as UTF-16 does. Save it as UTF-8.");
    }
    if (constexpr std::string_view mark = "\xEF\xBB\xBF"; text.starts_with(mark)) text.remove_prefix(mark.size());

    std::vector<std::pair<std::string_view, std::vector<Control>>> changes;
    for (int number = 1; !text.empty(); ++number) {
        std::string_view line = take_until(text, "\r\n");
        line = trimmed(line.substr(0, line.find('#')));
        if (line.empty()) continue;
        if (line.find('=') == std::string_view::npos) {
            return bindings_error(number, "there is no '='. Write a line such as: jump = space, pad.south");
        }
        auto& controls = changes.emplace_back(trimmed(take_until(line, "=")), std::vector<Control>{}).second;
        while (!line.empty()) {
            const std::string_view name = trimmed(take_until(line, ","));
            if (name.empty()) continue;
            const std::optional<Control> control = find_control(name);
            if (!control) {
                return bindings_error(number, "there is no control \"" + std::string{name.substr(0, 60)} +
                                                  "\". Try a name such as left_shift, mouse.left or pad.south.");
            }
            if (std::ranges::find(controls, *control) == controls.end()) controls.push_back(*control);
        }
    }
    for (auto& [action, controls] : changes) {
        if (state_->action_indices.contains(action)) bind(action, std::move(controls));
    }
    return {};
}

void Input::simulate(std::string_view action, float value) {
    simulate_action(*state_, state_->index_of_action(action), value);
}

void Input::simulate(Control control, float value) {
    if (control.device == Control::Device::pad && control.pad == 0) control.pad = 1;
    if (control.device == Control::Device::keyboard && value > 0) state_->try_shortcut(static_cast<Key>(control.code));
    state_->set(control, saturate(value));
}

void Input::simulate_axis(std::string_view axis, float value) {
    simulate_action(*state_, state_->index_of_action(axis, "-"), -value);
    simulate_action(*state_, state_->index_of_action(axis, "+"), value);
}

void Input::simulate_tap(std::string_view action) {
    simulate(action, 1);
    simulate(action, 0);
}

void Input::simulate_tap(Control control) {
    simulate(control, 1);
    simulate(control, 0);
}

void Input::simulate_mouse(glm::vec2 logical) {
    state_->simulated_mouse = logical;
}

void Input::simulate_wheel(glm::vec2 notches) {
    state_->scroll(notches);
}

void Input::simulate_touch(std::int64_t id, glm::vec2 logical) {
    state_->move_finger(id, logical, true);
}

void Input::simulate_touch_end(std::int64_t id) {
    state_->lift_finger(id);
}

void Input::simulate_text(std::string_view text) {
    state_->type(text);
}

void Input::simulate_composition(std::string_view text, std::size_t cursor) {
    state_->compose({std::string{text}, cursor});
}

}  // namespace kitloft

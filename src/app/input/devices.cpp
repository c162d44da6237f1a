#include "app/input/devices.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/input/composition_events.hpp"
#include "app/input/translate_event.hpp"

namespace kitloft::detail {

static_assert(key_count == SDL_NUM_SCANCODES && static_cast<int>(Key::backslash) == SDL_SCANCODE_BACKSLASH &&
              static_cast<int>(Key::keypad_period) == SDL_SCANCODE_KP_PERIOD &&
              static_cast<int>(Key::right_super) == SDL_SCANCODE_RGUI);
static_assert(static_cast<int>(Pad::right) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
static_assert(static_cast<int>(MouseButton::forward) == SDL_BUTTON_X2 - SDL_BUTTON_LEFT);
static_assert(static_cast<int>(Pad::touchpad) - static_cast<int>(Pad::share) ==
              SDL_CONTROLLER_BUTTON_TOUCHPAD - SDL_CONTROLLER_BUTTON_MISC1);

Devices::~Devices() {
    for (SDL_GameController* pad : pads_) {
        if (pad != nullptr) SDL_GameControllerClose(pad);
    }
}

void Devices::handle(const SDL_Event& event, bool taken, glm::vec2 pixels_per_point) {
    const auto set_button = [&](Control control, Uint8 state) {
        if (state != SDL_PRESSED || !taken) input_.set(control, state == SDL_PRESSED ? 1 : 0);
    };
    const auto move_mouse = [&](Sint32 x, Sint32 y) {
        input_.mouse_pixels = glm::vec2{x, y} * pixels_per_point;
        input_.simulated_mouse.reset();
    };
    if (std::optional<TextComposition> composition = composition_of(event)) {
        input_.compose(taken ? TextComposition{} : std::move(*composition));
    }
    switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            handle_key(event.key, taken);
            break;
        case SDL_TEXTINPUT:
            if (!taken) input_.type(event.text.text);
            break;
        case SDL_WINDOWEVENT:
            // Not every input method says that it has let go.
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) input_.compose({});
            break;
        case SDL_MOUSEMOTION:
            move_mouse(event.motion.x, event.motion.y);
            if (!taken) input_.pending.motion += glm::vec2{event.motion.xrel, event.motion.yrel};
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            move_mouse(event.button.x, event.button.y);
            if (event.button.button >= SDL_BUTTON_LEFT && event.button.button <= SDL_BUTTON_X2) {
                set_button(static_cast<MouseButton>(event.button.button - SDL_BUTTON_LEFT), event.button.state);
            }
            break;
        case SDL_MOUSEWHEEL:
            if (!taken) input_.scroll({event.wheel.x, event.wheel.y});
            break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            if (const std::optional<Pad> part = pad_part_of(event.cbutton.button)) {
                if (const int number = number_of(event.cbutton.which)) set_button({*part, number}, event.cbutton.state);
            }
            break;
        case SDL_CONTROLLERAXISMOTION:
            handle_axis(event.caxis, taken);
            break;
        case SDL_CONTROLLERDEVICEADDED:
            open_pad(event.cdevice.which);
            break;
        case SDL_CONTROLLERDEVICEREMOVED:
            if (const int number = number_of(event.cdevice.which); number != 0) {
                SDL_GameControllerClose(std::exchange(pads_[number - 1], nullptr));
                input_.plug_pad(number, false);
            }
            break;
        default:
            break;
    }
}

int Devices::pad_of(const SDL_Event& event) const {
    switch (event.type) {
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            return number_of(event.cbutton.which);
        case SDL_CONTROLLERDEVICEADDED:
            return number_for(event.cdevice.which);
        case SDL_CONTROLLERDEVICEREMOVED:
            return number_of(event.cdevice.which);
        default:
            return 0;
    }
}

void Devices::send_rumble() {
    const auto strength = [](float share) { return static_cast<Uint16>(std::lround(share * UINT16_MAX)); };
    for (int index = 0; index < most_pads; ++index) {
        const std::optional<Rumble> rumble = std::exchange(input_.rumbles[index], {});
        if (!rumble || pads_[index] == nullptr) continue;
        const auto milliseconds = static_cast<Uint32>(std::lround(rumble->seconds * 1000));
        // To SDL, no duration means no end.
        const float on = milliseconds > 0 ? 1 : 0;
        SDL_GameControllerRumble(pads_[index], strength(on * rumble->low), strength(on * rumble->high), milliseconds);
    }
}

void Devices::handle_key(const SDL_KeyboardEvent& event, bool taken) {
    const bool down = event.state == SDL_PRESSED;
    if (down && taken) return;
    if (down && event.keysym.sym == SDLK_BACKSPACE && !input_.keys_compose()) input_.type("\b");
    const int code = event.keysym.scancode;
    // A layout with no Latin letters has its shortcuts where the US one does.
    const SDL_Keycode symbol = event.keysym.sym;
    if (down && symbol >= SDLK_a && symbol <= SDLK_z) {
        input_.try_shortcut(static_cast<Key>(static_cast<int>(Key::a) + symbol - SDLK_a));
    } else if (down && (symbol == SDLK_UNKNOWN || symbol > SDLK_DELETE)) {
        input_.try_shortcut(static_cast<Key>(code));
    }
    if (event.repeat == 0 && code > 0 && code < key_count) input_.set(static_cast<Key>(code), down ? 1 : 0);
}

void Devices::handle_axis(const SDL_ControllerAxisEvent& event, bool taken) {
    const int number = number_of(event.which);
    if (number == 0 || event.axis > SDL_CONTROLLER_AXIS_TRIGGERRIGHT) return;
    const float size = taken ? 0 : std::min(1.0F, std::abs(static_cast<float>(event.value)) / SDL_JOYSTICK_AXIS_MAX);
    if (event.axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        input_.set({event.axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? Pad::left_trigger : Pad::right_trigger, number},
                   size);
        return;
    }
    const int negative = static_cast<int>(Pad::left_stick_left) + 2 * event.axis;
    const bool is_negative = event.value < 0;
    input_.set({static_cast<Pad>(negative + (is_negative ? 0 : 1)), number}, size);
    input_.set({static_cast<Pad>(negative + (is_negative ? 1 : 0)), number}, 0);
}

void Devices::open_pad(int device_index) {
    const int number = number_for(device_index);
    if (number == 0 || pads_[number - 1] != nullptr) return;
    pads_[number - 1] = SDL_GameControllerOpen(device_index);
    if (pads_[number - 1] != nullptr) input_.plug_pad(number, true);
}

int Devices::number_for(int device_index) const {
    const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device_index);
    if (id < 0) return 0;
    if (const int number = number_of(id); number != 0) return number;
    const auto slot = std::ranges::find(pads_, nullptr);
    return slot != pads_.end() ? static_cast<int>(slot - pads_.begin()) + 1 : 0;
}

int Devices::number_of(SDL_JoystickID id) const {
    for (int index = 0; index < most_pads; ++index) {
        SDL_GameController* const pad = pads_[index];
        if (pad != nullptr && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad)) == id) return index + 1;
    }
    return 0;
}

}  // namespace kitloft::detail

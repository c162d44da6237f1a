#include "app/input/translate_event.hpp"

#include "app/input/control_table.hpp"

namespace kitloft::detail {
namespace {

using EventKind = AppEvent::Kind;

EventKind button_kind(Uint8 state) {
    return state == SDL_PRESSED ? EventKind::pressed : EventKind::released;
}

std::optional<AppEvent> translate_window_event(const SDL_WindowEvent& event) {
    if (event.event == SDL_WINDOWEVENT_FOCUS_GAINED) return AppEvent{EventKind::focus_gained};
    if (event.event == SDL_WINDOWEVENT_FOCUS_LOST) return AppEvent{EventKind::focus_lost};
    if (event.event == SDL_WINDOWEVENT_SIZE_CHANGED) return AppEvent{EventKind::resized};
    return std::nullopt;
}

std::optional<AppEvent> translate_touch(const SDL_TouchFingerEvent& event, const Canvas& canvas) {
#ifdef __APPLE__
    // A trackpad sends these too, for no window.
    if (event.windowID == 0) return std::nullopt;
#endif
    if (event.touchId == SDL_MOUSE_TOUCHID) return std::nullopt;
    const EventKind begun = event.type == SDL_FINGERDOWN ? EventKind::touch_began : EventKind::touch_moved;
    const glm::vec2 pixel = glm::vec2{event.x, event.y} * glm::vec2{canvas.pixels};
    return AppEvent{.kind = event.type == SDL_FINGERUP ? EventKind::touch_ended : begun,
                    .position = canvas.view().transform.inverse() * pixel,
                    .touch_id = event.fingerId};
}

}  // namespace

std::optional<Pad> pad_part_of(int sdl_button) noexcept {
    if (sdl_button > SDL_CONTROLLER_BUTTON_TOUCHPAD) return std::nullopt;
    if (sdl_button < SDL_CONTROLLER_BUTTON_MISC1) return static_cast<Pad>(sdl_button);
    return static_cast<Pad>(static_cast<int>(Pad::share) + sdl_button - SDL_CONTROLLER_BUTTON_MISC1);
}

std::optional<AppEvent> translate_event(const SDL_Event& event, const Canvas& canvas, glm::vec2 pixels_per_point) {
    const auto logical = [&](Sint32 x, Sint32 y) {
        return canvas.view().transform.inverse() * (glm::vec2{x, y} * pixels_per_point);
    };
    switch (event.type) {
        case SDL_QUIT:
            return AppEvent{EventKind::quit};
        case SDL_WINDOWEVENT:
            return translate_window_event(event.window);
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            if (const int code = event.key.keysym.scancode; code > 0 && code < key_count) {
                return AppEvent{button_kind(event.key.state), static_cast<Key>(code), event.key.repeat != 0};
            }
            return std::nullopt;
        case SDL_TEXTINPUT:
            return AppEvent{.kind = EventKind::text, .text = event.text.text};
        case SDL_MOUSEMOTION:
            return AppEvent{.kind = EventKind::mouse_moved,
                            .position = logical(event.motion.x, event.motion.y),
                            .amount = {event.motion.xrel, event.motion.yrel}};
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            if (event.button.button < SDL_BUTTON_LEFT || event.button.button > SDL_BUTTON_X2) return std::nullopt;
            return AppEvent{.kind = button_kind(event.button.state),
                            .control = static_cast<MouseButton>(event.button.button - SDL_BUTTON_LEFT),
                            .position = logical(event.button.x, event.button.y)};
        case SDL_MOUSEWHEEL:
            return AppEvent{.kind = EventKind::wheel, .amount = {event.wheel.x, event.wheel.y}};
        case SDL_FINGERDOWN:
        case SDL_FINGERMOTION:
        case SDL_FINGERUP:
            return translate_touch(event.tfinger, canvas);
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            if (const std::optional<Pad> part = pad_part_of(event.cbutton.button)) {
                return AppEvent{button_kind(event.cbutton.state), *part};
            }
            return std::nullopt;
        case SDL_CONTROLLERDEVICEADDED:
            return AppEvent{EventKind::pad_connected};
        case SDL_CONTROLLERDEVICEREMOVED:
            return AppEvent{EventKind::pad_disconnected};
        case SDL_DROPFILE:
            if (event.drop.file == nullptr) return std::nullopt;
            return AppEvent{.kind = EventKind::file_dropped, .text = event.drop.file};
        default:
            return std::nullopt;
    }
}

}  // namespace kitloft::detail

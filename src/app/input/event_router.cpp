#include "app/input/event_router.hpp"

#include <glm/common.hpp>

#include "app/input/composition_events.hpp"
#include "app/input/translate_event.hpp"
#include "app/scoped_flag.hpp"
#include "app/screens/screen_stack.hpp"
#include "app/window/window_state.hpp"

namespace kitloft::detail {

void EventRouter::dispatch(const SDL_Event& event) {
    const std::optional<SDL_Event> shortened = shortened_composition(event);
    send_to_input(event, send_to_game(shortened ? *shortened : event, pad_of(event)));
}

bool EventRouter::send_to_game(const SDL_Event& event, int pad) {
    const ScopedFlag running{in_game_code_};
    // First, since a hook may free what the event points to.
    std::optional<AppEvent> own = translate(event);
    if (own) own->pad = pad;
    const bool taken = hooks_.any([&](const auto& hook) { return hook(event, own); }) || screens_.send(event, own);
    if (!taken && event.type == SDL_QUIT) status_.quit();
    return taken;
}

void EventRouter::send_to_input(const SDL_Event& event, bool taken) {
    if (!taken && event.type == SDL_KEYDOWN && event.key.repeat == 0 && !input_.capturing() &&
        !InputState::of(input_).keys_compose() &&
        options_.window.fullscreen_key == static_cast<Key>(event.key.keysym.scancode)) {
        window_.set_fullscreen(!window_.fullscreen());
    }
    if (event.type < SDL_FINGERDOWN || event.type > SDL_FINGERMOTION) {
        devices_.handle(event, taken, pixels_per_point());
    } else if (const std::optional<AppEvent> touch = translate(event)) {
        InputState& input = InputState::of(input_);
        input.move_finger(touch->touch_id, touch->position, touch->kind == AppEvent::Kind::touch_began && !taken);
        if (touch->kind == AppEvent::Kind::touch_ended) input.lift_finger(touch->touch_id);
    }
}

glm::vec2 EventRouter::pixels_per_point() const {
    return glm::vec2{window_.pixel_size()} / glm::vec2{glm::max(window_.size(), 1)};
}

std::optional<AppEvent> EventRouter::translate(const SDL_Event& event) const {
    return translate_event(event, canvas_of(window_, options_), pixels_per_point());
}

}  // namespace kitloft::detail

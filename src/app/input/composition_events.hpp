#pragma once

// SDL sends a short composition inside its event, and from 2.0.22 a long one as a pointer that must be freed.

#include <optional>

#include <SDL_events.h>

#include <kitloft/app/input.hpp>

namespace kitloft::detail {

/// Nothing for any other event.
[[nodiscard]] std::optional<TextComposition> composition_of(const SDL_Event& event);

/// A long composition cut to fit a short one's event, so that no game has to free it. Nothing for any other event.
[[nodiscard]] std::optional<SDL_Event> shortened_composition(const SDL_Event& event) noexcept;

/// Call it for each event that was polled, once it has been handled.
void free_composition(SDL_Event& event) noexcept;

}  // namespace kitloft::detail

#pragma once

#include <optional>

#include <SDL_events.h>

#include <kitloft/app/app_event.hpp>
#include <kitloft/scene/canvas.hpp>

namespace kitloft::detail {

/// Nothing for a button that `Pad` lacks.
[[nodiscard]] std::optional<Pad> pad_part_of(int sdl_button) noexcept;

/// Nothing for an event that has no `AppEvent::Kind`. It depends on its arguments alone, so a replay gets the same.
[[nodiscard]] std::optional<AppEvent> translate_event(const SDL_Event& event, const Canvas& canvas,
                                                      glm::vec2 pixels_per_point);

}  // namespace kitloft::detail

#pragma once

// The rows of the options screen's first page. Each function declares some, and applies what the player does.

#include <kitloft/app/app.hpp>
#include <kitloft/app/settings.hpp>
#include <kitloft/app/window.hpp>
#include <kitloft/ui/menu.hpp>

namespace kitloft::detail {

void language_row(ui::Menu& menu, App& app);
void volume_rows(ui::Menu& menu, PlayerSettings& settings);
void window_rows(ui::Menu& menu, const PlayerSettings& settings, Window& window);
void value_rows(ui::Menu& menu, PlayerSettings& settings);

}  // namespace kitloft::detail

#pragma once

#include "rules/components.hpp"

namespace horde {

/// The window, the assets folder, the theme, and all that the player can set.
AppOptions game_options();

/// Sets up effects and prefabs, and shows the title.
void start_game(App& app);

}  // namespace horde

#pragma once

#include <string_view>

#include "actors.hpp"

namespace expedition {

inline constexpr glm::vec2 canvas{640, 360};

/// The window, the resolution and the two folders of assets.
AppOptions game_options();

/// Binds the controls, and starts at the home camp.
void start_game(App& app);

/// Adds the game's systems.
void add_rules(Schedule& schedule);

/// Draws the coins, the compass, the `chart` of the island and any `notice`, or the progress of an arrival.
void draw_hud(DrawList& list, const World& world, const Handle<Image>& chart, std::string_view notice);

}  // namespace expedition

#pragma once

#include <kitloft/assets/load_context.hpp>
#include <kitloft/reflect/description.hpp>

#include "save/scenes/draft.hpp"

namespace kitloft::tool {

/// A game may have had a "PointLight" before Kitloft did, and need not have listed it in a scene's "versions". So a
/// name that is newer than the first release is the game's unless its value reads as Kitloft's. Warns if it nearly
/// does.
[[nodiscard]] bool is_games_namesake(LoadContext& in, const detail::Node& component, const Description& namesake);

}  // namespace kitloft::tool

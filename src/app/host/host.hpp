#pragma once

// How a game runs and ends, which differs between a desktop and a browser. Each has a file here.

#include <functional>
#include <string>

namespace kitloft::detail {

class MainLoop;

#ifdef __EMSCRIPTEN__
inline constexpr bool in_browser = true;
#else
inline constexpr bool in_browser = false;
#endif

/// Runs frames until the app ends, and then calls `at_end`, which may destroy the loop.
/// In a browser it never returns, and the variables of the functions that called it are never destroyed.
void run_frames(MainLoop& loop, const std::function<void()>& at_end);

/// Tells a player, who does not see standard error, that the game has ended. `problem` is empty unless it failed.
void tell_player_of_end(const std::string& title, const std::string& problem);

/// Lets a program that has no console of its own print to the one that started it.
void borrow_console();

}  // namespace kitloft::detail

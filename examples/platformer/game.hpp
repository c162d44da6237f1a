#pragma once

#include <array>
#include <cstddef>

#include "actors.hpp"

namespace platformer {

struct Chapter {
    const char* name;
    const char* map;
    const char* music;
};

inline constexpr std::array chapters{
    Chapter{"Clover Meadow", "levels/meadow.tmx", "music/meadow.ogg"},
    Chapter{"Firefly Woods", "levels/woods.tmx", "music/woods.ogg"},
};

/// The window, the resolution and the assets folder.
AppOptions game_options();

/// Binds the controls and shows the title.
void start_game(App& app);

/// Fades from whatever is showing to the start of a chapter.
void play_chapter(App& app, std::size_t chapter, int score);

/// Writes the round that is being played to the player's own folder.
Result<void> quick_save(App& app);

/// Reads that back. It is not yet in any screen's world, and its assets may still be loading.
struct SavedRound {
    Snapshot world;
    std::size_t chapter = 0;
};
Result<SavedRound> read_quick_save(App& app);

/// Adds the systems of a world that has a `Round`.
void add_rules(Schedule& schedule);

/// Binds areas of a touch screen to the actions, which must exist, and draws them.
void add_touch_buttons(App& app);

/// Presses the controls for one step, well enough to reach each goal. Call it from `App::on_step`.
void autopilot(App& app);

}  // namespace platformer

#pragma once

#include <memory>
#include <string>
#include <vector>

#include <kitloft/app/menu_screen.hpp>

#include "../rules/rules.hpp"

namespace horde {

inline constexpr Color ink{14, 12, 26};

// Each of these fades from whatever is showing.
void show_title(App& app);
void play_new_night(App& app, bool at_midnight);
/// Changes nothing if there is no save, or it cannot be loaded.
Result<void> play_saved_night(App& app);

/// Writes the night to the player's own folder.
Result<void> save_night(App& app, const World& world);

// Overlays for the screen whose world that is.
std::unique_ptr<Screen> pause_screen(App& app, const World& world);
std::unique_ptr<Screen> level_up_screen(App& app, World& world, std::vector<Upgrade> offered);
std::unique_ptr<Screen> ending_screen(App& app, const Night& night);

/// As "4:05".
std::string clock_text(float seconds);

/// A screen that shows the abbey. It starts once the map, its music, and all prefabs, effects and sounds have loaded.
class AbbeyScreen : public MenuScreen {
protected:
    AbbeyScreen(App& app, const char* music);

    /// Starts the music, and a crackling at each brazier.
    void start_sounds();
    void stop() override;

    [[nodiscard]] const Handle<TileMap>& map() const { return map_; }

private:
    Handle<TileMap> map_ = load<TileMap>("levels/abbey.tmx");
    Handle<AudioStream> music_;
    std::vector<Voice> fires_;
};

void fade_to(App& app, std::unique_ptr<Screen> screen);

}  // namespace horde

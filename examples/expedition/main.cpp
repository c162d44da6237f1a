// Expedition: an island of 256 regions, of which only those around the player are awake.

#ifdef KITLOFT_HAS_INSPECTOR
#include <kitloft/inspector.hpp>
#endif

#include "game.hpp"

int main(int argc, char** argv) {
    return kitloft::run_app(argc, argv, expedition::game_options(), [](kitloft::App& app) {
        expedition::start_game(app);
#ifdef KITLOFT_HAS_INSPECTOR
        kitloft::attach_inspector(app).describe(expedition::game_schema());
#endif
        if (!app.has_display() && app.options().frames == 0 && !app.replaying()) {
            app.fail({"There is no display. For a picture, pass --frames 60 --screenshot FILE."});
        }
    });
}

// Lanternfall: hold an abbey until dawn against 20,000 creatures. While it runs, save any file in its assets folder to
// see the change.

#ifdef KITLOFT_HAS_INSPECTOR
#include <kitloft/inspector.hpp>
#endif

#include "game.hpp"

int main(int argc, char** argv) {
    return kitloft::run_app(argc, argv, horde::game_options(), [](kitloft::App& app) {
        horde::start_game(app);
#ifdef KITLOFT_HAS_INSPECTOR
        kitloft::attach_inspector(app).describe(horde::game_schema());
#endif
    });
}

// Kit Aloft: a platformer. While it runs, save any file in its assets folder and the change shows at once.

#include <filesystem>
#include <iostream>

#ifdef KITLOFT_HAS_INSPECTOR
#include <kitloft/inspector.hpp>
#endif

#include "game.hpp"

namespace {

constexpr int unwatched_steps = 443;

void set_up(kitloft::App& app) {
    platformer::start_game(app);
#ifdef KITLOFT_HAS_INSPECTOR
    kitloft::attach_inspector(app).describe(platformer::game_schema());
#endif
    if (!app.has_display() || app.argument("--autoplay")) app.on_step([&app] { platformer::autopilot(app); });
    if (app.has_display()) return;

    std::cout << "There is no display, so the game will play itself.\n";
    if (app.options().screenshot.empty()) app.set_screenshot("platformer-screenshot.png");
    if (app.options().frames == 0) {
        // Nobody is watching, so only the last frame is drawn.
        app.set_frames(1);
        app.step(unwatched_steps);
    }
}

void report(kitloft::App& app) {
    if (app.result() && !app.options().screenshot.empty()) {
        const std::string& name = app.options().screenshot;
        const std::u8string path = std::filesystem::absolute(std::u8string{name.begin(), name.end()}).u8string();
        std::cout << "The screenshot is in " << std::string{path.begin(), path.end()} << '\n';
    }
    const kitloft::AssetStats stats = app.assets().stats();
    std::cout << "Asset cache: " << stats.hits << " hits, " << stats.misses << " misses, " << stats.saved_bytes
              << " bytes saved by sharing.\n";
}

}  // namespace

int main(int argc, char** argv) {
    kitloft::AppOptions options = platformer::game_options();
    options.arguments = {{.name = "--autoplay", .help = "let the game play itself"}};
    return kitloft::run_app(argc, argv, options, set_up, report);
}

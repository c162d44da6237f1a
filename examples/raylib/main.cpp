// A raylib program with its own window and loop: a runner collects 200 coins, which share one texture and one sound.
// Both are freed when the last coin has gone and been heard. With --quick it runs flat out, and stops then.

#include <cmath>
#include <iostream>
#include <string_view>

#include <raylib.h>

#include <kitloft/ecs.hpp>
#include <kitloft/raylib.hpp>

namespace {

struct Position {
    float x, y;
};
struct Coin {
    kitloft::Handle<Texture2D> picture;
    kitloft::Handle<Sound> chime;
};

constexpr int coin_count = 200;
constexpr float coin_spacing = 10;
constexpr float ground = 130;

/// Where the runner is when it has come this far: it bounds along, and the coins lie on its path.
Position path_at(float x) {
    return {x, ground - 16 - 48 * std::abs(std::sin(x / 50))};
}

/// Draws one square frame of a strip, centred.
void draw_frame(const kitloft::Handle<Texture2D>& strip, int frame, Position at) {
    if (!strip.ready()) return;
    const auto side = static_cast<float>(strip->height);
    DrawTextureRec(*strip, {static_cast<float>(frame) * side, 0, side, side}, {at.x - side / 2, at.y - side / 2},
                   WHITE);
}

void run(bool quick) {
    kitloft::Assets assets({.budget_bytes = 0, .hot_reload = true});  // 0: free whatever nobody holds
    auto loaders = kitloft::raylib::add_loaders(assets);
    assets.mount(ASSETS_FOLDER);

    kitloft::World world;
    for (int i = 0; i < coin_count; ++i) {
        world.spawn(path_at(120 + coin_spacing * static_cast<float>(i)),
                    Coin{assets.load<Texture2D>("sprites/coin.png"), assets.load<Sound>("sounds/coin.wav")});
    }
    std::cout << world.size() << " coins: " << assets.stats().misses << " misses and " << assets.stats().hits
              << " hits\n";
    const kitloft::AssetHook report = assets.subscribe([&](const kitloft::AssetEvent& event) {
        if (event.kind != kitloft::AssetEventKind::freed) return;
        std::cout << "Freed " << event.path << " with " << world.size() << " coins left\n";
    });
    const kitloft::Handle<Texture2D> fox = assets.load<Texture2D>("sprites/fox.png");
    assets.wait();

    Position runner = path_at(0);
    for (int frame = 0; !WindowShouldClose() && !(quick && assets.stats().loaded <= 1); ++frame) {
        const bool finished = world.size() == 0 && runner.y > ground - 18;
        if (!finished) runner = path_at(runner.x + (quick ? 10 : 100 * GetFrameTime()));
        world.each([&](kitloft::Entity entity, const Position& at, const Coin& coin) {
            if (at.x > runner.x + 10) return;
            loaders.play(coin.chime, {.volume = 0.3F});  // Heard to the end, though the coin goes now.
            world.despawn(entity);
        });
        assets.update();

        BeginDrawing();
        ClearBackground(SKYBLUE);
        DrawRectangle(0, static_cast<int>(ground) * 3, GetScreenWidth(), GetScreenHeight(), DARKGREEN);
        BeginMode2D({.offset = {200, 0}, .target = {runner.x, 0}, .rotation = 0, .zoom = 3});
        world.each([&](const Position& at, const Coin& coin) { draw_frame(coin.picture, frame / 6 % 6, at); });
        draw_frame(fox, finished ? 26 + frame / 6 % 6 : 12 + frame / 4 % 8, runner);
        EndMode2D();
        DrawText(TextFormat("Coins left: %d    Assets loaded: %d    Voices: %d", static_cast<int>(world.size()),
                            static_cast<int>(assets.stats().loaded), static_cast<int>(loaders.voices())),
                 16, 16, 20, DARKBLUE);
        EndDrawing();
    }
}

}  // namespace

int main(int argc, char** argv) {
    const bool quick = argc > 1 && std::string_view{argv[1]} == "--quick";
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(800, 450, "Kitloft with raylib");
    InitAudioDevice();
    SetTargetFPS(quick ? 0 : 60);
    run(quick);  // The assets go before the devices do.
    CloseAudioDevice();
    CloseWindow();
}

// The inspector's frame should cost little more in a world of 100,000 entities than in one of 1,000.

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

#include <imgui.h>

#include <kitloft/assets.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/inspector_panels.hpp>
#include <kitloft/scene.hpp>

#include "support/compare.hpp"

using namespace kitloft;

namespace {

constexpr int frames = 600;

/// Sprites under one parent, the last of them selected, so that the tree has a row for each.
struct Watched {
    explicit Watched(std::size_t count) {
        std::vector<Entity> sprites(count);
        world.spawn_many(sprites, Sprite{assets.insert("coin.png", Image::filled(16, 16, {}))});
        for (const Entity sprite : std::span{sprites}.subspan(1)) world.set_parent(sprite, sprites.front());
        inspector.watch({.world = &world, .assets = &assets, .canvas = Canvas{.pixels = {1280, 720}}});
        inspector.select(sprites.back());
    }

    Assets assets{{.workers = 0}};
    World world;
    Inspector inspector;
};

void draw_frame(Inspector& inspector) {
    ImGui::NewFrame();
    inspector.draw();
    ImGui::Render();
}

std::vector<double> open_frames(std::size_t count, const char* search) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1280, 720};
    unsigned char* pixels = nullptr;
    io.Fonts->GetTexDataAsRGBA32(&pixels, nullptr, nullptr);
    Watched watched{count};
    io.MousePos = {1000, 35};  // The search box.
    for (const bool down : {false, false, true, false}) {
        io.MouseDown[0] = down;
        draw_frame(watched.inspector);
    }
    if (!io.WantTextInput) std::abort();
    io.AddInputCharactersUTF8(search);

    std::vector<double> costs(frames);
    for (double& cost : costs) cost = bench::seconds([&] { draw_frame(watched.inspector); });
    ImGui::DestroyContext();
    return costs;
}

std::vector<double> closed_steps(std::size_t count) {
    Watched watched{count};
    for (int step = 0; step < frames; ++step) watched.inspector.stepped(1.0 / 60);
    std::vector<double> costs(frames);
    for (double& cost : costs) cost = bench::seconds([&] { watched.inspector.stepped(1.0 / 60); });
    return costs;
}

template <class Measure>
void compare_sizes(const std::string& title, Measure measure) {
    for (const bool longest : {false, true}) {
        const auto pass = [&](std::size_t count) {
            const std::vector<double> costs = measure(count);
            return bench::Sample{longest ? std::ranges::max(costs) : std::reduce(costs.begin(), costs.end()) / frames};
        };
        bench::compare({.title = title + (longest ? ", the longest of 600" : ", the mean"),
                        .unit = "us",
                        .scale = 1e6,
                        .passes = 3},
                       {{"100,000 entities", [&] { return pass(100'000); }}, {"1,000", [&] { return pass(1000); }}});
    }
}

}  // namespace

int main(int argc, char** argv) {
    bench::select_rows(argc, argv);
    compare_sizes("a frame of every panel", [](std::size_t count) { return open_frames(count, ""); });
    compare_sizes("a frame while searching", [](std::size_t count) { return open_frames(count, "sprite 7"); });
    compare_sizes("a step's snapshots for rewinding", closed_steps);
}

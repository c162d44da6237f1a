// The inspector's panels in a program's own loop and ImGui frame, on a plain World and Assets.
// `inspector_panels N` ends after N frames.

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <imgui.h>

#include <kitloft/assets.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/inspector_panels.hpp>

#include "gui.hpp"

using namespace kitloft;

namespace {

constexpr float step_seconds = 1.0F / 60;

struct Spark {
    static constexpr auto in_snapshots = InSnapshots::copy;
    float radius = 100;
    float angle = 0;
    float speed = 1;
    Handle<Image> swatch{};
};

void light_sparks(World& world, Assets& assets) {
    const Handle<Image> gold = assets.insert("gold", Image::filled(4, 4, {255, 200, 88}));
    for (int number = 0; number < 200; ++number) {
        const auto place = static_cast<float>(number);
        world.spawn(Spark{.radius = place, .angle = place, .speed = 2 - place / 150, .swatch = gold});
    }
}

void turn(Query<Spark> sparks) {
    sparks.each([](Spark& spark) { spark.angle += spark.speed * step_seconds; });
}

void draw_sparks(SDL_Renderer* renderer, const World& world, Entity selected) {
    SDL_SetRenderDrawColor(renderer, 16, 20, 36, 255);
    SDL_RenderClear(renderer);
    world.each([&](Entity entity, const Spark& spark) {
        const Color color = spark.swatch.ready() ? spark.swatch->at(0, 0) : Color{};
        const float side = entity == selected ? 12 : 4;
        const SDL_FRect box{450 + spark.radius * std::cos(spark.angle), 250 + spark.radius * std::sin(spark.angle),
                            side, side};
        SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
        SDL_RenderFillRectF(renderer, &box);
    });
}

void play(SDL_Renderer* renderer, long last_frame) {
    Assets assets;
    World world;
    Schedule schedule;
    light_sparks(world, assets);
    schedule.add("turn", turn);

    Schema schema;
    schema.component<Spark>("Spark").field("radius", &Spark::radius).field("angle", &Spark::angle);
    schema.component<Spark>("Spark").field("speed", &Spark::speed).field("swatch", &Spark::swatch);

    Inspector inspector;
    inspector.describe(schema);
    inspector.watch({.world = &world, .assets = &assets, .schedule = &schedule});

    long frames = 0;
    for (; frames != last_frame && begin_gui_frame(renderer); ++frames) {
        assets.update();
        if (inspector.take_step()) {
            schedule.run(world);
            inspector.stepped(step_seconds);
        }
        draw_sparks(renderer, world, inspector.selected());
        inspector.draw();
        end_gui_frame(renderer);
        SDL_RenderPresent(renderer);
    }
    std::printf("Drew %ld frames of %zu entities.\n", frames, world.size());
}

}  // namespace

int main(int argc, char** argv) {
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(1280, 720, 0, &window, &renderer) != 0) {
        std::fprintf(stderr, "SDL could not open a window: %s\n", SDL_GetError());
        return 1;
    }
    start_gui(renderer);
    play(renderer, argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1);
    ImGui::DestroyContext();
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
}

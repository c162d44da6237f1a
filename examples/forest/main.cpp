// Walk among 10,000 trees, which are three prefabs. Save one, or its model, while it runs, and all its copies change.

#include <algorithm>
#include <array>
#include <iostream>
#include <numbers>
#include <random>
#include <string>

#include <kitloft/app.hpp>
#include <kitloft/pack.hpp>
#include <kitloft/save.hpp>

using namespace kitloft;

namespace {

constexpr Color sky{186, 214, 232, 255};
constexpr int rows = 100;
constexpr float spacing = 5;
constexpr float sight = 80;

struct Walker {
    float yaw = 0;
    float pitch = 0;
    float speed = 0;
};

void plant(World& world, Assets& assets) {
    std::mt19937 random{1};
    const auto chance = [&random] { return static_cast<float>(random() % 1000) / 1000; };
    const auto load = [&assets](const char* path) { return assets.load_now<Scene>(path); };
    const Handle<Scene> pine = load("pine.scene.json");
    const std::array kinds{pine, pine, load("oak.scene.json"), load("birch.scene.json")};
    for (int tree = 0; tree < rows * rows; ++tree) {
        const glm::vec2 plot = glm::vec2{glm::ivec2{tree % rows, tree / rows} - rows / 2} + 0.2F;
        const glm::vec2 spot = (plot + glm::vec2{chance(), chance()} * 0.6F) * spacing;
        Transform3d placed{.position = {spot.x, 0, spot.y}, .scale = glm::vec3{0.6F + 0.6F * chance()}};
        placed.set_angles(2 * std::numbers::pi_v<float> * chance());
        spawn_scene(world, kinds[random() % kinds.size()], placed);
    }
}

void walk(Query<Walker, Transform3d> walkers, Resource<const Input> input, Resource<const Time> time) {
    walkers.each([&](Walker& walker, Transform3d& at) {
        const glm::vec2 drag = input->held("look") ? input->mouse().motion * 0.004F : glm::vec2{0, 0};
        walker.yaw -= drag.x + input->axis("turn") * 2 * time->step_seconds;
        walker.pitch = std::clamp(walker.pitch - drag.y, -1.4F, 1.4F);
        const glm::vec2 way = input->direction("side", "ahead") * walker.speed * time->step_seconds;
        at.set_angles(walker.yaw);
        at.position += at.right() * way.x + at.forward() * way.y;
        at.set_angles(walker.yaw, walker.pitch);
    });
}

std::string counts(App& app) {
    const std::vector<AssetInfo> loaded = app.assets().list();
    const auto parsed = std::ranges::count(loaded, type_id<Model>(), &AssetInfo::type);
    const RenderStats stats = app.renderer().stats();
    return std::to_string(parsed) + " models parsed, " + std::to_string(stats.model_uploads) + " uploaded; " +
           std::to_string(stats.models) + " copies drawn in " + std::to_string(stats.draw_calls) + " draw calls";
}

void set_up(App& app) {
    app.input().bind_axis("side", {Key::a, Pad::left_stick_left}, {Key::d, Pad::left_stick_right});
    app.input().bind_axis("ahead", {Key::s, Key::down, Pad::left_stick_down}, {Key::w, Key::up, Pad::left_stick_up});
    app.input().bind_axis("turn", {Key::left, Pad::right_stick_left}, {Key::right, Pad::right_stick_right});
    app.input().bind("look", {MouseButton::left});
    app.schedule().add("walk", walk);

    Schema schema;
    schema.component<Walker>("Walker").field("pitch", &Walker::pitch).field("speed", &Walker::speed);
    use_scenes(app, schema);

    World& world = app.world();
    const Entity forest = spawn_scene(world, app.assets().load_now<Scene>("forest.scene.json"));
    plant(world, app.assets());
    world.set_resource(Lighting{.fog = sky, .fog_start = 10, .fog_end = sight});

    app.on_step([&app, &world, forest] {
        auto* label = world.find<Text>(find_in_scene(world, forest, "label"));
        if (label != nullptr) label->text = counts(app) + "\nWASD or arrows: walk. Drag: look.";
    });
}

}  // namespace

int main(int argc, char** argv) {
    AppOptions options{.title = "Forest", .window = {.keep_gl_state = false}, .mounts = {game_source("forest-assets")}};
    return run_app(argc, argv, options, set_up, [](App& app) { std::cout << counts(app) << '\n'; });
}

// Walk among 10,000 trees, which are three prefabs, as an animated ranger. Save a prefab or a model while it runs, and
// all its copies change.

#include <algorithm>
#include <array>
#include <cmath>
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
    float walk_speed = 0;
    float run_speed = 0;
    float heading = 0;
};

struct Orbit {
    float yaw = 0;
    float pitch = 0;
    float distance = 0;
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

void animate(ModelAnimator& animator, const Handle<Model>& model, const Input& input, bool moving) {
    if (moving) {
        animator.play(input.held("run") ? "run" : "walk");
    } else if (input.pressed("wave")) {
        animator.restart("wave", {.loop = false});
    } else if (animator.clip != "wave" || animator.finished(model)) {
        animator.play("idle", {.fade_seconds = 0.3F});
    }
}

/// Moves the ranger, and the camera that follows it.
class Controls {
public:
    Controls(App& app, Entity forest) : app_(app), forest_(forest) {}

    void operator()() {
        const Entity ranger = find_in_scene(world_, forest_, "ranger");
        const Entity camera = find_in_scene(world_, forest_, "camera");
        if (!world_.has<Walker, ModelAnimator>(ranger) || !world_.has<Orbit, Camera3d>(camera)) return;
        const ModelRayOptions scenery{
            .filter = [&](Entity one) { return one != ranger && world_.parent(one) != ranger; }};
        walk(ranger, world_.get<Orbit>(camera).yaw, scenery);
        follow(camera, world_.get<Transform3d>(ranger).position + glm::vec3{0, 1.5F, 0}, scenery);
        if (input_.pressed("fell")) fell_tree(camera);
    }

private:
    void walk(Entity ranger, float yaw, ModelRayOptions obstacles) {
        auto [walker, at, animator] = world_.get<Walker, Transform3d, ModelAnimator>(ranger);
        const glm::vec2 stick = input_.direction("side", "ahead");
        const bool moving = stick != glm::vec2{0};
        animate(animator, world_.get<const ModelInstance>(ranger).model, input_, moving);
        if (!moving) return;

        const float seconds = world_.get_resource<Time>().step_seconds;
        const float turn =
            std::remainder(yaw + std::atan2(stick.x, -stick.y) - walker.heading, 2 * std::numbers::pi_v<float>);
        walker.heading += turn * std::min(1.F, 12 * seconds);
        at.set_angles(walker.heading);
        const glm::vec3 ahead = -at.forward();  // A glTF character faces +z.
        obstacles.max_distance = 0.5F;
        for (const float height : {0.4F, 1.6F}) {
            if (rays_.cast(world_, {at.position + glm::vec3{0, height, 0}, ahead}, obstacles)) return;
        }
        at.position += ahead * (input_.held("run") ? walker.run_speed : walker.walk_speed) * seconds;
    }

    void follow(Entity camera, glm::vec3 head, ModelRayOptions obstacles) {
        auto [orbit, eye] = world_.get<Orbit, Transform3d>(camera);
        const glm::vec2 drag = input_.held("look") ? input_.mouse().motion * 0.004F : glm::vec2{0, 0};
        orbit.yaw -= drag.x + input_.axis("turn") * 2 * world_.get_resource<Time>().step_seconds;
        orbit.pitch = std::clamp(orbit.pitch - drag.y, -1.4F, 0.6F);
        eye.set_angles(orbit.yaw, orbit.pitch);

        obstacles.max_distance = orbit.distance;
        const std::optional<ModelHit> in_the_way = rays_.cast(world_, {head, -eye.forward()}, obstacles);
        eye.position =
            head - eye.forward() * (in_the_way ? std::max(in_the_way->distance - 0.3F, 1.2F) : orbit.distance);
    }

    void fell_tree(Entity camera) {
        const Ray3 ray = camera_ray(camera_view_3d(world_, camera, app_.canvas()), input_.mouse().window);
        const std::optional<ModelHit> hit = rays_.cast(world_, ray, {.max_distance = sight});
        if (hit && !world_.parent(hit->entity)) world_.despawn(hit->entity);  // Only planted trees have no parent.
    }

    App& app_;
    World& world_ = app_.world();
    const Input& input_ = app_.input();
    Entity forest_;
    ModelRayCaster rays_;
};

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
    app.input().bind("fell", {MouseButton::right});
    app.input().bind("run", {Key::left_shift, Pad::south});
    app.input().bind("wave", {Key::e, Pad::north});

    Schema schema;
    schema.component<Walker>("Walker")
        .field("walk_speed", &Walker::walk_speed)
        .field("run_speed", &Walker::run_speed)
        .field("heading", &Walker::heading);
    schema.component<Orbit>("Orbit")
        .field("yaw", &Orbit::yaw)
        .field("pitch", &Orbit::pitch)
        .field("distance", &Orbit::distance);
    use_scenes(app, schema);

    World& world = app.world();
    const Entity forest = spawn_scene(world, app.assets().load_now<Scene>("forest.scene.json"));
    plant(world, app.assets());
    world.set_resource(Lighting{.fog = sky, .fog_start = 10, .fog_end = sight, .shadow_distance = 40});

    app.on_step(Controls{app, forest});
    app.on_step([&app, &world, forest] {
        auto* label = world.find<Text>(find_in_scene(world, forest, "label"));
        if (label != nullptr)
            label->text = counts(app) + "\nWASD: walk. Shift: run. E: wave. Drag: look. Right click: fell a tree.";
    });
}

}  // namespace

int main(int argc, char** argv) {
    AppOptions options{.title = "Forest", .window = {.keep_gl_state = false}, .mounts = {game_source("forest-assets")}};
    return run_app(argc, argv, options, set_up, [](App& app) { std::cout << counts(app) << '\n'; });
}

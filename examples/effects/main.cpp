// A lit camp, in which a dummy is hit again and again. Edit the files in assets/ while it runs. Space turns shake off.

#include <cstdio>
#include <string>

#include <kitloft/app.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/effects.hpp>
#include <kitloft/save.hpp>
#include <kitloft/scene.hpp>

using namespace kitloft;

namespace {

void show_damage(World& world, glm::vec2 at, int damage) {
    const Entity number = world.spawn(Transform{at}, Text{.text = std::to_string(damage), .layer = 20});
    tween(world, number, {.field = &Transform::position, .to = {0, -24}, .ease = Ease::out_cubic, .relative = true});
    tween(world, number, {.field = "Text.color.a", .to = 0, .seconds = 0.5F, .delay = 0.5F, .despawn = true});
}

void hit(World& world, Entity dummy, const Handle<ParticleEffect>& sparks) {
    const glm::vec2 at = world.get<Transform>(dummy).position;
    burst_particles(world, sparks, at);
    shake_camera(world, 0.4F);
    show_damage(world, at - glm::vec2{6, 20}, 12);

    tween(world, dummy, {.field = &Sprite::flash, .from = Color{}, .to = Color{255, 255, 255, 0}, .seconds = 0.2F});
    tween(world, dummy, {.field = "Transform.scale", .to = {1.4, 0.7}, .seconds = 0.05F});
    tween(world, dummy,
          {.field = "Transform.scale", .to = 1, .ease = Ease::out_elastic, .start = TweenStart::after_previous});
}

}  // namespace

int main(int argc, char** argv) {
    int hits = 0;
    const auto set_up = [&hits](App& app) {
        const Schema schema;
        EffectsOptions& options = use_effects(app, schema);
        use_scenes(app, schema);

        World& world = app.world();
        spawn_scene(world, app.assets().load_now<Scene>("camp.scene.json"));
        const Entity dummy = world.spawn(Transform{{40, 0}}, Sprite{.size = {12, 22}, .tint = {200, 80, 60}});
        world.spawn(Camera{.follow = dummy, .bounds = {-200, -120, 400, 240}});

        const Handle<ParticleEffect> sparks = app.assets().load<ParticleEffect>("sparks.particles.json");
        app.schedule().add("hit",
                           [&, dummy, sparks](Resource<const Time> time, Resource<const Input> input, World& in) {
                               if (input->pressed(Key::space)) options.shake_scale = 1 - options.shake_scale;
                               if (time->steps % 45 != 15) return;
                               hit(in, dummy, sparks);
                               ++hits;
                           });
    };
    const auto finish = [&hits](App&) { std::printf("The dummy took %d hits.\n", hits); };
    return run_app(argc, argv, {.title = "Effects", .logical_size = {320, 180}, .mounts = {ASSETS_FOLDER}}, set_up,
                   finish);
}

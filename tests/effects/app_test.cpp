#include <kitloft/app.hpp>
#include <kitloft/ecs/schedule.hpp>

#include "effects/played.hpp"
#include "support/temp_folder.hpp"

namespace effects_test {
namespace {

std::unique_ptr<App> app_without_display(AppOptions options = {}) {
    options.display = Display::none;
    options.window.size = {100, 100};
    return *App::create(std::move(options));
}

TEST(EffectsInApp, ATweenMovesInTheStepThatAddsItAndNotWhilePaused) {
    const std::unique_ptr<App> app = app_without_display({.steps_per_second = 64});
    use_effects(*app, Schema{});
    const Entity mover = app->world().spawn(Transform{});
    app->schedule().add("start", [mover](World& world) {
        if (!world.has<Tweens>(mover)) tween(world, mover, {.field = "Transform.position.x", .to = 64});
    });
    app->step();
    EXPECT_EQ(app->world().get<WorldTransform>(mover).position().x, 1);
    app->set_paused(true);
    app->step(5);
    EXPECT_EQ(app->world().get<Transform>(mover).position.x, 1);
}

TEST(EffectsInApp, ShakeMovesTheViewButNotTheMouseAndTheOptionActsAtOnce) {
    const std::unique_ptr<App> app = app_without_display();
    EffectsOptions& options = use_effects(*app, Schema{});
    app->world().spawn(Camera{});
    app->step(2);
    const glm::vec2 aim = app->input().mouse().world;
    const Affine steady = app->screens().top()->world_view().transform;
    shake_camera(app->world(), 1);
    app->step(3);
    EXPECT_EQ(app->input().mouse().world, aim);
    EXPECT_NE(app->screens().top()->world_view().transform, steady);
    options.shake_scale = 0;
    EXPECT_EQ(app->screens().top()->world_view().transform, steady);
}

TEST(EffectsInApp, AReplayIsExactWhateverTheOptions) {
    const support::TempFolder folder;
    folder.write("a.particles.json", R"({"kitloft_particles": 1, "rate": 50, "lifetime": 0.1})");
    const auto play = [&](AppOptions options, float shake_scale) {
        options.mounts = {folder.text_path()};
        const std::unique_ptr<App> app = app_without_display(std::move(options));
        Schema schema;
        use_effects(*app, schema).shake_scale = shake_scale;
        const Handle<ParticleEffect> effect = app->assets().load<ParticleEffect>("a.particles.json");
        app->world().spawn(Camera{});
        app->schedule().add("hit", [effect](World& world) {
            const Entity mark = world.spawn(ParticleEmitter{effect});
            tween(world, mark, {.field = &Transform::position, .to = 9, .seconds = 0.2F, .despawn = true});
            burst_particles(world, effect, {0, 0});
            shake_camera(world, 0.1F);
        });
        app->on_digest([&](Digest& digest) { digest.add(std::string_view{*encode_world(app->world(), schema)}); });
        app->step(20);
        return app->result() && app->steps() == 20;
    };
    EXPECT_TRUE(play({.record = folder.text_path("run.replay")}, 1));
    EXPECT_TRUE(play({.replay = folder.text_path("run.replay")}, 0));
}

}  // namespace
}  // namespace effects_test

// Whole frames of particles, tweens and lights: a step, painting halfway between steps, and the null renderer.

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <kitloft/assets.hpp>
#include <kitloft/draw.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/effects.hpp>
#include <kitloft/save/schema.hpp>
#include <kitloft/scene.hpp>

#include "rows.hpp"

namespace bench {
namespace {

using namespace kitloft;

class EffectsGame {
public:
    static constexpr glm::ivec2 screen{1920, 1080};

    EffectsGame() {
        assets_.mount(std::shared_ptr<Source>{files_});
        add_particle_loader(assets_);
        describe_effects(schema_);
    }

    Handle<ParticleEffect> effect(const std::string& keys) {
        files_->write("a.particles.json", R"({"kitloft_particles": 1, )" + keys + "}");
        return assets_.load_now<ParticleEffect>("a.particles.json");
    }

    /// Spread over the screen, and clear of its edges.
    glm::vec2 next_place() {
        ++places_;
        return {200 + places_ * 397 % 1520, 200 + places_ * 211 % 680};
    }

    std::size_t run_frame() {
        constexpr float step = 1.F / 64;  // Exact, so that as many particles are alive in every frame.
        begin_step(world);
        if (each_step) each_step();
        step_effects(world, schema_, step);
        end_step(world, step);
        list_.reset();
        painter_.paint(world, list_, {.pixels = screen}, 0.5F);
        static_cast<void>(renderer_.render(list_, screen));
        return renderer_.stats().triangles / 2;
    }

    Sample pass() {
        Sample sample;
        sample.cost = seconds([&] {
            for (int frame = 0; frame < frames_in_a_pass; ++frame) sample.checksum += run_frame();
        });
        return sample;
    }

private:
    std::shared_ptr<MemorySource> files_ = std::make_shared<MemorySource>();
    Assets assets_{{.workers = 0}};
    Handle<Image> frames_ = assets_.insert("frames.png", Image::filled(128, 16, {}));
    Schema schema_;
    Painter painter_;
    DrawList list_;
    Renderer renderer_ = make_null_renderer({.upload_allowance = RendererOptions::unlimited});
    int places_ = 0;

public:
    World world;
    std::function<void()> each_step;
};

/// The game is made at the first pass, and run until it is steady.
Side effects_side(std::string name, std::function<void(EffectsGame&)> set_up) {
    const auto game = std::make_shared<std::unique_ptr<EffectsGame>>();
    return {std::move(name), [game, set_up = std::move(set_up)] {
                if (!*game) {
                    set_up(*(*game = std::make_unique<EffectsGame>()));
                    for (int frame = 0; frame < 80; ++frame) (*game)->run_frame();
                }
                return (*game)->pass();
            }};
}

const std::string plain_particles = R"("lifetime": 1, "speed": [20, 100], "gravity": [0, 60], "image": "frames.png",
    "grid": [8, 1], "size_over_life": [1, 0.5], "color": ["#ffffff", "#ff000040"])";
const std::string busy_particles =
    plain_particles + R"(, "shape": {"circle": 20}, "drag": 2, "spin": [-90, 90], "palette": ["#ffffff", "#ffff00"])";

Side emitters_side(std::string name, const std::string& keys) {
    return effects_side(std::move(name), [keys](EffectsGame& game) {
        const Handle<ParticleEffect> effect = game.effect(R"("rate": 1000, )" + keys);
        for (int made = 0; made < 100; ++made) game.world.spawn(Transform{game.next_place()}, ParticleEmitter{effect});
    });
}

void effects_row(std::string title, const std::vector<Side>& sides) {
    compare({std::move(title), "us a frame", 1e6 / frames_in_a_pass, 7}, sides);
}

}  // namespace

void effect_rows() {
    effects_row("a frame of 100,000 live particles",
                {emitters_side("Kitloft", plain_particles), sprites_by_hand(0.4),
                 emitters_side("Kitloft, with a shape, drag, spin and a palette", busy_particles)});
    effects_row("a frame with 200 new bursts of 8 particles, which live for 64 steps",
                {effects_side("Kitloft", [](EffectsGame& game) {
                    game.each_step = [&game, effect = game.effect(R"("burst": 8, )" + plain_particles)] {
                        for (int made = 0; made < 200; ++made) burst_particles(game.world, effect, game.next_place());
                    };
                })});
    effects_row(
        "a frame of 5,000 sprites that rise, fade and go, by two tweens each",
        {effects_side("Kitloft", [](EffectsGame& game) {
            game.each_step = [&game] {
                for (int made = 0; made < 100; ++made) {
                    const Entity mark = game.world.spawn(Transform{game.next_place()}, Sprite{.size = {8, 8}});
                    tween(game.world, mark,
                          {.field = &Transform::position, .to = {0, -24}, .ease = Ease::out_cubic, .relative = true});
                    tween(game.world, mark, {.field = "Sprite.tint.a", .to = 0, .seconds = 50.F / 64, .despawn = true});
                }
            };
        })});
    effects_row("a frame of 500 flickering lights", {effects_side("Kitloft", [](EffectsGame& game) {
                    game.world.spawn(AmbientLight{});
                    for (int made = 0; made < 500; ++made)
                        game.world.spawn(Transform{game.next_place()}, PointLight{.flicker = 0.3F});
                })});
}

}  // namespace bench

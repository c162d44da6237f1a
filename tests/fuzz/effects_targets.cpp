#include <string>
#include <vector>

#include <kitloft/draw.hpp>
#include <kitloft/effects.hpp>
#include <kitloft/save.hpp>
#include <kitloft/scene.hpp>

#include "fuzz/library.hpp"

namespace fuzz {
namespace {

const Schema& effects_schema() {
    static const Schema schema = [] {
        Schema described;
        describe_effects(described);
        return described;
    }();
    return schema;
}

/// Returns the number of quads that the frame has.
std::size_t play_effects(World& world, float seconds) {
    begin_step(world);
    step_effects(world, effects_schema(), seconds, {.level = LogLevel::off});
    end_step(world, seconds);
    DrawList list;
    Painter{}.paint(world, list, {.pixels = {256, 256}}, 0.5F);
    Renderer renderer = make_null_renderer({.atlas_size = 256});
    static_cast<void>(renderer.render(list, glm::ivec2{256, 256}));
    return renderer.stats().triangles / 2;
}

Outcome particle_file(std::string_view input) {
    Library library;
    add_particle_loader(library.assets());
    library.write("input.particles.json", input);
    return library.load<ParticleEffect>("input.particles.json", [&](const ParticleEffect& effect) -> std::string {
        const auto handle = library.assets().load<ParticleEffect>("input.particles.json");
        World world;
        world.spawn(Transform{{128, 128}}, ParticleEmitter{handle});
        burst_particles(world, handle, {128, 128});
        for (const float seconds : {0.1F, 3.F}) {
            if (play_effects(world, seconds) > 2 * effect.most_particles()) return "it draws more than it says";
        }
        return {};
    });
}

Outcome saved_effects(std::string_view input) {
    Library library;
    add_particle_loader(library.assets());
    library.write("a.particles.json", R"({"kitloft_particles": 1, "rate": 20, "prewarm": true, "speed": 9,
                                          "bursts": [{"count": 3, "every": 0.5}]})");
    World world;
    if (!decode_world(world, effects_schema(), library.assets(), input)) return {};
    library.assets().wait();
    for (const float seconds : {0.1F, 3.F}) play_effects(world, seconds);
    const Result<std::string> again = encode_world(world, effects_schema());
    return {true, again ? "" : "it cannot be saved again: " + again.error().message};
}

}  // namespace

std::vector<Target> effects_targets() {
    return {{"particles", particle_file}, {"effects", saved_effects}};
}

}  // namespace fuzz

#include <climits>

#include "draw_sdl/any_renderer.hpp"
#include "effects/played.hpp"

namespace effects_test {
namespace {

struct EffectsOnAnyRenderer : drawing_test::AnyRenderer, Game {};
INSTANTIATE_TEST_SUITE_P(, EffectsOnAnyRenderer, testing::Values("gl", "opengl", "software"));

TEST_P(EffectsOnAnyRenderer, LightsAndParticlesHaveTheSameColours) {
    canvas.pixels = {128, 64};
    world.spawn(Transform{{64, 32}}, Sprite{.size = {128, 64}, .tint = {200, 200, 200}, .layer = -1});
    world.spawn(Transform{{64, 32}}, Sprite{.size = {120, 64}});
    const Entity ambient = world.spawn(AmbientLight{.color = {20, 30, 40}, .last_layer = 0});
    world.spawn(Transform{{32, 32}}, PointLight{.color = red, .radius = 24, .intensity = 0.5F});
    world.spawn(Transform{{64, 32}}, ConeLight{.color = green, .radius = 60});
    burst_particles(world, effect(R"("burst": 1, "color": "#0000ff80", "blend": "additive", "layer": 1)"), {100, 4});
    step();
    const bool adds = GetParam() == "software";  // It has no screen blend.
    for (const int first_layer : {INT_MIN, 0}) {
        world.get<AmbientLight>(ambient).first_layer = first_layer;
        const Image lit = *renderer->capture(paint(), canvas.pixels);
        EXPECT_NEAR(lit.at(1, 1).b, first_layer == 0 ? 200 : 31, 2);
        EXPECT_NEAR(lit.at(32, 32).r, adds ? 148 : 138, 4);
        EXPECT_NEAR(lit.at(32, 32).g, 30, 2);
        EXPECT_NEAR(lit.at(94, 32).g, adds ? 170 : 153, 8);
        EXPECT_NEAR(lit.at(100, 4).b, 168, 3);
    }
}

}  // namespace
}  // namespace effects_test

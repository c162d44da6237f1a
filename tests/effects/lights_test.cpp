#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include <kitloft/draw_gl.hpp>

#include "effects/played.hpp"
#include "support/gl_context.hpp"

namespace effects_test {
namespace {

struct Lights : Played {
    Lights() { canvas.pixels = {128, 128}; }

    Image picture() { return *renderer.capture(paint(), canvas.pixels); }

    Entity floor(int layer, const Rect& area = {-999, -999, 2000, 2000}, Color color = {}) {
        return world.spawn(Transform{{area.x, area.y}},
                           Sprite{.size = {area.width, area.height}, .origin = {0, 0}, .tint = color, .layer = layer});
    }

    /// What a white light adds at that share of its radius.
    static double falloff(double distance) { return 255 * std::pow(1 - std::min(distance * distance, 1.0), 2); }

    static constexpr Color dark{0, 0, 0};
    static constexpr Color dusk{40, 50, 60};
    support::GlContext context;
    Renderer renderer = *make_gl_renderer({.atlas_size = 256});
};

TEST_F(Lights, TheyBrightenTheAmbientColourAndMultiplyWhatIsDrawn) {
    floor(0, {0, 0, 128, 128}, {255, 128, 255});
    world.spawn(Transform{{64, 64}}, PointLight{.color = red, .radius = 40, .intensity = 0.5F});
    world.spawn(Transform{{64, 64}}, PointLight{.color = green, .radius = 20});
    EXPECT_EQ(picture().at(0, 0), (Color{255, 128, 255}));
    world.spawn(AmbientLight{dusk});
    const Image lit = picture();
    EXPECT_EQ(lit.at(0, 0), (Color{40, 25, 60}));
    EXPECT_NEAR(lit.at(64, 64).r, 148, 2);
    EXPECT_NEAR(lit.at(64, 64).g, 128, 1);
    EXPECT_NEAR(lit.at(84, 64).r, 40 + falloff(20.5 / 40) / 2 * (215.0 / 255), 2);
}

TEST_F(Lights, OnlyTheRangeOfLayersIsLit) {
    floor(-1, {0, 0, 10, 128});
    floor(0, {10, 0, 10, 128});
    world.get<Sprite>(floor(0, {20, 0, 10, 128})).depth = -INFINITY;
    world.get<Sprite>(floor(5, {30, 0, 10, 128})).depth = INFINITY;
    floor(6, {40, 0, 10, 128});
    floor(hud_layer, {50, 0, 10, 128});
    const auto columns = [&] {
        const Image lit = picture();
        std::string seen;
        for (int x = 5; x < 70; x += 10) seen += lit.at(x, 9) == dusk ? 'l' : lit.at(x, 9) == Color{} ? 'u' : '.';
        return seen;
    };
    world.spawn(AmbientLight{dusk});
    EXPECT_EQ(columns(), "lllllu.");
    world.spawn(AmbientLight{.color = dusk, .first_layer = 0, .last_layer = 5});
    EXPECT_EQ(columns(), "ullluu.");
    world.spawn(AmbientLight{.color = dusk, .first_layer = 6});
    EXPECT_EQ(columns(), "ullllu.");
}

TEST_F(Lights, ALargeFaintOneHasNoBands) {
    canvas.pixels = {1024, 8};
    floor(0, {0, 0, 1024, 8});
    world.spawn(AmbientLight{dark});
    world.spawn(Transform{{0, 4}}, PointLight{.radius = 1000});
    const Image lit = picture();
    for (int x = 1; x < 1024; ++x) {
        ASSERT_NEAR(lit.at(x, 4).r, lit.at(x - 1, 4).r, 1) << x;
        ASSERT_NEAR(lit.at(x, 4).r, falloff(x / 1000.0), 2.5) << x;
    }
}

TEST_F(Lights, AConeShinesWhereItsEntityPointsAndFadesAtItsEdges) {
    floor(0);
    world.spawn(AmbientLight{dark});
    world.spawn(Transform{{64, 4}, std::numbers::pi_v<float> / 2}, ConeLight{.radius = 120, .angle = 1.6F});
    const Image lit = picture();
    EXPECT_NEAR(lit.at(64, 64).r, falloff(0.5), 4);
    EXPECT_NEAR(lit.at(64 + 34, 4 + 49).r, falloff(0.5) / 2, 8);
    EXPECT_EQ(lit.at(64 + 47, 4 + 37), dark);
    EXPECT_EQ(lit.at(64, 0), dark);
}

TEST_F(Lights, ALightStaysOnItsEntityUnderAnyCamera) {
    canvas = {.pixels = {200, 128}, .logical = {64, 64}};
    for (const glm::vec2 place : {glm::vec2{0, 0}, glm::vec2{3e6F, -3e6F}}) {
        world.clear();
        floor(0, {place.x - 99, place.y - 99, 200, 200});
        world.spawn(AmbientLight{.color = dark, .last_layer = 0});
        world.spawn(Transform{place + glm::vec2{5, 3}}, PointLight{.radius = 6},
                    Sprite{.size = {0.1F, 0.1F}, .layer = 1});
        world.spawn(Transform{place, 0.7F}, Camera{.zoom = 1.5F, .viewport = {0.25F, 0, 0.75F, 1}},
                    CameraShake{.strength = 1, .offset = {4, 4}, .rotation = 0.2F, .decay = 0});
        step(3);
        const glm::vec2 expected = quads().back().center;
        const Image lit = picture();
        glm::dvec3 sum{0};
        for (int y = 0; y < lit.height; ++y) {
            for (int x = 0; x < lit.width; ++x) sum += glm::dvec3{x + 0.5, y + 0.5, 1} * (lit.at(x, y).r + 0.0);
        }
        EXPECT_NEAR(sum.x / sum.z, expected.x, 0.2);
        EXPECT_NEAR(sum.y / sum.z, expected.y, 0.2);
        EXPECT_NEAR(sum.z / 255, std::numbers::pi * 18 * 18 / 3, 8);
        EXPECT_EQ(lit.at(60, 64).a, 0);
    }
}

TEST_F(Lights, EachCameraIsLitOnceWhetherBesideOrOverAnother) {
    floor(0);
    floor(1, {-4, -4, 8, 8});
    world.spawn(AmbientLight{dusk});
    world.spawn(Transform{{500, 0}}, PointLight{.radius = 20, .intensity = 4});
    world.spawn(Camera{.viewport = {0, 0, 0.5F, 1}, .last_layer = 0});
    world.spawn(Camera{.viewport = {0, 0, 0.5F, 1}, .first_layer = 1, .order = 1});
    world.spawn(Transform{{500, 0}}, Camera{.viewport = {0.5F, 0, 0.5F, 1}});
    const Image lit = picture();
    EXPECT_EQ(lit.at(2, 2), dusk);
    EXPECT_EQ(lit.at(32, 64), dusk);
    EXPECT_EQ(lit.at(96, 64), Color{});
    EXPECT_EQ(lit.at(126, 2), dusk);
}

TEST_F(Lights, HundredsTakeAFewDrawCallsAndThoseOutOfViewNothing) {
    floor(0);
    world.spawn(AmbientLight{});
    for (int made = 0; made < 200; ++made) {
        world.spawn(Transform{{made % 128, made / 2}}, PointLight{.radius = 4}, ConeLight{.radius = 4, .softness = 0});
    }
    picture();
    const RenderStats few = renderer.stats();
    EXPECT_EQ(few.draw_calls, 4U);
    for (int made = 0; made < 200; ++made) world.spawn(Transform{{900, made}}, PointLight{}, ConeLight{});
    picture();
    EXPECT_EQ(renderer.stats().triangles, few.triangles);
}

TEST_F(Lights, FlickerStaysInItsRangeAndTheOptionStopsIt) {
    canvas.pixels = {4, 4};
    floor(0);
    world.spawn(AmbientLight{dark});
    world.spawn(Transform{{2, 2}}, PointLight{.radius = 500, .flicker = 0.5F});
    const auto levels = [&] {
        std::set<int> seen;
        for (int done = 0; done < 8; ++done) {
            step(5);
            seen.insert(picture().at(2, 2).r);
        }
        return seen;
    };
    const std::set<int> flickering = levels();
    EXPECT_GT(flickering.size(), 4U);
    EXPECT_GE(*flickering.begin(), 126);
    world.set_resource(EffectsOptions{.flicker_scale = 0});
    EXPECT_THAT(levels(), ElementsAre(testing::Ge(254)));
}

TEST_F(Lights, ALoadedGameIsLitBeforeItsFirstStep) {
    floor(0);
    world.spawn(AmbientLight{dusk});
    const std::string save = saved();
    world = World{};
    load(save);
    EXPECT_EQ(picture().at(1, 1), dusk);
}

}  // namespace
}  // namespace effects_test

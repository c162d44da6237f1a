#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include <glm/geometric.hpp>

#include "effects/played.hpp"

namespace effects_test {
namespace {

struct Particles : Played {
    static constexpr glm::vec2 middle{200, 200};

    Entity emit(const std::string& keys) { return world.spawn(Transform{middle}, ParticleEmitter{effect(keys)}); }
};

const std::string fountain = R"("rate": 200, "bursts": [{"count": 9, "every": 0.2}], "lifetime": [0.2, 0.5],
    "speed": [10, 90], "spin": [-90, 90], "shape": {"circle": 5}, "color": ["#ffffff", "#ff000000"])";

/// Moves every emitter, and makes a burst, in each step.
void play_fountain(Game& game, const Handle<ParticleEffect>& effect, int steps) {
    game.step(steps, [&] {
        game.world.each([](Transform& at, const ParticleEmitter&) { at.position += glm::vec2{1.5F, 0.5F}; });
        burst_particles(game.world, effect, {100, 300}, {.rotation = 1, .tint = green});
    });
}

TEST_F(Particles, AStreamEmitsAtItsRateAfterItsDelayForItsDuration) {
    emit(R"("rate": 64, "delay": 0.25, "duration": 0.5, "lifetime": 1)");
    step(16);
    EXPECT_THAT(quads(), IsEmpty());
    step(10);
    EXPECT_THAT(quads(), SizeIs(10));
    step(38);
    EXPECT_THAT(quads(), SizeIs(32));
    step(48);
    EXPECT_THAT(quads(), IsEmpty());
}

TEST_F(Particles, BurstsRepeatAsOftenAsTheySay) {
    emit(R"("burst": 3, "bursts": [{"count": 10, "at": 0.5, "every": 0.25, "times": 2}], "lifetime": 9)");
    step(32);
    EXPECT_THAT(quads(), SizeIs(3));
    step();
    EXPECT_THAT(quads(), SizeIs(13));
    step(200);
    EXPECT_THAT(quads(), SizeIs(23));
}

TEST_F(Particles, APrewarmedStreamIsFullFromTheFirstFrame) {
    emit(R"("rate": 64, "prewarm": true, "lifetime": 0.99)");
    EXPECT_THAT(quads(), SizeIs(63));
    step(20);
    EXPECT_THAT(quads(), SizeIs(63));
}

TEST_F(Particles, PausingTheEmissionLetsThoseAliveLiveOn) {
    const Entity emitter = emit(R"("rate": 64, "lifetime": 1)");
    step(10);
    world.get<ParticleEmitter>(emitter).emitting = false;
    step(10);
    EXPECT_THAT(quads(), SizeIs(10));
    world.add(emitter, ParticleEmitter{.effect = world.get<ParticleEmitter>(emitter).effect, .rate_scale = 3});
    step(10);
    EXPECT_THAT(quads(), SizeIs(40));
}

TEST_F(Particles, MotionUnderGravityAndDragIsThatOfTheEquationsAlsoBetweenSteps) {
    emit(R"("burst": 1, "lifetime": 5, "speed": 100, "direction": 30, "gravity": [0, 50], "drag": 2)");
    for (int done = 1; done <= 4; ++done) {
        step(30);
        const float age = (30.F * static_cast<float>(done) - 0.75F) * tick;
        const float travel = (1 - std::exp(-2 * age)) / 2;
        const glm::vec2 expected = glm::vec2{86.6F, 50} * travel + glm::vec2{0, 50} * (age - travel) / 2.F;
        EXPECT_LT(glm::distance(quads(0.25F).at(0).center, middle + expected), 0.3F) << age;
    }
}

TEST_F(Particles, TheyStartInTheirShapeAndLeaveItOutward) {
    const Entity ring = emit(R"("burst": 400, "shape": {"ring": 50}, "direction": "outward", "speed": 64)");
    step(10);
    int on_the_left = 0;
    for (const Quad& quad : quads()) {
        EXPECT_NEAR(glm::distance(quad.center, middle), 60, 0.1);
        on_the_left += quad.center.x < middle.x ? 1 : 0;
    }
    EXPECT_NEAR(on_the_left, 200, 40);

    world.despawn(ring);
    emit(R"("burst": 400, "shape": {"box": [100, 10]})");
    step();
    glm::vec2 furthest{0, 0};
    for (const Quad& quad : quads()) furthest = glm::max(furthest, glm::abs(quad.center - middle));
    EXPECT_NEAR(furthest.x, 49, 1);
    EXPECT_NEAR(furthest.y, 4.9, 0.1);
}

TEST_F(Particles, SizeColourFrameAndAngleFollowTheLife) {
    files->write("a.png", "");
    emit(R"("burst": 1, "image": "a.png", "grid": [4, 1], "size_over_life": [[0, 1], [0.5, 3], [1, 0]], "spin": 180,
            "color": ["#000000", "#c8640000"])");
    step(32);
    const Quad quad = quads().at(0);
    EXPECT_LT(glm::distance(quad.across, glm::vec2{0, 24}), 0.2F);
    EXPECT_EQ(quad.color, (Color{100, 50, 0, 127}));
    EXPECT_EQ(quad.source, (Rect{16, 0, 8, 8}));
}

TEST_F(Particles, OneThatFacesItsMotionTurnsAsItFalls) {
    emit(
        R"("burst": 1, "speed": 30, "direction": 0, "gravity": [0, 80], "size": 2, "stretch": 5, "face_motion": true)");
    step(32);
    EXPECT_LT(glm::distance(quads().at(0).across, glm::vec2{6, 8}), 0.01F);
}

TEST_F(Particles, InWorldSpaceTheyAreLeftEvenlyAlongThePathAndInLocalSpaceTheyFollow) {
    const Entity leaves = emit(R"("rate": 256)");
    step(3, [&] { world.get<Transform>(leaves).position.x += 8; });
    std::vector<Quad> seen = quads();
    ASSERT_THAT(seen, SizeIs(12));
    for (std::size_t at = 5; at < seen.size(); ++at) EXPECT_FLOAT_EQ(seen[at].center.x - seen[at - 1].center.x, 2);

    world.despawn(leaves);
    const Entity carries = emit(R"("rate": 256, "space": "local")");
    step(3, [&] { world.get<Transform>(carries).position.x += 8; });
    seen = quads(0.5F);
    ASSERT_THAT(seen, SizeIs(10));
    for (const Quad& quad : seen) EXPECT_EQ(quad.center.x, 220);
}

TEST_F(Particles, ATeleportLeavesNoneOnTheWay) {
    const Entity emitter = emit(R"("rate": 640)");
    step();
    step(1, [&] {
        world.get<Transform>(emitter).position.x = 300;
        skip_interpolation(world, emitter);
    });
    std::set<float> places;
    for (const Quad& quad : quads()) places.insert(quad.center.x);
    EXPECT_THAT(places, ElementsAre(200, 300));
}

TEST_F(Particles, TheyAreSortedAmongSpritesAndFollowTheirGroup) {
    const Entity emitter = emit(R"("burst": 1, "layer": 1, "depth": 2, "color": "#ff0000")");
    world.spawn(Transform{middle}, Sprite{.size = {2, 2}, .tint = green, .layer = 1, .depth = 3});
    step();
    EXPECT_EQ(quads().at(0).color, red);
    world.get<ParticleEmitter>(emitter).depth = 2;
    EXPECT_EQ(quads().at(1).color, red);
    world.add(emitter, DrawGroup{.tint = {255, 255, 255, 9}});
    EXPECT_EQ(quads().at(1).color.a, 9);
    world.get<DrawGroup>(emitter).visible = false;
    EXPECT_THAT(quads(), SizeIs(1));
}

TEST_F(Particles, CullingDropsOnlyWhatIsOutOfView) {
    const Handle<ParticleEffect> spray =
        effect(R"("rate": 300, "lifetime": [0.5, 1], "speed": [50, 300], "gravity": [-400, 0], "drag": 1, "size": 9)");
    world.spawn(Transform{{700, 200}, 1, {1, 1.5F}}, ParticleEmitter{spray});
    step(80, [&] { burst_particles(world, spray, {200, -100}); });
    const std::size_t seen = quads().size();

    canvas.pixels = {2400, 2400};
    world.spawn(Transform{middle}, Camera{});
    const auto in_first_view = [](const Quad& quad) {
        const float half = glm::length(quad.across) / 2;
        return glm::all(glm::lessThan(glm::abs(quad.center - 1200.F), glm::vec2{200 + half}));
    };
    const std::vector<Quad> all = quads();
    EXPECT_GT(all.size(), 3 * seen);
    EXPECT_GT(seen, 100U);
    EXPECT_NEAR(static_cast<double>(std::ranges::count_if(all, in_first_view)), static_cast<double>(seen), 3);
}

TEST_F(Particles, FarFromTheOriginTheyLookTheSame) {
    const auto seen_at = [&](glm::vec2 place) {
        world.clear();
        world.spawn(Transform{place}, Camera{.zoom = 3});
        world.spawn(Transform{place}, ParticleEmitter{.effect = effect(fountain), .seed = 7});
        step(20);
        return quads(0.3F);
    };
    const std::vector<Quad> near_origin = seen_at({0, 0});
    EXPECT_THAT(near_origin, SizeIs(testing::Gt(50)));
    EXPECT_EQ(seen_at({4'194'304, -4'194'304}), near_origin);
}

TEST_F(Particles, EmittersDifferUnlessTheyShareASeed) {
    const Entity first = emit(R"("burst": 1, "speed": 64)");
    const Entity second = *world.clone(first);
    step(9);
    EXPECT_NE(quads().at(0), quads().at(1));
    world.get<ParticleEmitter>(first).seed = world.get<ParticleEmitter>(second).seed = 5;
    EXPECT_EQ(quads().at(0), quads().at(1));
}

TEST_F(Particles, ABurstMakesNoEntityAndLetsGoOfItsEffect) {
    burst_particles(world, effect(R"("burst": 5, "rate": 64, "lifetime": 0.49, "direction": 0, "speed": 64)"), middle,
                    {.rotation = std::numbers::pi_v<float> / 2, .scale = 2, .tint = red});
    step(8);
    EXPECT_EQ(world.size(), 0U);
    ASSERT_THAT(quads(), SizeIs(13));
    EXPECT_LT(glm::distance(quads().back().center, middle + glm::vec2{0, 16}), 0.01F);
    EXPECT_EQ(quads().back().color, red);
    step(90);
    EXPECT_THAT(quads(), IsEmpty());
    assets.free_unused();
    EXPECT_THAT(assets.list(), IsEmpty());
}

TEST_F(Particles, ReleasedOnesOutliveTheirEmitter) {
    const Entity rocket = emit(fountain);
    step(20, [&] { world.get<Transform>(rocket).position.x += 2; });
    const std::vector<Quad> before = quads();
    release_particles(world, rocket);
    world.despawn(rocket);
    EXPECT_EQ(quads(), before);
    step(10);
    EXPECT_THAT(quads(), SizeIs(testing::AllOf(testing::Gt(0), testing::Lt(before.size()))));
    step(30);
    EXPECT_THAT(quads(), IsEmpty());
    assets.free_unused();
    EXPECT_THAT(assets.list(), IsEmpty());
}

TEST_F(Particles, AnEntitysNextEmitterPlaysFromItsStart) {
    const Entity gun = emit(R"("burst": 5, "lifetime": 0.1)");
    const ParticleEmitter flash = world.get<ParticleEmitter>(gun);
    step(20);
    world.remove<ParticleEmitter>(gun);
    step();
    world.add(gun, flash);
    step();
    EXPECT_THAT(quads(), SizeIs(5));

    step(20);
    world.each([&](Entity entity, const ParticleEmitter&) {
        release_particles(world, entity);
        world.add(entity, flash);
    });
    step();
    EXPECT_THAT(quads(), SizeIs(5));
}

TEST_F(Particles, ClearingEndsTheLooseOnes) {
    burst_particles(world, effect(R"("burst": 5)"), middle);
    step();
    ASSERT_THAT(quads(), SizeIs(5));
    clear_particles(world);
    EXPECT_THAT(quads(), IsEmpty());
}

TEST_F(Particles, AnEffectThatLoadsLateLeavesNoTrace) {
    const auto play = [](int steps_loading) {
        Game game;
        game.write_effect(fountain);
        const Handle<ParticleEffect> late = game.assets.load<ParticleEffect>("a.particles.json");
        game.world.spawn(Transform{{100, 100}}, ParticleEmitter{late});
        play_fountain(game, late, steps_loading);
        EXPECT_FALSE(late.ready());
        game.assets.wait();
        play_fountain(game, late, 120 - steps_loading);
        return std::pair{game.saved(), game.quads(0.5F)};
    };
    EXPECT_EQ(play(119), play(0));
}

TEST_F(Particles, SavesAndSnapshotsGoOnExactly) {
    const Entity emitter = emit(fountain);
    const Handle<ParticleEffect> playing = world.get<ParticleEmitter>(emitter).effect;
    const Entity released = *world.clone(emitter);
    play_fountain(*this, playing, 20);
    release_particles(world, released);
    const std::string save = saved();
    const Snapshot snapshot = *world.snapshot();
    const std::vector<Quad> then = quads();
    play_fountain(*this, playing, 5);
    const std::vector<Quad> later = quads(0.5F);

    world.restore(snapshot);
    play_fountain(*this, playing, 5);
    EXPECT_EQ(quads(0.5F), later);

    world = World{};
    load(save);
    EXPECT_EQ(quads(), then);
    play_fountain(*this, playing, 5);
    EXPECT_EQ(quads(0.5F), later);
}

TEST_F(Particles, AReloadChangesThoseAliveAndABrokenOneChangesNothing) {
    emit(R"("burst": 4)");
    step(5);
    write_effect(R"("burst": 6, "color": "#00ff00")", "1.particles.json");
    assets.reload_changed();
    assets.wait();
    ASSERT_THAT(quads(), SizeIs(6));
    EXPECT_EQ(quads().front().color, green);
    write_effect(R"("burst": )", "1.particles.json");
    assets.reload_changed();
    assets.wait();
    EXPECT_THAT(quads(), SizeIs(6));
}

TEST_F(Particles, AMissingEffectShowsAPlaceholder) {
    world.spawn(Transform{middle}, ParticleEmitter{assets.load_now<ParticleEffect>("none.particles.json")});
    EXPECT_THAT(quads(), SizeIs(1));
}

TEST_F(Particles, AnEmitterThatStandsStillKeepsNoHistory) {
    const Entity emitter = emit(fountain);
    step(100, [&] { world.get<Transform>(emitter).position.x += 1; });
    EXPECT_LE(world.get<detail::EmitterTrail>(emitter).legs.size(), 35U);
    step(40);
    EXPECT_THAT(world.get<detail::EmitterTrail>(emitter).legs, SizeIs(1));
}

}  // namespace
}  // namespace effects_test

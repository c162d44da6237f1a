#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <random>
#include <vector>

#include <glm/vec2.hpp>
#include <gtest/gtest.h>

#include <kitloft/app.hpp>

#include "replay_rig.hpp"
#include "test_sounds.hpp"

namespace kitloft {
namespace {

/// Stereo at a tenth of full scale.
AudioClip hum(double seconds) {
    return {.sample_rate = 8000,
            .channels = 2,
            .samples = std::vector<std::int16_t>(2 * static_cast<std::size_t>(seconds * 8000), 3277)};
}

/// The left and right levels after that long, with 1 for one `hum` in the middle.
glm::vec2 levels_after(Audio& audio, double seconds = 0.1) {
    const std::vector<float> samples = audio.render(seconds);
    return 10.0F * glm::vec2{samples[samples.size() - 2], samples.back()};
}

class SpatialSound : public testing::Test {
protected:
    SpatialSound() { audio.set_listener({.full_distance = 100, .silent_distance = 300}); }

    Assets assets{{.workers = 0}};
    Handle<AudioClip> hit = assets.insert("hit", hum(2));
    Handle<AudioClip> speech = assets.insert("speech", hum(2));
    Audio audio = *Audio::create({.output = AudioOutput::loopback, .voices = 6, .loopback_sample_rate = 8000});
};

TEST_F(SpatialSound, FadesWithDistanceAndPansAsItOrTheListenerMoves) {
    const Voice voice = audio.play(hit, {.position = {0, 100}});
    EXPECT_NEAR(levels_after(audio).x, 1, 0.02);
    audio.set_position(voice, {0, 0, -200});
    EXPECT_NEAR(levels_after(audio).y, 0.25, 0.02);
    audio.set_position(voice, glm::vec2{100, 0});
    const glm::vec2 right = levels_after(audio);
    EXPECT_GT(right.y, 3 * right.x);
    audio.set_listener({.position = {200, 0, 0}, .full_distance = 100, .silent_distance = 300});
    EXPECT_NEAR(levels_after(audio).x, right.y, 0.02);
    audio.set_position(voice, {900, 0});
    EXPECT_NEAR(levels_after(audio).y, 0, 0.001);
    audio.set_position(voice, {});
    EXPECT_NEAR(levels_after(audio).y, 1, 0.02);
}

TEST_F(SpatialSound, OutOfEarshotTakesNoVoiceUnlessItsReachIsLonger) {
    EXPECT_EQ(audio.play(hit, {.position = {300, 0}}), Voice{});
    EXPECT_EQ(audio.play(hit, {.position = {std::numeric_limits<float>::quiet_NaN(), 0}}), Voice{});
    EXPECT_EQ(audio.stats().voices_playing, 0);
    audio.play(hit, {.position = {0, 400}, .reach = 2});
    EXPECT_NEAR(levels_after(audio).x, 0.25, 0.02);
}

TEST_F(SpatialSound, LoopsAreVirtualUntilTheListenerComesNear) {
    const Voice spoken = audio.play(speech, {.volume = 0, .loop = true});
    std::vector<Voice> torches;
    for (float x = 1000; torches.size() < 50; x += 1000) {
        torches.push_back(audio.play(hit, {.loop = true, .position = {x, 0}}));
    }
    audio.play(assets.insert("river", stream_of(hum(1))), {.loop = true, .position = {0, 5000}});
    EXPECT_EQ(audio.stats().voices_virtual, 51);
    // The last is heard again after more than the clip's length.
    for (const glm::vec3 place : {glm::vec3{7000, 0, 0}, {0, 5000, 0}, {50000, 0, 0}, {0, 5000, 0}, {7000, 0, 0}}) {
        audio.set_listener({.position = place, .full_distance = 100, .silent_distance = 300});
        EXPECT_NEAR(levels_after(audio, 0.9).x, 1, 0.02);
        EXPECT_EQ(audio.stats().voices_virtual, 50);
    }
    EXPECT_TRUE(audio.playing(spoken));
    audio.stop(torches.front(), 1);
    EXPECT_FALSE(audio.playing(torches.front()));
}

TEST_F(SpatialSound, TheNearestLoopsWithinTheirLimitAreHeardAndOutlastStealing) {
    for (const float y : {200.0F, 200.0F, 0.0F, 200.0F, 50.0F}) {
        audio.play(hit, {.loop = true, .position = {0, y}, .limit = ClipLimit{.voices = 2}});
    }
    EXPECT_NEAR(levels_after(audio).x, 2, 0.04);
    for (int count = 0; count < 6; ++count) audio.play(speech, {.volume = 0, .priority = 1});
    EXPECT_NEAR(levels_after(audio).x, 0, 0.01);
    EXPECT_NEAR(levels_after(audio, 2.2).x, 2, 0.04);
}

TEST_F(SpatialSound, ThreeHundredHitsAtOnceSoundLikeTheNearestAndStealNothing) {
    const Voice spoken = audio.play(speech, {.volume = 0});
    for (int count = 0; count < 300; ++count) {
        audio.play(hit, {.position = {0, 200 + static_cast<float>(std::abs(count - 150))}, .limit = ClipLimit{}});
    }
    EXPECT_NEAR(levels_after(audio).x, 0.25, 0.02);
    for (int step = 0; step < 60; ++step) {
        for (int count = 0; count < 300; ++count) audio.play(hit, {.limit = ClipLimit{}});
        EXPECT_LT(levels_after(audio, 1.0 / 60).x, 5) << "four voices, and the end of one that was replaced";
    }
    EXPECT_EQ(audio.stats().voices_playing, 5);
    EXPECT_EQ(audio.stats().voices_stolen, 0);
    EXPECT_TRUE(audio.playing(spoken));
}

TEST_F(SpatialSound, AtItsLimitAClipKeepsWhatIsFarLouderOrMoreImportant) {
    audio = *Audio::create({.output = AudioOutput::loopback, .clip_limit = ClipLimit{2, 0}});
    const Voice oldest = audio.play(hit);
    const Voice important = audio.play(hit, {.volume = 0.1F, .priority = 1});
    EXPECT_EQ(audio.play(hit, {.volume = 0.4F}), Voice{});
    EXPECT_NE(audio.play(speech), Voice{});
    EXPECT_NE(audio.play(hit), Voice{});
    EXPECT_FALSE(audio.playing(oldest));
    EXPECT_TRUE(audio.playing(important));
    EXPECT_EQ(audio.stats().voices_limited, 2);
}

TEST(CameraListener, FollowsTheCameraOfTheHighestScreenThatHasOne) {
    const auto app = make_app();
    const auto listener = [&]() -> const AudioListener& { return app->step(), app->audio().listener(); };
    World& world = app->world();
    EXPECT_EQ(listener().position, glm::vec3(20, 10, 0));
    world.spawn(Transform{{500, 300}}, Camera{.zoom = 2});
    app->step();
    app->screens().push(std::make_unique<Screen>(*app));
    EXPECT_EQ(listener().position, glm::vec3(500, 300, 0));
    EXPECT_FLOAT_EQ(listener().full_distance, 5);
    EXPECT_FLOAT_EQ(listener().silent_distance, std::hypot(20.0F, 10.0F));

    app->audio().set_listener({.position = {1, 2, 3}});
    EXPECT_EQ(listener().position, glm::vec3(1, 2, 3));
    app->audio().reset_listener();
    Transform3d turned{.position = {4, 5, 6}};
    turned.look_at({9, 5, 6});
    app->world().spawn(turned, Camera3d{});
    EXPECT_EQ(listener().position, turned.position);
    EXPECT_NEAR(listener().right.z, 1, 1e-5);
}

TEST_F(Replay, RepeatsWhichSoundsWereLimitedOrOutOfEarshot) {
    const auto battle = [](AppOptions options) {
        options.audio.voices = 5;
        auto app = make_app(std::move(options));
        const Entity camera = app->world().spawn(Transform{}, Camera{});
        const Handle<AudioClip> hit = app->assets().insert("hit", hum(0.2));
        auto voices = std::make_shared<std::vector<Voice>>();
        app->on_step([&app = *app, camera, hit, voices, random = std::minstd_rand{1}]() mutable {
            app.world().get<Transform>(camera).position.x += 1;
            for (int count = 0; count < 5; ++count) {
                const SoundPosition where{static_cast<float>(random() % 150), 0};
                voices->push_back(
                    app.audio().play(hit, {.loop = random() % 60 == 0, .position = where, .limit = ClipLimit{}}));
            }
        });
        app->on_digest([&audio = app->audio(), voices](Digest& digest) {
            for (const Voice voice : *voices) digest.add(voice, audio.playing(voice));
        });
        return app;
    };
    AppOptions options = to_record();
    options.audio.output = AudioOutput::loopback;
    auto app = battle(options);
    for (int frame = 0; frame < 90; ++frame) {
        app->frame(0.0133333 * (frame % 3));
        app->audio().render(0.03);
    }
    const std::size_t limited = app->audio().stats().voices_limited;
    EXPECT_GT(limited, 20);
    app.reset();
    app = battle(to_replay());
    EXPECT_TRUE(app->run()) << app->result().error().message;
    EXPECT_EQ(app->audio().stats().voices_limited, limited);
}

}  // namespace
}  // namespace kitloft

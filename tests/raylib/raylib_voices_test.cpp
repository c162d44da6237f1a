#include <algorithm>
#include <cstddef>
#include <span>

#include "raylib/raylib_game.hpp"
#include "support/stereo_meter.hpp"
#include "support/voice_checks.hpp"

namespace {

using kitloft::raylib::Voice;

/// raylib passes a processor nothing of ours.
support::StereoMeter voice_meter;

/// A level of 1 on the meter is that of `hum` in one speaker alone.
void measure_and_silence(void* buffer, unsigned frames) {
    const std::span samples{static_cast<float*>(buffer), std::size_t{frames} * 2};
    voice_meter.store(2 * samples[0], 2 * samples[1]);
    std::ranges::fill(samples, 0.0F);
}

struct RaylibVoices : testing::Test, support::RaylibLog, support::GameFiles {
    /// raylib's level in each speaker for a sound that is not panned.
    static constexpr double centre = 0.6875;

    RaylibVoices() {
        InitAudioDevice();
        AttachAudioMixedProcessor(measure_and_silence);
    }
    ~RaylibVoices() override {
        loaders = {};
        DetachAudioMixedProcessor(measure_and_silence);
        CloseAudioDevice();
    }

    template <class T>
    kitloft::Handle<T> hum() {
        return load<T>("hum.wav", support::wav_file(60'000, 16384));
    }
    bool hears(double left, double right) { return voice_meter.reaches(*this, left, right); }

    template <class T>
    void expect_pans_and_fades(bool loop) {
        const kitloft::Handle<T> sound = hum<T>();
        const Voice voice = loaders.start(sound, {.loop = loop, .pan = -1, .fade_seconds = 0.02F});
        EXPECT_TRUE(hears(1, 0));
        loaders.set_pan(voice, 1);
        loaders.set_volume(voice, 0.5F, 0.02F);
        EXPECT_TRUE(hears(0, 0.5));
        loaders.stop(voice);

        // It may reuse the first one's alias or stream.
        const Voice next = loaders.start(sound, {.loop = loop});
        loaders.set_pan(voice, 1);
        EXPECT_TRUE(hears(centre, centre));
        loaders.stop(next, 0.02F);
        EXPECT_TRUE(hears(0, 0));
    }

    kitloft::raylib::Loaders loaders = kitloft::raylib::add_loaders(assets);
};

TEST_F(RaylibVoices, StopOneByOne) {
    for (const bool loop : {false, true}) support::expect_voices_to_stop_one_by_one(loaders, hum<Sound>(), loop);
}

TEST_F(RaylibVoices, AStaleOneDoesNothing) {
    auto sound = hum<Sound>();
    auto music = hum<Music>();
    const auto renew = [&] {
        loaders = kitloft::raylib::add_loaders(assets);
        sound = hum<Sound>();
        music = hum<Music>();
    };
    support::expect_stale_voices_to_do_nothing(loaders, sound, renew);
    support::expect_stale_voices_to_do_nothing(loaders, music, renew);
}

TEST_F(RaylibVoices, AFadeOutEndsTheVoiceAndFreesItsSound) {
    for (const bool loop : {false, true}) {
        support::expect_a_fade_out_to_end_the_voice(*this, loaders, hum<Sound>(), loop);
        support::expect_a_fade_out_to_end_the_voice(*this, loaders, hum<Music>(), loop);
    }
}

TEST_F(RaylibVoices, SoundsLoopsAndMusicAreHeardPannedAndFaded) {
    expect_pans_and_fades<Sound>(false);
    expect_pans_and_fades<Sound>(true);
    expect_pans_and_fades<Music>(true);
}

TEST_F(RaylibVoices, LoopsAndMusicKeepTheirIdsAndLevelsThroughAReload) {
    const Voice loop = loaders.start(hum<Sound>(), {.loop = true, .pan = -1});
    const Voice music = loaders.start(hum<Music>(), {.volume = 0.5F, .loop = true, .pan = 1});
    EXPECT_TRUE(hears(1, 0.5));
    save("hum.wav", support::wav_file(60'000, -16384));
    EXPECT_TRUE(hears(-1, -0.5));
    EXPECT_TRUE(loaders.playing(loop) && loaders.playing(music));
}

TEST_F(RaylibVoices, MusicThatIsPausedAtItsStartKeepsItsVoice) {
    const auto music = hum<Music>();
    const Voice voice = loaders.start(music, {.loop = true, .pan = 1});
    PauseMusicStream(*music);
    assets.update();
    EXPECT_TRUE(loaders.playing(voice));
    const auto version = music.version();
    save("hum.wav", support::wav_file(60'000, -16384));
    ASSERT_TRUE(update_until([&] { return music.version() != version; }));
    EXPECT_FALSE(IsMusicStreamPlaying(*music));
    ResumeMusicStream(*music);
    EXPECT_TRUE(hears(0, -1));
    StopMusicStream(*music);
    EXPECT_FALSE(loaders.playing(voice));
}

TEST_F(RaylibVoices, PausedMusicIsStillAVoiceAndMusicThatFadedOutCanBePlayedByHand) {
    const auto music = hum<Music>();
    const Voice voice = loaders.start(music, {.pan = 1});
    ASSERT_TRUE(update_until([&] { return GetMusicTimePlayed(*music) > 0.1F; }));
    PauseMusicStream(*music);
    assets.update();
    EXPECT_TRUE(loaders.playing(voice));
    loaders.stop(voice);
    PlayMusicStream(*music);
    EXPECT_FALSE(loaders.playing(voice));
    EXPECT_TRUE(hears(centre, centre));
}

}  // namespace

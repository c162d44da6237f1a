#include <array>
#include <atomic>
#include <cstring>
#include <functional>

#include "sdl/fixture.hpp"
#include "support/stereo_meter.hpp"
#include "support/voice_checks.hpp"

#if KITLOFT_SDL_VOICES

namespace sdl_test {
namespace {

class SdlVoices : public SdlAssets {
protected:
    SdlVoices() {
        SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
        require(worked(SDL_InitSubSystem(SDL_INIT_AUDIO)));
        open(AUDIO_S16SYS);
    }
    ~SdlVoices() override {
        loaders = {};
        Mix_SetPostMix(nullptr, nullptr);
        Mix_CloseAudio();
        Mix_Quit();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }

    /// A level of 1 on the meter is that of `hum`.
    void open(Uint16 format) {
        require(SDL_BuildAudioCVT(&to_float_, format, 2, 8000, AUDIO_F32SYS, 2, 8000) >= 0);
        require(worked(Mix_OpenAudioDevice(8000, format, 2, 256, nullptr, 0)));
        const auto measure = [](void* self, Uint8* bytes, int /*size*/) {
            SDL_AudioCVT conversion = static_cast<SdlVoices*>(self)->to_float_;
            std::array<float, 64> samples{};
            conversion.buf = reinterpret_cast<Uint8*>(samples.data());
            conversion.len = 8;
            std::memcpy(samples.data(), bytes, 8);
            SDL_ConvertAudio(&conversion);
            static_cast<SdlVoices*>(self)->meter.store(2 * samples[0], 2 * samples[1]);
        };
        Mix_SetPostMix(measure, this);
    }

    Handle<sdl::Sound> hum() { return load<sdl::Sound>("hum.wav", support::wav_file(60'000, 16384)); }
    bool hears(double left, double right) { return meter.reaches(*this, left, right); }

    support::StereoMeter meter;

private:
    SDL_AudioCVT to_float_{};
};

TEST_F(SdlVoices, StopOneByOne) {
    for (const bool loop : {false, true}) support::expect_voices_to_stop_one_by_one(loaders, hum(), loop);
}

TEST_F(SdlVoices, AStaleOneDoesNothing) {
    Handle<sdl::Sound> sound = hum();
    support::expect_stale_voices_to_do_nothing(loaders, sound, [&] {
        loaders = sdl::add_loaders(assets);
        sound = hum();
    });
}

TEST_F(SdlVoices, AFadeOutEndsTheVoiceAndFreesItsSound) {
    for (const bool loop : {false, true}) support::expect_a_fade_out_to_end_the_voice(*this, loaders, hum(), loop);
}

TEST_F(SdlVoices, TheGamesOwnSoundOnTheSameChannelIsLeftAlone) {
    const Handle<sdl::Sound> sound = hum();
    const sdl::Voice voice = loaders.start(sound, {.channel = 2, .volume = 0.5F, .pan = 1});
    EXPECT_TRUE(hears(0, 0.5));
    loaders.stop(voice, 0.01F);
    ASSERT_EQ(Mix_PlayChannel(2, *sound, -1), 2);
    EXPECT_FALSE(loaders.playing(voice));
    loaders.set_pan(voice, -1);
    loaders.stop(voice);
    EXPECT_TRUE(hears(1, 1));
    EXPECT_EQ(Mix_Playing(2), 1);
}

TEST_F(SdlVoices, AreHeardPannedAndFadedInEverySampleFormat) {
    for (const Uint16 format :
         std::array<Uint16, 6>{AUDIO_U8, AUDIO_S8, AUDIO_S16LSB, AUDIO_S16MSB, AUDIO_S32SYS, AUDIO_F32SYS}) {
        assets.free_unused();
        Mix_CloseAudio();
        open(format);
        const sdl::Voice voice = loaders.start(hum(), {.loop = true});
        EXPECT_TRUE(hears(1, 1)) << format;
        loaders.set_pan(voice, -0.5F);
        loaders.set_volume(voice, 0.5F, 0.02F);
        EXPECT_TRUE(hears(0.5, 0.25)) << format;
        loaders.stop(voice);
    }
}

TEST_F(SdlVoices, ALoopKeepsItsIdAndLevelsThroughAReload) {
    const sdl::Voice voice = loaders.start(hum(), {.loop = true, .pan = -1});
    EXPECT_TRUE(hears(1, 0));
    save("hum.wav", support::wav_file(50, -16384));
    EXPECT_TRUE(hears(-1, 0));
    loaders.set_pan(voice, 1);
    EXPECT_TRUE(hears(0, -1));
}

TEST_F(SdlVoices, NoneIsMixedBeforeItsVolumeApplies) {
    // Buffers this short keep the audio thread mixing all the time.
    Mix_CloseAudio();
    ASSERT_EQ(Mix_OpenAudioDevice(48000, AUDIO_S16SYS, 2, 16, nullptr, 0), 0);
    struct Buffers {
        std::atomic<int> mixed{0};
        std::atomic<int> heard{0};
    } buffers;
    const auto listen = [](void* counts, Uint8* bytes, int /*size*/) {
        ++static_cast<Buffers*>(counts)->mixed;
        if (bytes[0] != 0 || bytes[1] != 0) ++static_cast<Buffers*>(counts)->heard;
    };
    Mix_SetPostMix(listen, &buffers);
    const Handle<sdl::Sound> sound = hum();
    while (buffers.mixed < 2000) loaders.start(sound, {.channel = 0, .volume = 0});
    Mix_SetPostMix(nullptr, nullptr);
    EXPECT_EQ(buffers.heard, 0);
}

TEST_F(SdlVoices, TheGameMayStartOneWhenAnotherIsReplaced) {
    static std::function<void()> on_finished;
    const Handle<sdl::Sound> sound = hum();
    sdl::Voice echo{};
    loaders.start(sound, {.channel = 0});
    on_finished = [&] { echo = loaders.start(sound, {.loop = true, .channel = 1, .volume = 0.5F, .pan = 1}); };
    Mix_ChannelFinished([](int /*channel*/) { on_finished(); });
    const sdl::Voice voice = loaders.start(sound, {.loop = true, .channel = 0, .pan = -1});
    Mix_ChannelFinished(nullptr);
    EXPECT_TRUE(loaders.playing(voice));
    EXPECT_TRUE(loaders.playing(echo));
    EXPECT_TRUE(hears(1, 0.5));
}

TEST_F(SdlVoices, EndWhenTheDeviceCloses) {
    const sdl::Voice voice = loaders.start(hum());
    Mix_CloseAudio();
    loaders.stop(voice, 1);
    EXPECT_FALSE(loaders.playing(voice));
}

}  // namespace
}  // namespace sdl_test

#endif

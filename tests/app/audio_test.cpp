#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <kitloft/app/audio.hpp>
#include <kitloft/assets.hpp>

#include "app/audio/stream_feed.hpp"
#include "test_sounds.hpp"

namespace kitloft {
namespace {

constexpr int rate = 8000;
constexpr std::int16_t quarter = 8192;  // Of full scale.
constexpr float tolerance = 0.005F;

AudioClip steady(double seconds, const std::vector<std::int16_t>& frame = {quarter, quarter}) {
    AudioClip clip{.sample_rate = rate, .channels = static_cast<int>(frame.size())};
    for (int count = 0; count < seconds * rate; ++count)
        clip.samples.insert(clip.samples.end(), frame.begin(), frame.end());
    return clip;
}

/// Stereo whose level tells the position: a tenth of full scale for each second.
AudioClip ramp(double seconds) {
    AudioClip clip = steady(seconds);
    for (std::size_t at = 0; at < clip.samples.size(); ++at) {
        clip.samples[at] = static_cast<std::int16_t>(static_cast<double>(at >> 1U) * 3276.8 / rate);
    }
    return clip;
}

struct Heard {
    float left;
    float right;
};

class Sound : public testing::Test {
protected:
    Sound() {
        for (const char* name : {"left", "right"}) files->write(name, name);
        assets.mount(std::shared_ptr<Source>{files});
        assets.add_loader<AudioClip>([](LoadContext&) -> Result<AudioClip> { return steady(1); });
        assets.add_loader<AudioStream>([](LoadContext& in) -> Result<AudioStream> {
            return stream_of(in.text() == "left" ? steady(1, {quarter, 0}) : steady(1, {0, quarter}));
        });
    }

    /// What is heard after that long.
    Heard after(double seconds) {
        const std::vector<float> samples = audio.render(seconds);
        return {samples[samples.size() - 2], samples.back()};
    }

    Handle<AudioClip> clip(AudioClip value, std::string_view name = "clip") {
        return assets.insert(name, std::move(value));
    }
    Handle<AudioStream> stream(const AudioClip& value) { return assets.insert("stream", stream_of(value)); }

    std::shared_ptr<MemorySource> files = std::make_shared<MemorySource>();
    Assets assets{{.budget_bytes = 0, .workers = 0, .log = {.level = LogLevel::off}}};
    Audio audio = *Audio::create({.output = AudioOutput::loopback, .voices = 4, .loopback_sample_rate = rate});
};

TEST_F(Sound, ThreeVoicesOverlapFromOneBufferAndOutliveTheLastHandle) {
    Handle<AudioClip> coin = clip(steady(0.3));
    for (int count = 1; count <= 3; ++count) {
        audio.play(coin);
        EXPECT_NEAR(after(0.05).left, 0.25 * count, tolerance);
    }
    EXPECT_EQ(assets.stats().device_bytes, coin->samples.size() * sizeof coin->samples[0]);
    coin.reset();
    assets.free_unused();
    audio.update(0);
    EXPECT_NEAR(after(0.14).left, 0.75, tolerance);
    EXPECT_NEAR(after(0.05).left, 0.5, tolerance);
    EXPECT_NEAR(after(0.05).left, 0.25, tolerance);
    EXPECT_NEAR(after(0.05).left, 0, tolerance);
    assets.update();
    audio.update(0);
    const AudioStats stats = audio.stats();
    EXPECT_EQ(stats.voices_started, 3);
    EXPECT_EQ(stats.buffers_uploaded, 1);
    EXPECT_EQ(stats.voices_playing + stats.buffers_resident + assets.stats().loaded, 0);
}

TEST_F(Sound, VolumesOfVoiceBusAndMasterMultiply) {
    const Voice voice = audio.play(clip(steady(1)), {.volume = 2});
    EXPECT_NEAR(after(0.1).left, 0.5, tolerance);
    audio.set_volume(voice, 0.8F);
    audio.set_bus_volume("sounds", 0.5F);
    audio.set_bus_volume("music", 0);
    audio.set_master_volume(0.5F);
    EXPECT_NEAR(after(0.1).left, 0.05, tolerance);
    audio.set_volume(voice, std::numeric_limits<float>::quiet_NaN());
    EXPECT_NEAR(after(0.1).left, 0, tolerance);
}

TEST_F(Sound, TwiceThePitchTakesHalfTheTime) {
    const Voice voice = audio.play(clip(ramp(1)), {.pitch = 2});
    EXPECT_NEAR(after(0.45).left, 0.09, 0.002);
    after(0.1);
    EXPECT_FALSE(audio.playing(voice));
}

TEST_F(Sound, MonoStereoAndSurroundClipsAllPan) {
    for (const std::size_t channels : {1, 2, 6}) {
        const Voice voice = audio.play(clip(steady(1, std::vector(channels, quarter))));
        const Heard centre = after(0.1);
        EXPECT_NEAR(centre.left, centre.right, tolerance);
        audio.set_pan(voice, -1);
        const Heard left = after(0.1);
        EXPECT_GT(left.left, centre.left);
        EXPECT_NEAR(left.right, 0, tolerance);
        audio.set_pan(voice, 0.5F);
        const Heard rightish = after(0.1);
        EXPECT_GT(rightish.left, 0.02);
        EXPECT_GT(rightish.right, 2 * rightish.left);
        audio.stop(voice);
    }
}

TEST_F(Sound, AStaleVoiceNeverNamesANewOne) {
    const Handle<AudioClip> sound = clip(steady(1));
    const Voice old = audio.play(sound);
    audio.stop(old);
    const Voice fresh = audio.play(sound);
    for (const Voice stale : {old, Voice{}}) {
        audio.set_volume(stale, 0);
        audio.stop(stale);
        EXPECT_FALSE(audio.playing(stale));
    }
    EXPECT_TRUE(audio.playing(fresh));
    EXPECT_NEAR(after(0.1).left, 0.25, tolerance);
}

TEST_F(Sound, TheOldestVoiceOfLowestPriorityIsStolen) {
    const Handle<AudioClip> sound = clip(steady(1));
    const Voice music = audio.play_music(stream(steady(1)));
    const Voice vital = audio.play(sound, {.priority = 1});
    const Voice engine = audio.play(sound, {.loop = true});
    const Voice oldest = audio.play(sound);
    const Voice newer = audio.play(sound);
    EXPECT_FALSE(audio.playing(audio.play(sound, {.priority = -1})));
    const Voice newest = audio.play(sound);
    EXPECT_FALSE(audio.playing(oldest));
    for (const Voice voice : {music, vital, engine, newer, newest}) EXPECT_TRUE(audio.playing(voice));
    EXPECT_EQ(audio.stats().voices_stolen, 1);
}

TEST_F(Sound, AReloadedClipIsHeardFromThenOn) {
    const Handle<AudioClip> sound = clip(steady(1, {quarter, 0}));
    audio.play(sound);
    audio.play(sound, {.loop = true});
    EXPECT_NEAR(after(0.1).left, 0.5, tolerance);
    clip(steady(1, {0, quarter}));
    audio.play(sound);
    const Heard level = after(0.1);
    EXPECT_NEAR(level.left, 0.25, tolerance);
    EXPECT_NEAR(level.right, 0.5, tolerance);
    EXPECT_EQ(audio.stats().buffers_uploaded, 2);
}

TEST_F(Sound, AClipThatIsLoadingStartsWhenReadyUnlessThatIsLate) {
    const Handle<AudioClip> sound = assets.load<AudioClip>("left");
    const Voice late = audio.play(sound);
    const Voice missing = audio.play(assets.load<AudioClip>("missing"), {.loop = true});
    after(0.2);
    const Voice prompt = audio.play(sound);
    after(0.1);
    assets.wait();
    EXPECT_NEAR(after(0.1).left, 0.25, tolerance);
    EXPECT_TRUE(audio.playing(prompt));
    EXPECT_FALSE(audio.playing(late) || audio.playing(missing) || audio.playing(audio.play(Handle<AudioClip>{})));
}

TEST_F(Sound, APausedBusKeepsItsPlaceWhileOthersPlay) {
    audio.play(clip(ramp(2)));
    after(0.5);
    audio.set_bus_paused("sounds", true);
    audio.play(clip(steady(0.7, {0, quarter}), "waiting"));
    audio.play(clip(steady(2, {quarter, 0}), "click"), {.bus = "menu"});
    const Heard paused = after(1);
    EXPECT_NEAR(paused.left, 0.25, tolerance);
    EXPECT_NEAR(paused.right, 0, tolerance);
    audio.stop_bus("menu");
    audio.set_bus_paused("sounds", false);
    const Heard resumed = after(0.5);
    EXPECT_NEAR(resumed.left, 0.1, tolerance);
    EXPECT_NEAR(resumed.right, 0.35, tolerance);
}

TEST_F(Sound, MusicLoopsWithoutAGapAfterEverythingUnusedIsFreed) {
    const Voice music = audio.play_music(stream(steady(0.37)));
    assets.free_unused();
    after(0.05);
    const std::vector<float> samples = audio.render(5);
    EXPECT_NEAR(std::ranges::min(samples), 0.25, tolerance);
    audio.stop_music();
    EXPECT_FALSE(audio.playing(music));
    assets.update();
    EXPECT_EQ(assets.stats().loaded, 0);
}

TEST_F(Sound, LaterLoopsSkipTheIntroduction) {
    audio.play_music(stream(ramp(3)), {.loop_start_seconds = 2});
    EXPECT_NEAR(after(1).left, 0.1, tolerance);
    EXPECT_NEAR(after(2.5).left, 0.25, tolerance);
}

TEST_F(Sound, ClipsAndStreamsRepeatExactlyBetweenTheirLoopPoints) {
    // Only the loop is silent on the right, so one frame from outside it would be heard there.
    AudioClip sound = steady(1);
    sound.loop_start_frame = 2001;
    sound.loop_end_frame = 5002;
    for (std::size_t frame = 2001; frame < 5002; ++frame) sound.samples[2 * frame + 1] = 0;
    AudioStream streamed = stream_of(sound);
    streamed.loop_start_frame = sound.loop_start_frame;
    streamed.loop_end_frame = sound.loop_end_frame;
    const auto hear = [&](const auto& asset) {
        const Voice looped = audio.play(asset, {.loop = true});
        EXPECT_NEAR(after(0.2).right, 0.25, tolerance);
        after(0.1);
        const std::vector<float> samples = audio.render(4);
        for (std::size_t at = 0; at < samples.size(); ++at)
            ASSERT_NEAR(samples[at], at % 2 == 0 ? 0.25 : 0, tolerance) << at;
        audio.stop(looped);
        const Voice once = audio.play(asset);
        EXPECT_NEAR(after(0.9).right, 0.25, tolerance);
        after(0.2);
        EXPECT_FALSE(audio.playing(once));
    };
    hear(clip(sound));
    hear(assets.insert("stream", streamed));

    audio.play_music(assets.insert("stream", streamed), {.loop_start_seconds = 0.9});
    EXPECT_NEAR(after(2).right, 0.25, tolerance);
}

TEST_F(Sound, AVeryShortLoopDoesNotSeekForEachRepeat) {
    /// Each frame is louder than the one before.
    struct Counter final : AudioDecoder {
        std::size_t read(std::span<std::int16_t> samples) override {
            for (std::int16_t& sample : samples) sample = static_cast<std::int16_t>(1000 * next++);
            return samples.size();
        }
        bool seek(std::size_t frame) override {
            ++*seeks;
            next = frame;
            return true;
        }
        std::size_t next = 0;
        int* seeks = nullptr;
    };
    struct Counting final : EncodedAudio {
        [[nodiscard]] Result<std::unique_ptr<AudioDecoder>> open() const override {
            auto decoder = std::make_unique<Counter>();
            decoder->seeks = &seeks;
            return decoder;
        }
        mutable int seeks = 0;
    };
    const auto counting = std::make_shared<Counting>();
    audio.play_music(assets.insert("stream", AudioStream{rate, 1, 30, counting, 10, 17}));
    after(0.1);
    const std::vector<float> samples = audio.render(1);
    EXPECT_GT(std::abs(samples[0] - samples[6]), tolerance);
    for (std::size_t at = 14; at < samples.size(); ++at) ASSERT_NEAR(samples[at], samples[at - 14], tolerance) << at;
    EXPECT_LT(counting->seeks, 50);
}

TEST_F(Sound, ADecoderIsToldThatItLoopsRatherThanSeeks) {
    struct OnlyLoops final : ClipDecoder {
        using ClipDecoder::ClipDecoder;
        bool seek(std::size_t /*frame*/) override { return false; }
        bool loop_to(std::size_t frame) override { return ClipDecoder::seek(frame); }
    };
    struct Looping final : EncodedClip {
        [[nodiscard]] Result<std::unique_ptr<AudioDecoder>> open() const override {
            return std::make_unique<OnlyLoops>(clip);
        }
    };
    const auto looping = std::make_shared<Looping>();
    looping->clip = std::make_shared<AudioClip>(steady(0.5));
    audio.play_music(assets.insert("stream", AudioStream{rate, 2, looping->clip->frames(), looping}));
    EXPECT_NEAR(after(2).left, 0.25, tolerance);
}

TEST_F(Sound, LoopPointsThatLeaveNothingToPlayAreIgnored) {
    for (const auto& [start, end] :
         {std::pair<std::size_t, std::size_t>{6000, 4000}, {9000, 0}, {9000, 9500}, {0, 9500}}) {
        AudioClip sound = ramp(1);
        AudioStream streamed = stream_of(sound);
        sound.loop_start_frame = streamed.loop_start_frame = start;
        sound.loop_end_frame = streamed.loop_end_frame = end;
        audio.play(clip(sound), {.loop = true});
        audio.play(assets.insert("stream", streamed), {.loop = true});
        EXPECT_NEAR(after(1.7).left, 0.14, tolerance) << start << ' ' << end;
        audio.stop_bus("sounds");
    }
}

TEST_F(Sound, StreamsThatDoNotLoopOrAreEmptyEnd) {
    const Voice speech = audio.play(stream(steady(2.6)));
    EXPECT_NEAR(after(2.55).left, 0.25, tolerance);
    after(0.1);
    EXPECT_FALSE(audio.playing(speech));
    EXPECT_FALSE(audio.playing(audio.play_music(stream(steady(0)))));
}

TEST_F(Sound, MusicCrossFadesOnceTheNewIsReady) {
    const Voice first = audio.play_music(assets.load_now<AudioStream>("left"));
    EXPECT_EQ(audio.play_music(assets.load<AudioStream>("left")), first);
    audio.play_music(assets.load<AudioStream>("right"), {.fade_seconds = 2});
    EXPECT_NEAR(after(3).left, 0.25, tolerance);
    assets.wait();
    const Heard halfway = after(1);
    EXPECT_NEAR(halfway.left, 0.177, 0.015);
    EXPECT_NEAR(halfway.right, 0.177, 0.015);
    EXPECT_NEAR(after(1.2).right, 0.25, tolerance);
    EXPECT_FALSE(audio.playing(first));
    EXPECT_EQ(audio.stats().streams_started, 2);
}

TEST_F(Sound, MusicThatWasNeverHeardGivesWayToTheNextRequest) {
    const Voice first = audio.play_music(assets.load_now<AudioStream>("left"));
    const Voice unheard = audio.play_music(assets.load<AudioStream>("right"));
    EXPECT_EQ(audio.play_music(assets.load<AudioStream>("left")), first);
    assets.wait();
    EXPECT_NEAR(after(0.1).left, 0.25, tolerance);
    EXPECT_FALSE(audio.playing(unheard));
}

TEST_F(Sound, OfTwoRequestsThatAreStillLoadingOnlyTheLastIsHeard) {
    audio.play_music(assets.load<AudioStream>("left"));
    audio.play_music(assets.load<AudioStream>("right"), {.fade_seconds = 1});
    assets.wait();
    EXPECT_NEAR(after(0.1).left, 0, tolerance);
    EXPECT_EQ(audio.stats().streams_started, 1);
}

TEST_F(Sound, OneMusicPlaysWhateverCallStartedTheOneThatWasWaiting) {
    const std::vector<std::function<void(Voice)>> calls{
        [&](Voice voice) { audio.set_volume(voice, 1); }, [&](Voice voice) { audio.set_pitch(voice, 1); },
        [&](Voice voice) { audio.set_pan(voice, 0); }, [&](Voice voice) { audio.stop(voice, 0.1F); }};
    for (const auto& call : calls) {
        const Voice oldest = audio.play_music(assets.load_now<AudioStream>("left"));
        const Voice waiting = audio.play_music(assets.load<AudioStream>("right"), {.fade_seconds = 0.1F});
        assets.wait();
        call(waiting);
        const Voice newest = audio.play_music(stream(steady(1)));
        after(0.2);
        EXPECT_FALSE(audio.playing(oldest) || audio.playing(waiting));
        EXPECT_TRUE(audio.playing(newest));
        audio.stop_bus("music");
        assets.free_unused();
    }
}

TEST_F(Sound, AStreamWhoseDecoderStopsEarlyIsReportedOnce) {
    std::vector<std::string> logged;
    Audio loud = *Audio::create({.output = AudioOutput::silent},
                                {.sink = [&](LogLevel, std::string_view text) { logged.emplace_back(text); }});
    AudioStream broken = stream_of(steady(0.5));
    loud.play(assets.insert("whole", broken), {.loop = true});
    broken.frames *= 4;
    loud.play_music(assets.insert("broken", broken));
    loud.update(3);
    ASSERT_EQ(logged.size(), 1U);
    EXPECT_TRUE(logged[0].starts_with("broken: the sound cannot be decoded past frame 4000")) << logged[0];
}

TEST_F(Sound, AFadeOutEndsOnTimeHoweverOftenItIsAskedFor) {
    const Voice voice = audio.play(clip(steady(0.1)), {.loop = true});
    for (int tenth = 0; tenth < 6; ++tenth) {
        audio.stop(voice, 0.5F);
        after(0.1);
    }
    EXPECT_FALSE(audio.playing(voice));
}

TEST_F(Sound, SilentOutputEndsVoicesOnTimeAndLeavesAnotherAlone) {
    Audio silent = *Audio::create({.output = AudioOutput::silent});
    const Handle<AudioClip> sound = clip(steady(0.5));
    const Voice voice = silent.play(sound);
    audio.play(sound);
    silent.update(0.4);
    EXPECT_TRUE(silent.playing(voice));
    silent.update(0.2);
    EXPECT_FALSE(silent.playing(voice));
    EXPECT_NEAR(after(0.1).left, 0.25, tolerance);
}

TEST_F(Sound, AClipThatTheDeviceRefusesIsReportedAndSilent) {
    std::string logged;
    Audio loud = *Audio::create({.output = AudioOutput::silent}, {.sink = [&](LogLevel, auto text) { logged = text; }});
    EXPECT_FALSE(loud.playing(loud.play(clip({.sample_rate = 0, .samples = {1, 2}}, "odd"))));
    EXPECT_TRUE(logged.starts_with("odd: "));
    EXPECT_FALSE(Audio::create({.voices = 0}));
}

TEST(StreamFeed, AfterAnUnderrunAStreamResumesWhereItWas) {
    const auto device = *detail::open_system_sound_device({AudioOutput::loopback, 1, rate});
    const detail::SoundDevice::Scope current{*device};
    const AudioStream music = stream_of(ramp(5));
    detail::StreamFeed feed{*device, *music.open(), music, true, 0};
    const std::unique_ptr<detail::SoundSource> source = device->make_source();
    source->set_mix(1, 1, 0);
    std::vector<float> second(std::size_t{2} * rate);
    const auto play_on = [&] {
        feed.refill(*source);
        feed.refill(*source);  // As under a paused bus.
        source->play();
        device->render(second);
    };
    play_on();
    device->render(second);
    EXPECT_NEAR(second.back(), 0.2, tolerance);
    device->render(second);
    EXPECT_EQ(second.back(), 0);
    play_on();
    EXPECT_NEAR(second.back(), 0.325, tolerance);
}

}  // namespace
}  // namespace kitloft

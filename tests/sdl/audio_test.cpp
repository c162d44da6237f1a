#include <array>
#include <chrono>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include <zip.h>

#include <kitloft/pack.hpp>

#include "sdl/fixture.hpp"
#include "support/temp_folder.hpp"

namespace sdl_test {
namespace {

#if KITLOFT_SDL_MIXER

constexpr int rate = 22050;

/// Mono, with every sample at one level.
std::string wav(int samples, int level) {
    std::string file = "RIFF" + little_endian(4, {36 + 2 * samples}) + "WAVEfmt " + little_endian(4, {16}) +
                       little_endian(2, {1, 1}) + little_endian(4, {rate, 2 * rate}) + little_endian(2, {2, 16}) +
                       "data" + little_endian(4, {2 * samples});
    for (int at = 0; at < samples; ++at) file += little_endian(2, {level});
    return file;
}

/// An archive that tells when the bytes read from it go.
class WatchedPack final : public Source {
public:
    WatchedPack(const std::string& path, const std::string& contents) {
        const std::string file = folder_.text_path("game.zip");
        zip_t* archive = zip_open(file.c_str(), ZIP_CREATE, nullptr);
        zip_file_add(archive, path.c_str(), zip_source_buffer(archive, contents.data(), contents.size(), 0), 0);
        zip_close(archive);
        pack_ = *kitloft::zip_source(file);
    }

    [[nodiscard]] std::string name() const override { return pack_->name(); }
    std::optional<SourceInfo> info(std::string_view path) override { return pack_->info(path); }
    Result<std::vector<SourceEntry>> list(std::string_view folder) override { return pack_->list(folder); }
    Result<SharedBytes> read(std::string_view path, std::uint64_t limit_bytes) override {
        const SharedBytes bytes = *pack_->read(path, limit_bytes);
        return SharedBytes{bytes.bytes(), {nullptr, [bytes, gone = on_bytes_gone](const void*) { (*gone)(); }}};
    }

    std::shared_ptr<std::function<void()>> on_bytes_gone = std::make_shared<std::function<void()>>([] {});

private:
    support::TempFolder folder_;
    std::shared_ptr<Source> pack_;
};

#endif

#if KITLOFT_SDL_VOICES

/// Plays into SDL's dummy device, and adds up every sample that was mixed.
class SdlAudio : public SdlAssets {
protected:
    SdlAudio() {
        SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
        require(worked(SDL_InitSubSystem(SDL_INIT_AUDIO)));
        require(worked(Mix_OpenAudioDevice(rate, AUDIO_S16SYS, 1, 256, nullptr, 0)));
        Mix_SetPostMix(
            [](void* sum, Uint8* bytes, int size) {
                const std::span samples{reinterpret_cast<const std::int16_t*>(bytes), size / sizeof(std::int16_t)};
                *static_cast<std::atomic<int>*>(sum) += std::accumulate(samples.begin(), samples.end(), 0);
            },
            &heard);
    }
    ~SdlAudio() override {
        loaders = {};
        Mix_SetPostMix(nullptr, nullptr);
        Mix_CloseAudio();
        Mix_Quit();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }

    template <class Done>
    void run_until(Done done) {
        const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds{20};
        while (!done() && std::chrono::steady_clock::now() < limit) {
            assets->update();
            assets->free_unused();
            SDL_Delay(2);
        }
    }

    std::atomic<int> heard = 0;
};

TEST_F(SdlAudio, ThreeCoinsAreHeardToTheEndAfterTheLastHandleHasGone) {
    constexpr int samples = rate / 5;
    auto coin = load<sdl::Sound>("coin.wav", wav(samples, 100));
    Mix_Chunk* buffer = *coin;
    const FreeWatch watch{buffer};
    for (int collected = 0; collected < 3; ++collected) {
        if (collected > 0) SDL_Delay(50);
        const int channel = loaders.play(coin);
        ASSERT_GE(channel, 0);
        EXPECT_EQ(Mix_GetChunk(channel), buffer);
    }
    coin.reset();
    run_until([&] { return watch.freed(); });
    EXPECT_TRUE(watch.freed());
    EXPECT_EQ(heard, 3 * samples * 100);
    EXPECT_EQ(files->reads("coin.wav"), 1U);
}

TEST_F(SdlAudio, MusicFromAPackPlaysOnAndItsBytesGoOnceAfterItCloses) {
    constexpr int samples = rate / 4;
    const auto pack = std::make_shared<WatchedPack>("music/theme.wav", wav(samples, 100));
    ASSERT_TRUE(assets->mount(std::shared_ptr<Source>{pack}));
    auto music = assets->load_now<sdl::Music>("music/theme.wav");
    const FreeWatch stream{music->get()};
    std::vector<bool> stream_had_closed;
    *pack->on_bytes_gone = [&] { stream_had_closed.push_back(stream.freed()); };

    EXPECT_TRUE(loaders.play(music));
    music.reset();
    run_until([&] { return stream.freed(); });
    EXPECT_EQ(heard, samples * 100);
    assets.reset();
    EXPECT_THAT(stream_had_closed, testing::ElementsAre(true));
}

TEST_F(SdlAudio, AReloadKeepsTheChunkAndItsVolumeAndALoopGoesOn) {
    const auto sound = load<sdl::Sound>("hum.wav", wav(500, 0));
    Mix_Chunk* chunk = *sound;
    Mix_VolumeChunk(chunk, 64);
    EXPECT_EQ(loaders.play(sound, {.loop = true, .channel = 3}), 3);
    EXPECT_EQ(Mix_PlayChannel(5, chunk, -1), 5);
    save("hum.wav", wav(700, 100));
    EXPECT_EQ(sound->get(), chunk);
    EXPECT_EQ(chunk->alen, 1400U);
    EXPECT_EQ(chunk->volume, 64);
    EXPECT_EQ(assets->stats().resident_bytes, 1400U);
    EXPECT_EQ(Mix_Playing(5), 0);
    run_until([&] { return heard > 700 * 50; });
    EXPECT_GT(heard, 700 * 50);
}

TEST_F(SdlAudio, ReloadedMusicStartsAgainUnlessOtherMusicIsPlaying) {
    const auto music = load<sdl::Music>("theme.wav", wav(500, 0));
    const auto other = load<sdl::Music>("other.wav", wav(500, -100));
    ASSERT_TRUE(loaders.play(music, {.loop = true}));
    save("theme.wav", wav(500, 100));
    run_until([&] { return heard > 500 * 100; });
    EXPECT_GT(heard, 500 * 100);

    Mix_PlayMusic(*other, -1);
    save("theme.wav", wav(600, 100));
    run_until([&] { return heard < 0; });
    EXPECT_LT(heard, 0);
}

TEST_F(SdlAudio, StoppingVoicesLeavesTheGamesOwnChannels) {
    const auto sound = load<sdl::Sound>("hum.wav", wav(500, 1));
    const int own = Mix_PlayChannel(-1, *sound, -1);
    for (int voice = 0; voice < 3; ++voice) loaders.play(sound, {.loop = true});
    ASSERT_TRUE(loaders.play(assets->load_now<sdl::Music>("hum.wav"), {.loop = true, .fade_in_ms = 10}));
    EXPECT_EQ(loaders.voices(), 3U);
    loaders.stop_voices();
    EXPECT_EQ(loaders.voices(), 0U);
    EXPECT_EQ(Mix_Playing(-1), 1);
    EXPECT_EQ(Mix_Playing(own), 1);
    assets->update();
    EXPECT_EQ(assets->stats().loaded, 1U);
}

TEST_F(SdlAudio, OggLoadsAsASoundAndAsMusic) {
    const std::string ogg = project_file("examples/platformer/assets/sounds/win.ogg");
    EXPECT_GT(load<sdl::Sound>("win.ogg", ogg)->get()->alen, 0U);
    EXPECT_EQ(Mix_GetMusicType(*assets->load_now<sdl::Music>("win.ogg")), MUS_OGG);
}

TEST_F(SdlAudio, WhatCannotBePlayedIsRefused) {
    const auto broken = load<sdl::Sound>("a.wav", "RIFF, and no more");
    EXPECT_THAT(message_of(broken), HasSubstr("a.wav: SDL_mixer cannot read it"));
    EXPECT_EQ(loaders.play(broken), -1);
    const auto noise = load<sdl::Music>("b.ogg", "this is no music at all");
    EXPECT_THAT(message_of(noise), HasSubstr("b.ogg: SDL_mixer cannot read it"));
    EXPECT_FALSE(loaders.play(noise));

    const auto sound = load<sdl::Sound>("c.wav", wav(100, 1));
    EXPECT_EQ(loaders.play(sound, {.channel = 1000}), -1);
    EXPECT_EQ(sdl::Loaders{}.play(sound), -1);
}

TEST_F(SdlAudio, AfterTheDeviceHasClosedNothingPlaysOrLoads) {
    auto sound = load<sdl::Sound>("a.wav", wav(100, 1));
    ASSERT_GE(loaders.play(sound, {.loop = true}), 0);
    Mix_CloseAudio();
    EXPECT_EQ(loaders.play(sound), -1);
    sound.reset();
    assets->update();
    EXPECT_EQ(assets->stats().loaded, 0U);
    EXPECT_THAT(message_of(load<sdl::Sound>("b.wav", wav(100, 1))), HasSubstr("Call Mix_OpenAudio"));
}

#elif KITLOFT_SDL_MIXER

/// Mixes on demand, with no device.
class SdlAudio : public SdlAssets {
protected:
    SdlAudio() {
        require(MIX_Init());
        const SDL_AudioSpec format{SDL_AUDIO_S16, 1, rate};
        mixer = MIX_CreateMixer(&format);
        require(mixer != nullptr);
    }
    ~SdlAudio() override {
        loaders = {};
        MIX_Quit();
    }

    /// The sum of the next samples.
    int hear(int count) {
        std::vector<std::int16_t> samples(count);
        MIX_Generate(mixer, samples.data(), 2 * count);
        return std::accumulate(samples.begin(), samples.end(), 0);
    }

    MIX_Mixer* mixer = nullptr;
};

TEST_F(SdlAudio, ThreeCoinsAreHeardToTheEndAfterTheLastHandleHasGone) {
    constexpr int samples = rate / 5;
    auto coin = load<sdl::Sound>("coin.wav", wav(samples, 100));
    int heard = 0;
    for (int collected = 0; collected < 3; ++collected) {
        ASSERT_TRUE(MIX_PlayAudio(mixer, *coin));
        heard += hear(rate / 20);
    }
    coin.reset();
    assets->update();
    EXPECT_EQ(assets->stats().loaded, 0U);
    EXPECT_EQ(heard + hear(rate), 3 * samples * 100);
}

TEST_F(SdlAudio, MusicFromAPackPlaysOnAfterItIsFreed) {
    const auto pack = std::make_shared<WatchedPack>("music/theme.wav", wav(rate, 100));
    int releases = 0;
    *pack->on_bytes_gone = [&] { ++releases; };
    ASSERT_TRUE(assets->mount(std::shared_ptr<Source>{pack}));
    ASSERT_TRUE(MIX_PlayAudio(mixer, *assets->load_now<sdl::Music>("music/theme.wav")));
    const int heard = hear(100);
    assets->free_unused();
    EXPECT_EQ(heard + hear(2 * rate), rate * 100);
    assets.reset();
    EXPECT_EQ(releases, 1);
}

TEST_F(SdlAudio, AReloadKeepsTheAddressAndABadOneTheSound) {
    const auto sound = load<sdl::Sound>("a.wav", wav(500, 1));
    const sdl::Sound* address = sound.get();
    save("a.wav", wav(700, 100));
    save("a.wav", "RIFF, and no more");
    EXPECT_THAT(message_of(sound), HasSubstr("a.wav: SDL_mixer cannot read it"));
    EXPECT_EQ(sound.get(), address);
    ASSERT_TRUE(MIX_PlayAudio(mixer, *sound));
    EXPECT_EQ(hear(rate), 700 * 100);
}

#else

using SdlAudio = SdlAssets;

TEST_F(SdlAudio, WithoutTheLibraryTheErrorNamesIt) {
    const std::string needs = "needs SDL" + std::to_string(SDL_MAJOR_VERSION) + "_mixer";
    EXPECT_THAT(message_of(load<sdl::Sound>("a.wav", "any")), HasSubstr(needs));
    EXPECT_THAT(message_of(load<sdl::Music>("a.wav", "any")), HasSubstr(needs));
}

#endif

}  // namespace
}  // namespace sdl_test

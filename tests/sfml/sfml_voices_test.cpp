#include <SFML/Audio.hpp>
#include <gmock/gmock.h>

#include <kitloft/sfml.hpp>

#include "support/voice_checks.hpp"

namespace {

struct SfmlVoices : testing::Test, support::GameFiles {
    template <class T>
    kitloft::Handle<T> hum() {
        return load<T>("hum.wav", support::wav_file(60'000));
    }

    kitloft::sfml::Loaders loaders = kitloft::sfml::add_loaders(assets);
};

/// Negative on the left.
float side_of(const sf::Music& music) {
#if SFML_VERSION_MAJOR >= 3
    return music.getPan();
#else
    return music.getPosition().x;
#endif
}

TEST_F(SfmlVoices, StopOneByOne) {
    for (const bool loop : {false, true})
        support::expect_voices_to_stop_one_by_one(loaders, hum<sf::SoundBuffer>(), loop);
}

TEST_F(SfmlVoices, AStaleOneDoesNothing) {
    auto sound = hum<sf::SoundBuffer>();
    auto music = hum<sf::Music>();
    const auto renew = [&] {
        loaders = kitloft::sfml::add_loaders(assets);
        sound = hum<sf::SoundBuffer>();
        music = hum<sf::Music>();
    };
    support::expect_stale_voices_to_do_nothing(loaders, sound, renew);
    support::expect_stale_voices_to_do_nothing(loaders, music, renew);
}

TEST_F(SfmlVoices, AFadeOutEndsTheVoiceAndFreesItsSound) {
    for (const bool loop : {false, true}) {
        support::expect_a_fade_out_to_end_the_voice(*this, loaders, hum<sf::SoundBuffer>(), loop);
        support::expect_a_fade_out_to_end_the_voice(*this, loaders, hum<sf::Music>(), loop);
    }
}

TEST_F(SfmlVoices, MusicIsPannedAndFadedAndGetsItsLevelsBackAfterwards) {
    const auto music = hum<sf::Music>();
    const auto first = loaders.start(music, {.pan = -1, .fade_seconds = 3600});
    EXPECT_EQ(music->getVolume(), 0);
    EXPECT_LT(side_of(*music), -0.8F);

    const auto voice = loaders.start(music, {.loop = true});
    loaders.set_volume(first, 0.25F);
    EXPECT_FLOAT_EQ(music->getVolume(), 100);
    EXPECT_EQ(side_of(*music), 0);
    loaders.set_pan(voice, 1);
    EXPECT_GT(side_of(*music), 0.8F);
    loaders.set_volume(voice, 0.5F, 0.02F);
    EXPECT_TRUE(update_until([&] { return music->getVolume() == 50; }));

    loaders.stop(voice, 0.02F);
    EXPECT_TRUE(update_until([&] { return !loaders.playing(voice); }));
    EXPECT_EQ(music->getStatus(), sf::SoundSource::Status::Stopped);
    EXPECT_FLOAT_EQ(music->getVolume(), 50);
    EXPECT_EQ(side_of(*music), 0);
}

TEST_F(SfmlVoices, AVoiceLeavesAloneAVolumeThatTheGameSetOnItsMusic) {
    const auto music = hum<sf::Music>();
    loaders.play(music);
    music->setVolume(25);
    assets.update();
    loaders.stop_voices();
    EXPECT_FLOAT_EQ(music->getVolume(), 25);
}

TEST_F(SfmlVoices, LoopsAndMusicKeepTheirIdsThroughAReload) {
    const auto once = loaders.start(hum<sf::SoundBuffer>());
    const auto loop = loaders.start(hum<sf::SoundBuffer>(), {.loop = true});
    const auto music = loaders.start(hum<sf::Music>());
    save("hum.wav", support::wav_file(70'000));
    EXPECT_FALSE(loaders.playing(once));
    EXPECT_TRUE(loaders.playing(loop) && loaders.playing(music));
}

}  // namespace

#pragma once

// What the SDL, SFML and raylib adapters all promise of a voice. Each check takes a sound of a minute or more.

#include <gtest/gtest.h>

#include "support/adapter_files.hpp"

namespace support {

template <class Loaders, class Sound>
void expect_voices_to_stop_one_by_one(Loaders& loaders, const Sound& sound, bool loop) {
    const auto first = loaders.start(sound, {.loop = loop});
    const auto second = loaders.start(sound, {.loop = loop});
    EXPECT_TRUE(loaders.playing(first) && loaders.playing(second));
    loaders.stop(first);
    EXPECT_FALSE(loaders.playing(first));
    EXPECT_TRUE(loaders.playing(second));
    EXPECT_EQ(loaders.voices(), 1U);
    loaders.stop_voices();
    EXPECT_FALSE(loaders.playing(second));
}

/// `renew` replaces `loaders`, and loads `sound` again.
template <class Loaders, class Sound, class Renew>
void expect_stale_voices_to_do_nothing(Loaders& loaders, const Sound& sound, const Renew& renew) {
    auto stale = loaders.start(sound);
    using Voice = decltype(stale);
    renew();
    for (int round = 0; round < 3; ++round) {
        const Voice newer = loaders.start(sound);
        for (const Voice voice : {stale, Voice{}}) {
            loaders.stop(voice);
            EXPECT_FALSE(loaders.playing(voice));
        }
        EXPECT_TRUE(loaders.playing(newer));
        loaders.stop(newer);
        stale = newer;
    }
    EXPECT_EQ(loaders.start(Sound{}), Voice{});
    EXPECT_EQ(Loaders{}.start(sound), Voice{});
    EXPECT_FALSE(Loaders{}.playing(stale));
}

/// Takes the only handle of the only asset.
template <class Loaders, class Sound>
void expect_a_fade_out_to_end_the_voice(GameFiles& game, Loaders& loaders, Sound sound, bool loop) {
    const auto voice = loaders.start(sound, {.loop = loop});
    sound.reset();
    loaders.set_volume(voice, 0);
    loaders.stop(voice, 3600);
    game.assets.update();
    EXPECT_TRUE(loaders.playing(voice));
    EXPECT_EQ(game.assets.stats().loaded, 1U);
    loaders.stop(voice, 0.01F);
    EXPECT_TRUE(game.update_until([&] { return game.assets.stats().loaded == 0; }));
    EXPECT_FALSE(loaders.playing(voice));
}

}  // namespace support

#include "app/audio/silent_device.hpp"

#include <vector>

#include <gtest/gtest.h>

#include "app/audio/audio_access.hpp"
#include "make_app.hpp"

namespace kitloft {
namespace {

TEST(SilentDevice, VoicesLastAsLongAsTheyWouldIfHeard) {
    Assets assets{{.workers = 0}};
    const auto second = assets.insert(
        "second", AudioClip{.sample_rate = 8000, .channels = 2, .samples = std::vector<std::int16_t>(16000)});
    Audio audio = *detail::AudioAccess::create({.output = AudioOutput::silent}, {}, [](const auto& options) {
        return Result<std::unique_ptr<detail::SoundDevice>>{detail::make_silent_device(options.sample_rate)};
    });
    const Voice plain = audio.play(second);
    const Voice high = audio.play(second, {.pitch = 2});
    const Voice looped = audio.play(second, {.loop = true});
    const auto playing_after = [&](int tenths) {
        for (; tenths > 0; --tenths) audio.update(0.1);
        return std::vector{audio.playing(plain), audio.playing(high), audio.playing(looped)};
    };
    EXPECT_EQ(playing_after(4), (std::vector{true, true, true}));
    EXPECT_EQ(playing_after(5), (std::vector{true, false, true}));
    EXPECT_EQ(playing_after(2), (std::vector{false, false, true}));
}

}  // namespace
}  // namespace kitloft

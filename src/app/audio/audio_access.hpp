#pragma once

#include <string_view>
#include <vector>

#include <kitloft/app/audio.hpp>

#include "app/audio/sound_device.hpp"

namespace kitloft::detail {

/// What the rest of `app` needs of `Audio` beyond its public calls.
struct AudioAccess {
    /// As `Audio::create`, on the device that `open` returns.
    [[nodiscard]] static Result<Audio> create(const AudioOptions& options, const Log& log,
                                              const SoundDeviceOpener& open);

    /// Sets the listener that is used until the game sets its own.
    static void set_default_listener(Audio& audio, const AudioListener& listener) noexcept;

    /// The player's settings, which multiply the game's own volumes.
    static void set_player_master_gain(Audio& audio, float gain);
    static void set_player_gain(Audio& audio, std::string_view bus, float gain);

    /// While on, a voice that has finished still counts as playing until `Audio::stop` is called for it. When a voice
    /// finishes depends on the sound card's clock, and a game can see it, so a recording has to fix that moment.
    static void keep_finished_voices(Audio& audio, bool on) noexcept;
    [[nodiscard]] static std::vector<Voice> finished_voices(const Audio& audio);
};

}  // namespace kitloft::detail

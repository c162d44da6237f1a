#pragma once

// For SDL2_mixer only.

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <span>
#include <type_traits>

#include <kitloft/sdl/detail/library.hpp>
#include <kitloft/sdl/detail/mixer_lock.hpp>

namespace kitloft::sdl::detail {

/// Scales one playing of a sound. SDL_mixer removes a channel's effects as its sound ends or is replaced, so unlike
/// `Mix_Volume` this leaves nothing behind for the next sound, and it tells for certain when its own has gone.
class ChannelEffect {
public:
    /// Calls `start`, which plays a sound and returns its channel or -1, and attaches an effect before any of the sound
    /// is mixed. Returns null if nothing plays or SDL_mixer refuses.
    template <class Start>
    static std::shared_ptr<ChannelEffect> play(const Start& start, float gain, float pan) {
        auto effect = std::make_shared<ChannelEffect>();
        Mix_QuerySpec(nullptr, &effect->format_, &effect->speakers_);
        effect->set(gain, pan);
        MixerLock::during([&] {
            const int channel = start();
            if (channel >= 0 && Mix_RegisterEffect(channel, process, detach, effect.get()) != 0) {
                effect->while_attached_ = effect;
            } else {
                effect.reset();
            }
        });
        return effect;
    }

    [[nodiscard]] bool attached() const noexcept { return attached_; }

    void set(float gain, float pan) noexcept {
        gain_ = (std::min)(gain, 1.0F);
        pan_ = speakers_ > 1 ? pan : 0;
    }

private:
    static void SDLCALL detach(int /*channel*/, void* self) {
        const std::shared_ptr<ChannelEffect> effect = std::move(static_cast<ChannelEffect*>(self)->while_attached_);
        effect->attached_ = false;
    }

    static void SDLCALL process(int /*channel*/, void* samples, int size, void* self) {
        const auto& effect = *static_cast<const ChannelEffect*>(self);
        const std::span bytes{static_cast<std::byte*>(samples), static_cast<std::size_t>(size)};
        const bool is_signed = SDL_AUDIO_ISSIGNED(effect.format_) != 0;
        switch (SDL_AUDIO_BITSIZE(effect.format_)) {
            case 8:
                return is_signed ? effect.scale<std::int8_t>(bytes) : effect.scale<std::uint8_t>(bytes);
            case 16:
                return is_signed ? effect.scale<std::int16_t>(bytes) : effect.scale<std::uint16_t>(bytes);
            default:
                return SDL_AUDIO_ISFLOAT(effect.format_) != 0 ? effect.scale<float>(bytes)
                                                              : effect.scale<std::int32_t>(bytes);
        }
    }

    template <class Sample>
    void scale(std::span<std::byte> bytes) const noexcept {
        const double gain = gain_;
        const double pan = pan_;
        if (gain == 1 && pan == 0) return;
        // Left, right, and any further speaker.
        const std::array levels{gain * (std::min)(1 - pan, 1.0), gain * (std::min)(1 + pan, 1.0), gain};
        constexpr double silence = std::is_unsigned_v<Sample> ? ((std::numeric_limits<Sample>::max)() + 1.0) / 2 : 0;
        const bool swapped = (SDL_AUDIO_ISBIGENDIAN(format_) != 0) != (std::endian::native == std::endian::big);
        for (std::size_t i = 0; i < bytes.size() / sizeof(Sample); ++i) {
            std::byte* const place = &bytes[i * sizeof(Sample)];
            const double level = levels[(std::min)(i % static_cast<std::size_t>(speakers_), levels.size() - 1)];
            Sample sample{};
            if (swapped) std::reverse(place, place + sizeof sample);
            std::memcpy(&sample, place, sizeof sample);
            sample = static_cast<Sample>(silence + (sample - silence) * level);
            std::memcpy(place, &sample, sizeof sample);
            if (swapped) std::reverse(place, place + sizeof sample);
        }
    }

    Uint16 format_ = 0;
    int speakers_ = 1;
    std::atomic<float> gain_{1};
    std::atomic<float> pan_{0};
    std::atomic<bool> attached_{true};
    std::shared_ptr<ChannelEffect> while_attached_;  // Itself, for the audio thread.
};

}  // namespace kitloft::sdl::detail

// The only file that calls OpenAL. It relies on five extensions of OpenAL Soft: thread-local contexts, the loopback
// device, stereo angles, loop points and notice of disconnection. Of those, Emscripten's OpenAL has only loop points.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#undef AL_ALEXT_PROTOTYPES

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

// A browser holds all sound back until the player has done something.
// clang-format off
EM_JS(bool, kitloft_page_may_sound, (), { return navigator.userActivation?.hasBeenActive ?? true; })
// Emscripten asks for sound once, as a touch begins, which is too early to be granted.
EM_JS_DEPS(kitloft_openal, "$AL")
EM_JS(void, kitloft_resume_sound_on_input, (), {
    const audio = AL.currentCtx.audioCtx;
    for (const type of ['keydown', 'pointerup', 'touchend']) {
        addEventListener(type, () => audio.state == 'running' || audio.state == 'closed' || audio.resume(), true);
    }
})
// clang-format on
#endif

#include "app/audio/silent_device.hpp"
#include "app/audio/sound_device.hpp"

namespace kitloft::detail {
namespace {

class OpenAlBuffer final : public SoundBuffer {
public:
    OpenAlBuffer() noexcept { alGenBuffers(1, &id_); }
    ~OpenAlBuffer() override { alDeleteBuffers(1, &id_); }

    [[nodiscard]] static ALuint id_of(const SoundBuffer& buffer) noexcept {
        return static_cast<const OpenAlBuffer&>(buffer).id_;
    }

    void set_loop_points(std::size_t start_frame, std::size_t end_frame) override {
        const std::array points{static_cast<ALint>(start_frame), static_cast<ALint>(end_frame)};
        alBufferiv(id_, AL_LOOP_POINTS_SOFT, points.data());
    }

private:
    bool upload(std::span<const std::int16_t> samples, int channels, int sample_rate) override {
        alGetError();
        alBufferData(id_, channels == 2 ? AL_FORMAT_STEREO16 : AL_FORMAT_MONO16, samples.data(),
                     static_cast<ALsizei>(samples.size_bytes()), sample_rate);
        return alGetError() == AL_NO_ERROR;
    }

    ALuint id_ = 0;
};

class OpenAlSource final : public SoundSource {
public:
    explicit OpenAlSource(ALuint id) noexcept : id_(id) {
#ifdef __EMSCRIPTEN__
        // Only so is a stereo sound panned.
        alSourcei(id_, AL_SOURCE_SPATIALIZE_SOFT, AL_TRUE);
#else
        alSourcef(id_, AL_MAX_GAIN, 16);
#endif
    }
    ~OpenAlSource() override { alDeleteSources(1, &id_); }

    void set_buffer(const SoundBuffer& buffer, bool loop) override {
        alSourcei(id_, AL_BUFFER, static_cast<ALint>(OpenAlBuffer::id_of(buffer)));
        alSourcei(id_, AL_LOOPING, loop ? AL_TRUE : AL_FALSE);
    }

    void queue(const SoundBuffer& buffer) override {
        const ALuint id = OpenAlBuffer::id_of(buffer);
        alSourceQueueBuffers(id_, 1, &id);
    }

    std::size_t unqueue_played() override {
        const ALint played = get(AL_BUFFERS_PROCESSED);
        for (ALint left = played; left > 0; --left) {
            ALuint buffer = 0;
            alSourceUnqueueBuffers(id_, 1, &buffer);
        }
        return static_cast<std::size_t>(played);
    }

    [[nodiscard]] State state() const override {
        switch (get(AL_SOURCE_STATE)) {
            case AL_INITIAL:
                return State::ready;
            case AL_PAUSED:
                return State::paused;
            case AL_STOPPED:
                return State::finished;
            default:
                return State::playing;
        }
    }

    void play() override {
        alSourcePlay(id_);
#ifdef __EMSCRIPTEN__
        // Or all the effects so far would sound together at the first input.
        const bool is_effect = get(AL_SOURCE_TYPE) == AL_STATIC && get(AL_LOOPING) == AL_FALSE;
        if (is_effect && !kitloft_page_may_sound()) alSourceStop(id_);
#endif
    }

    void pause() override { alSourcePause(id_); }
    void rewind() override { alSourceRewind(id_); }
    void start_at(std::size_t frame) override { alSourcei(id_, AL_SAMPLE_OFFSET, static_cast<ALint>(frame)); }

    void set_mix(float gain, float pitch, float pan) override {
        alSourcef(id_, AL_GAIN, gain);
        alSourcef(id_, AL_PITCH, pitch);
#ifdef __EMSCRIPTEN__
        // Web Audio puts a sound wholly in one speaker at 90 degrees.
        const float angle = std::numbers::pi_v<float> / 2 * pan;
#else
        // A mono sound is panned by its position, and is wholly in one speaker at 60 degrees. A stereo sound ignores
        // its position: its channels stand at 30 degrees to each side, anticlockwise, and the far one slides across.
        constexpr float speaker = std::numbers::pi_v<float> / 6;
        const float angle = 2 * speaker * pan;
        const std::array angles{speaker - std::max(angle, 0.0F), -speaker - std::min(angle, 0.0F)};
        alSourcefv(id_, AL_STEREO_ANGLES, angles.data());
#endif
        alSource3f(id_, AL_POSITION, std::sin(angle), 0, -std::cos(angle));
    }

private:
    [[nodiscard]] ALint get(ALenum property) const noexcept {
        ALint value = 0;
        alGetSourcei(id_, property, &value);
        return value;
    }

    ALuint id_;
};

class OpenAlDevice final : public SoundDevice {
public:
    /// Takes ownership of `device`, which is null if opening it failed.
    [[nodiscard]] static Result<std::unique_ptr<SoundDevice>> create(ALCdevice* device,
                                                                     std::span<const ALCint> attributes) {
        auto opened = std::make_unique<OpenAlDevice>();
        opened->device_.reset(device);
        if (device != nullptr) opened->context_.reset(alcCreateContext(device, attributes.data()));
        if (!opened->context_) {
            const std::string cause = alcGetString(device, alcGetError(device));
            return Error{"OpenAL could not open a sound device: " + cause, ErrorCode::device};
        }
        const Scope current{*opened};
        alDistanceModel(AL_NONE);
#ifdef __EMSCRIPTEN__
        kitloft_resume_sound_on_input();
#endif
        return std::unique_ptr<SoundDevice>{std::move(opened)};
    }

    std::unique_ptr<SoundBuffer> make_buffer() override { return std::make_unique<OpenAlBuffer>(); }

    std::unique_ptr<SoundSource> make_source() override {
        ALuint id = 0;
        alGenSources(1, &id);
        return id != 0 ? std::make_unique<OpenAlSource>(id) : nullptr;
    }

    void set_master_volume(float volume) override { alListenerf(AL_GAIN, volume); }

#ifdef __EMSCRIPTEN__
    void render(std::span<float> /*samples*/) override {}

private:
    void* make_current() noexcept override {
        ALCcontext* const previous = alcGetCurrentContext();
        alcMakeContextCurrent(context_.get());
        return previous;
    }
    void restore_current(void* previous) noexcept override {
        alcMakeContextCurrent(static_cast<ALCcontext*>(previous));
    }
#else
    [[nodiscard]] bool connected() const override {
        ALCint value = ALC_TRUE;
        alcGetIntegerv(device_.get(), ALC_CONNECTED, 1, &value);
        return value != ALC_FALSE;
    }

    void render(std::span<float> samples) override {
        alcRenderSamplesSOFT(device_.get(), samples.data(), static_cast<ALCsizei>(samples.size() / 2));
    }

private:
    // Current on this thread alone, so that other users of OpenAL in the program are not disturbed.
    void* make_current() noexcept override {
        ALCcontext* const previous = alcGetThreadContext();
        alcSetThreadContext(context_.get());
        return previous;
    }
    void restore_current(void* previous) noexcept override { alcSetThreadContext(static_cast<ALCcontext*>(previous)); }
#endif

    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device_{nullptr, alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context_{nullptr, alcDestroyContext};
};

}  // namespace

Result<std::unique_ptr<SoundDevice>> open_system_sound_device(const SoundDeviceOptions& options) {
    // HRTF is off: sounds are panned between two speakers, not placed around a head.
    if (options.output == AudioOutput::device) {
        const std::array attributes{ALC_MONO_SOURCES, options.sources, ALC_HRTF_SOFT, ALC_FALSE, 0};
        return OpenAlDevice::create(alcOpenDevice(nullptr), attributes);
    }
#ifdef __EMSCRIPTEN__
    if (options.output == AudioOutput::silent) return make_silent_device(options.sample_rate);
    return Error{"A browser has no AudioOutput::loopback.", ErrorCode::unsupported};
#else
    // clang-format off
    const std::array attributes{
        ALC_MONO_SOURCES, options.sources,
        ALC_HRTF_SOFT, ALC_FALSE,
        ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE,
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        ALC_FREQUENCY, options.sample_rate,
        0};
    // clang-format on
    return OpenAlDevice::create(alcLoopbackOpenDeviceSOFT(nullptr), attributes);
#endif
}

}  // namespace kitloft::detail

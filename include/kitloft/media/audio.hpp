#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <kitloft/core/result.hpp>

namespace kitloft {

/// A sound decoded whole into PCM samples, for sound effects. A frame is one sample for each channel.
struct AudioClip {
    int sample_rate = 44100;  ///< Frames per second.
    int channels = 1;
    std::vector<std::int16_t> samples{};  ///< Interleaved; left comes before right.
    /// The loop points: a voice that loops plays from frame 0 up to `loop_end_frame`, and then repeats from here.
    std::size_t loop_start_frame = 0;
    std::size_t loop_end_frame = 0;  ///< One past the last frame of the loop. 0 is the end of the sound.

    [[nodiscard]] std::size_t frames() const noexcept { return samples.size() / static_cast<std::size_t>(channels); }
    [[nodiscard]] double seconds() const noexcept { return static_cast<double>(frames()) / sample_rate; }
};

/// Decodes an `AudioStream`, from a position of its own. It keeps the encoded bytes alive by itself, so it may outlive
/// the asset and its `Assets`. Any one thread at a time may use it.
class AudioDecoder {
public:
    AudioDecoder() = default;
    AudioDecoder(const AudioDecoder&) = delete;
    AudioDecoder& operator=(const AudioDecoder&) = delete;
    virtual ~AudioDecoder() = default;

    /// Fills `samples` with whole frames and returns how many frames that was. Fewer than would fit means that the
    /// sound has ended, or that the rest of it is corrupt.
    virtual std::size_t read(std::span<std::int16_t> samples) = 0;

    /// Moves to a frame; 0 rewinds. Returns false if there is no such frame.
    virtual bool seek(std::size_t frame) = 0;

    /// Goes back to a frame from the end of a loop. It is `seek`, except that in tracker music notes ring on.
    virtual bool loop_to(std::size_t frame) { return seek(frame); }
};

/// Encoded sound behind an `AudioStream`. Implement it to stream a format of your own.
class EncodedAudio {
public:
    EncodedAudio() = default;
    EncodedAudio(const EncodedAudio&) = delete;
    EncodedAudio& operator=(const EncodedAudio&) = delete;
    virtual ~EncodedAudio() = default;

    /// May be called from several threads at once. The decoder must stay usable after this object is destroyed.
    [[nodiscard]] virtual Result<std::unique_ptr<AudioDecoder>> open() const = 0;
};

/// A sound that stays encoded in memory and is decoded as it plays, for music. Copies share the bytes.
struct AudioStream {
    int sample_rate = 44100;  ///< Frames per second.
    int channels = 1;
    std::size_t frames = 0;
    std::shared_ptr<const EncodedAudio> encoded{};
    std::size_t loop_start_frame = 0;  ///< As in an `AudioClip`. A decoder itself does not loop.
    std::size_t loop_end_frame = 0;

    [[nodiscard]] double seconds() const noexcept { return static_cast<double>(frames) / sample_rate; }

    /// Returns a new decoder at the first frame, independent of all others. Safe on any thread.
    [[nodiscard]] Result<std::unique_ptr<AudioDecoder>> open() const;
};

}  // namespace kitloft

#pragma once

// What is asked of a library that decodes sound: libsndfile, or else one for each format.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include <kitloft/core/result.hpp>
#include <kitloft/demux/detail/demux.hpp>

#include "formats/audio/joined_file.hpp"

namespace kitloft::detail {

struct SampleFormat {
    int sample_rate = 0;
    int channels = 0;  ///< From 1 to `most_sound_channels`.
    std::optional<std::uint64_t> frames{};
};

inline constexpr int most_sound_channels = 1024;

class SampleDecoder {
public:
    SampleDecoder() = default;
    virtual ~SampleDecoder() = default;
    SampleDecoder(const SampleDecoder&) = delete;
    SampleDecoder& operator=(const SampleDecoder&) = delete;

    /// Call it once, first.
    [[nodiscard]] virtual Result<SampleFormat> open() = 0;
    /// Fills at most all of `samples`, which is whole frames, and returns how many frames it wrote: 0 at the end or
    /// at bad data. Samples are floats, since libraries' own conversions do not all scale and clip alike.
    [[nodiscard]] virtual std::size_t decode(std::span<float> samples) = 0;
    /// False if it cannot land on exactly that frame. It must then be opened anew.
    [[nodiscard]] virtual bool seek(std::uint64_t frame) = 0;
};

// The file's bytes must outlive the decoder. Each exists only if its library does.
[[nodiscard]] std::unique_ptr<SampleDecoder> make_sndfile_decoder(const SoundPart& part, JoinedFile file);
[[nodiscard]] std::unique_ptr<SampleDecoder> make_vorbis_decoder(JoinedFile file);
[[nodiscard]] std::unique_ptr<SampleDecoder> make_opus_decoder(ByteView file);
/// For WAV, AIFF, FLAC and MP3.
[[nodiscard]] std::unique_ptr<SampleDecoder> make_drlibs_decoder(SoundFormat format, ByteView file);

}  // namespace kitloft::detail

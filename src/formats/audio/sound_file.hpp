#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <kitloft/core/result.hpp>
#include <kitloft/demux/detail/demux.hpp>

#include "formats/audio/sample_decoder.hpp"

namespace kitloft::detail {

/// Decodes one part of a sound. The part must outlive it.
class SoundFile {
public:
    [[nodiscard]] static Result<SoundFile> open(const SoundPart& part);

    [[nodiscard]] int sample_rate() const noexcept { return sample_rate_; }
    [[nodiscard]] int channels() const noexcept { return channels_; }
    /// The length that the file gives, if any. No more than that is read.
    [[nodiscard]] std::optional<std::uint64_t> stated_frames() const noexcept { return stated_frames_; }

    /// As `AudioDecoder::read`.
    std::size_t read(std::span<std::int16_t> samples);
    /// Decodes at most `frames` and drops them. Returns how many there were.
    std::uint64_t skip(std::uint64_t frames);
    /// Moves to exactly that frame. Returns false if the sound ends before it.
    [[nodiscard]] bool seek(std::uint64_t frame);

private:
    explicit SoundFile(const SoundPart& part) : part_(&part) {}
    /// Returns the samples of at most that many frames, which last until the next call.
    std::span<const float> decode(std::uint64_t frames);
    [[nodiscard]] bool restart_near(std::uint64_t frame);

    const SoundPart* part_;
    std::unique_ptr<SampleDecoder> decoder_;
    std::vector<float> floats_ = std::vector<float>(std::size_t{4} * most_sound_channels);
    int sample_rate_ = 0;
    int channels_ = 0;
    std::optional<std::uint64_t> stated_frames_;
    std::uint64_t position_ = 0;
};

}  // namespace kitloft::detail

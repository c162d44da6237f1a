// The only file that calls dr_libs, whose code it also compiles.

#include "formats/audio/sample_decoder.hpp"

#if KITLOFT_HAS_DRLIBS

#include <algorithm>

// Their functions are kept to this file, since a game or its other libraries may compile them too.
#define DRWAV_API [[maybe_unused]] static
#define DRWAV_PRIVATE [[maybe_unused]] static
#define DR_WAV_IMPLEMENTATION
#define DR_WAV_LIBSNDFILE_COMPAT  // The same samples as on a desktop.
#define DR_WAV_NO_STDIO
#include <dr_wav.h>
#define DRFLAC_API [[maybe_unused]] static
#define DRFLAC_PRIVATE [[maybe_unused]] static
#define DR_FLAC_IMPLEMENTATION
#define DR_FLAC_NO_OGG
#define DR_FLAC_NO_STDIO
#include <dr_flac.h>
#define DRMP3_API [[maybe_unused]] static
#define DRMP3_PRIVATE [[maybe_unused]] static
#define DR_MP3_FLOAT_OUTPUT
#define DR_MP3_IMPLEMENTATION
#define DR_MP3_NO_STDIO
#include <dr_mp3.h>

#include "formats/errors.hpp"

namespace kitloft::detail {
namespace {

/// It reads AIFF too.
class WavDecoder final : public SampleDecoder {
public:
    explicit WavDecoder(ByteView file) noexcept : bytes_(file) {}
    ~WavDecoder() override {
        if (opened_) drwav_uninit(&file_);
    }

    Result<SampleFormat> open() override {
        opened_ = drwav_init_memory(&file_, bytes_.data(), bytes_.size(), nullptr) != 0;
        if (!opened_) return unknown_contents(as_text(bytes_), "a WAV, Ogg, FLAC or MP3 sound");
        return SampleFormat{static_cast<int>(file_.sampleRate), file_.channels, file_.totalPCMFrameCount};
    }

    std::size_t decode(std::span<float> samples) override {
        return static_cast<std::size_t>(
            drwav_read_pcm_frames_f32(&file_, samples.size() / file_.channels, samples.data()));
    }

    bool seek(std::uint64_t frame) override { return drwav_seek_to_pcm_frame(&file_, frame) != 0; }

private:
    ByteView bytes_;
    drwav file_{};
    bool opened_ = false;
};

class FlacDecoder final : public SampleDecoder {
public:
    explicit FlacDecoder(ByteView file) noexcept : bytes_(file) {}

    Result<SampleFormat> open() override {
        file_.reset(drflac_open_memory(bytes_.data(), bytes_.size(), nullptr));
        if (!file_) return broken_file("sound", "its FLAC headers cannot be read");
        SampleFormat format{static_cast<int>(file_->sampleRate), file_->channels};
        if (file_->totalPCMFrameCount != 0) format.frames = file_->totalPCMFrameCount;
        return format;
    }

    std::size_t decode(std::span<float> samples) override {
        return static_cast<std::size_t>(
            drflac_read_pcm_frames_f32(file_.get(), samples.size() / file_->channels, samples.data()));
    }

    bool seek(std::uint64_t frame) override {
        return file_->totalPCMFrameCount != 0 && drflac_seek_to_pcm_frame(file_.get(), frame) != 0;
    }

private:
    ByteView bytes_;
    std::unique_ptr<drflac, decltype(&drflac_close)> file_{nullptr, drflac_close};
};

class Mp3Decoder final : public SampleDecoder {
public:
    explicit Mp3Decoder(ByteView file) noexcept : bytes_(file) {}
    ~Mp3Decoder() override {
        if (opened_) drmp3_uninit(&file_);
    }

    Result<SampleFormat> open() override {
        opened_ = drmp3_init_memory(&file_, bytes_.data(), bytes_.size(), nullptr) != 0;
        if (!opened_) return broken_file("sound", "it has no MP3 frame that can be read");
        return SampleFormat{static_cast<int>(file_.sampleRate), static_cast<int>(file_.channels),
                            drmp3_get_pcm_frame_count(&file_)};
    }

    std::size_t decode(std::span<float> samples) override {
        const std::size_t wanted = samples.size() / file_.channels;
        const auto frames = static_cast<std::size_t>(drmp3_read_pcm_frames_f32(&file_, wanted, samples.data()));
        if (frames != 0) return frames;
        const std::size_t silent = std::min(wanted, silence_left_);
        std::ranges::fill(samples.first(silent * file_.channels), 0.0F);
        silence_left_ -= silent;
        return silent;
    }

    /// dr_mp3 seeks by decoding from the start, as opening anew does, but counts the encoder's delay differently.
    bool seek(std::uint64_t /*frame*/) override { return false; }

private:
    ByteView bytes_;
    drmp3 file_{};
    /// A file that was cut without encoding it again starts with frames whose bits lay in the ones before. dr_mp3 drops
    /// those, so silence at the end makes up the stated length.
    std::size_t silence_left_ = std::size_t{10} * 1152;
    bool opened_ = false;
};

}  // namespace

std::unique_ptr<SampleDecoder> make_drlibs_decoder(SoundFormat format, ByteView file) {
    if (format == SoundFormat::flac) return std::make_unique<FlacDecoder>(file);
    if (format == SoundFormat::mp3) return std::make_unique<Mp3Decoder>(file);
    return std::make_unique<WavDecoder>(file);
}

}  // namespace kitloft::detail

#endif

// The only file that calls libsndfile.

#include "formats/audio/sample_decoder.hpp"

#if KITLOFT_HAS_SNDFILE

#include <algorithm>
#include <mutex>
#include <string_view>

#include <sndfile.h>

#include "formats/errors.hpp"

namespace kitloft::detail {
namespace {

class SndfileDecoder final : public SampleDecoder {
public:
    SndfileDecoder(SoundFormat format, JoinedFile file) noexcept : format_(format), bytes_(file) {}

    Result<SampleFormat> open() override {
        SF_VIRTUAL_IO io{on_length, on_seek, on_read, nullptr, on_tell};
        // libsndfile keeps the reason that an open failed in one variable for all threads.
        static std::mutex opening;
        const std::lock_guard lock{opening};
        file_.reset(sf_open_virtual(&io, SFM_READ, &info_, &bytes_));
        if (file_) {
            SampleFormat format{info_.samplerate, info_.channels};
            if (info_.frames != SF_COUNT_MAX) format.frames = static_cast<std::uint64_t>(info_.frames);
            return format;
        }
        if (sf_error(nullptr) == SF_ERR_UNRECOGNISED_FORMAT || bytes_.length() == 0) {
            return unknown_contents(as_text(bytes_.head()), "a WAV, Ogg, FLAC or MP3 sound");
        }
        std::string_view cause = sf_strerror(nullptr);
        if (cause.ends_with('.')) cause.remove_suffix(1);
        return broken_file("sound", cause);
    }

    std::size_t decode(std::span<float> samples) override {
        const sf_count_t got = sf_readf_float(file_.get(), samples.data(), std::ssize(samples) / info_.channels);
        return static_cast<std::size_t>(std::max<sf_count_t>(got, 0));
    }

    bool seek(std::uint64_t frame) override {
        // libsndfile 1.2 lands hundreds of frames off in Vorbis, and cannot seek in some encodings of WAV.
        const auto target = static_cast<sf_count_t>(frame);
        return format_ != SoundFormat::vorbis && sf_seek(file_.get(), target, SEEK_SET) == target;
    }

private:
    static JoinedFile& bytes(void* user) { return *static_cast<JoinedFile*>(user); }
    static sf_count_t on_length(void* user) { return bytes(user).length(); }
    static sf_count_t on_tell(void* user) { return bytes(user).position(); }
    static sf_count_t on_seek(sf_count_t offset, int whence, void* user) { return bytes(user).seek(offset, whence); }
    static sf_count_t on_read(void* out, sf_count_t size, void* user) { return bytes(user).read(out, size); }

    SoundFormat format_;
    JoinedFile bytes_;
    SF_INFO info_{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> file_{nullptr, sf_close};
};

}  // namespace

std::unique_ptr<SampleDecoder> make_sndfile_decoder(const SoundPart& part, JoinedFile file) {
    // libsndfile guesses the length of an MP3 with no header from the sizes of the file and its first frame, and stops
    // there. No bit rate takes three bytes for a frame of samples, so with these zeros the guess is never short.
    file.add_zeros(3 * part.unstated_frames);
    return std::make_unique<SndfileDecoder>(part.format, file);
}

}  // namespace kitloft::detail

#endif

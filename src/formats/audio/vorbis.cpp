// The only file that calls libvorbisfile.

#include "formats/audio/sample_decoder.hpp"

#if KITLOFT_HAS_VORBISFILE

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include "formats/errors.hpp"

namespace kitloft::detail {
namespace {

class VorbisDecoder final : public SampleDecoder {
public:
    explicit VorbisDecoder(JoinedFile file) noexcept : bytes_(file) {}
    ~VorbisDecoder() override {
        if (channels_ != 0) ov_clear(&file_);
    }

    Result<SampleFormat> open() override {
        if (ov_open_callbacks(&bytes_, &file_, nullptr, 0, {on_read, on_seek, nullptr, on_tell}) != 0) {
            return broken_file("sound", "its Vorbis headers cannot be read");
        }
        const vorbis_info& info = *ov_info(&file_, 0);
        channels_ = static_cast<std::size_t>(info.channels);
        return SampleFormat{static_cast<int>(info.rate), info.channels,
                            static_cast<std::uint64_t>(ov_pcm_total(&file_, 0))};
    }

    std::size_t decode(std::span<float> samples) override {
        float** planes = nullptr;
        int link = 0;
        const long got = ov_read_float(&file_, &planes, static_cast<int>(samples.size() / channels_), &link);
        if (got <= 0 || link != 0) return 0;
        const auto frames = static_cast<std::size_t>(got);
        for (std::size_t at = 0; at < frames * channels_; ++at) samples[at] = planes[at % channels_][at / channels_];
        return frames;
    }

    bool seek(std::uint64_t frame) override { return ov_pcm_seek(&file_, static_cast<ogg_int64_t>(frame)) == 0; }

private:
    static JoinedFile& bytes(void* user) { return *static_cast<JoinedFile*>(user); }
    static std::size_t on_read(void* out, std::size_t size, std::size_t count, void* user) {
        return static_cast<std::size_t>(bytes(user).read(out, static_cast<std::int64_t>(size * count))) / size;
    }
    static int on_seek(void* user, ogg_int64_t offset, int whence) {
        return bytes(user).seek(offset, whence) < 0 ? -1 : 0;
    }
    static long on_tell(void* user) { return static_cast<long>(bytes(user).position()); }

    JoinedFile bytes_;
    OggVorbis_File file_{};
    std::size_t channels_ = 0;
};

}  // namespace

std::unique_ptr<SampleDecoder> make_vorbis_decoder(JoinedFile file) {
    return std::make_unique<VorbisDecoder>(file);
}

}  // namespace kitloft::detail

#endif

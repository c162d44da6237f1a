// The only file that calls opusfile.

#include "formats/audio/sample_decoder.hpp"

#if KITLOFT_HAS_OPUSFILE

#include <algorithm>

#include <opusfile.h>

#include "formats/errors.hpp"

namespace kitloft::detail {
namespace {

class OpusFileDecoder final : public SampleDecoder {
public:
    explicit OpusFileDecoder(ByteView file) noexcept : bytes_(file) {}

    Result<SampleFormat> open() override {
        file_.reset(op_open_memory(reinterpret_cast<const unsigned char*>(bytes_.data()), bytes_.size(), nullptr));
        if (!file_) return broken_file("sound", "its Opus headers cannot be read");
        constexpr int decoded_rate = 48000;
        return SampleFormat{decoded_rate, op_channel_count(file_.get(), 0),
                            static_cast<std::uint64_t>(op_pcm_total(file_.get(), 0))};
    }

    std::size_t decode(std::span<float> samples) override {
        int link = 0;
        const int frames = op_read_float(file_.get(), samples.data(), static_cast<int>(samples.size()), &link);
        return link == 0 ? static_cast<std::size_t>(std::max(frames, 0)) : 0;
    }

    bool seek(std::uint64_t frame) override { return op_pcm_seek(file_.get(), static_cast<ogg_int64_t>(frame)) == 0; }

private:
    ByteView bytes_;
    std::unique_ptr<OggOpusFile, decltype(&op_free)> file_{nullptr, op_free};
};

}  // namespace

std::unique_ptr<SampleDecoder> make_opus_decoder(ByteView file) {
    return std::make_unique<OpusFileDecoder>(file);
}

}  // namespace kitloft::detail

#endif

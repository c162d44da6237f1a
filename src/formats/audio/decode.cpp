#include "formats/audio/decode.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <mutex>

#include "formats/errors.hpp"

#if KITLOFT_HAS_SNDFILE
#include <sndfile.h>
#endif

namespace kitloft::detail {

#if KITLOFT_HAS_SNDFILE

namespace {

// libsndfile takes a file that is cut short for a shorter sound, so the containers' own sizes are checked here.

bool wav_is_cut(std::string_view file) {
    for (std::uint64_t at = 12; at + 8 <= file.size();) {
        std::uint64_t size = 0;
        for (int i = 7; i >= 4; --i) size = size << 8U | static_cast<unsigned char>(file[at + i]);
        // A program that writes to a pipe cannot go back, and leaves a huge size here.
        constexpr std::uint64_t unknown_size = 0x7FFF0000;
        if (file.substr(at, 4) == "data") return size < unknown_size && at + 8 + size > file.size();
        at += 8 + size + size % 2;
    }
    return false;
}

bool ogg_is_cut(std::string_view file) {
    constexpr std::size_t header = 27;
    while (file.starts_with("OggS")) {
        if (file.size() < header) return true;
        const std::size_t segments = static_cast<unsigned char>(file[header - 1]);
        std::size_t page = header + segments;
        for (const char size : file.substr(header, segments)) page += static_cast<unsigned char>(size);
        if (page > file.size()) return true;
        file.remove_prefix(page);
    }
    return !file.empty() && std::string_view{"OggS"}.starts_with(file);
}

std::int16_t to_16_bits(float sample) {
    return std::isnan(sample) ? std::int16_t{0}
                              : static_cast<std::int16_t>(std::lrint(std::clamp(sample * 32768, -32768.0F, 32767.0F)));
}

class SoundFile final : public AudioDecoder {
public:
    explicit SoundFile(SharedBytes bytes) : bytes_(std::move(bytes)) {}

    Result<void> open() {
        SF_VIRTUAL_IO io{on_length, on_seek, on_read, nullptr, on_tell};
        // libsndfile keeps the reason that an open failed in one variable for all threads.
        static std::mutex opening;
        const std::lock_guard lock{opening};
        file_.reset(sf_open_virtual(&io, SFM_READ, &info_, this));
        if (file_) return {};
        if (sf_error(nullptr) == SF_ERR_UNRECOGNISED_FORMAT || bytes_.bytes().empty()) {
            return unknown_contents(as_text(bytes_.bytes()), "a WAV, Ogg, FLAC or MP3 sound");
        }
        std::string_view cause = sf_strerror(nullptr);
        if (cause.ends_with('.')) cause.remove_suffix(1);
        return broken_file("sound", cause);
    }

    [[nodiscard]] const SF_INFO& info() const { return info_; }
    [[nodiscard]] int container() const { return info_.format & SF_FORMAT_TYPEMASK; }

    /// By way of floats, since libsndfile's own conversion neither scales float files nor clips lossy ones.
    std::size_t read(std::span<std::int16_t> samples) override {
        const auto channels = static_cast<std::size_t>(info_.channels);
        const std::size_t wanted = samples.size() / channels;
        std::size_t done = 0;
        while (done < wanted) {
            const auto step = static_cast<sf_count_t>(std::min(wanted - done, floats_.size() / channels));
            const sf_count_t got = sf_readf_float(file_.get(), floats_.data(), step);
            if (got <= 0) break;
            std::ranges::transform(std::span{floats_}.first(got * channels), &samples[done * channels], to_16_bits);
            done += got;
        }
        return done;
    }

    bool seek(std::size_t frame) override {
        const auto target = static_cast<sf_count_t>(frame);
        return target >= 0 && target <= info_.frames && sf_seek(file_.get(), target, SEEK_SET) == target;
    }

private:
    static SoundFile& self(void* user) { return *static_cast<SoundFile*>(user); }
    static sf_count_t on_length(void* user) { return static_cast<sf_count_t>(self(user).bytes_.size()); }
    static sf_count_t on_tell(void* user) { return self(user).position_; }

    static sf_count_t on_seek(sf_count_t offset, int whence, void* user) {
        const sf_count_t from = whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? on_tell(user) : on_length(user));
        if (offset < -from || offset > SF_COUNT_MAX - from) return -1;
        return self(user).position_ = from + offset;
    }

    static sf_count_t on_read(void* out, sf_count_t size, void* user) {
        SoundFile& file = self(user);
        const sf_count_t got = std::min(size, on_length(user) - file.position_);
        if (got <= 0) return 0;
        std::copy_n(file.bytes_.data() + file.position_, got, static_cast<std::byte*>(out));
        file.position_ += got;
        return got;
    }

    SharedBytes bytes_;
    sf_count_t position_ = 0;
    SF_INFO info_{};
    std::array<float, 4096> floats_{};  // libsndfile allows at most 1,024 channels.
    std::unique_ptr<SNDFILE, decltype(&sf_close)> file_{nullptr, sf_close};
};

class EncodedFile final : public EncodedAudio {
public:
    explicit EncodedFile(SharedBytes bytes) : bytes_(std::move(bytes)) {}

    [[nodiscard]] Result<std::unique_ptr<AudioDecoder>> open() const override {
        auto file = std::make_unique<SoundFile>(bytes_);
        if (auto opened = file->open(); !opened) return opened.error();
        return file;
    }

private:
    SharedBytes bytes_;
};

Result<void> open_whole(SoundFile& file, ByteView bytes) {
    const std::string_view text = as_text(bytes);
    if (text.starts_with("RIFF") && wav_is_cut(text)) return broken_file("WAV", cut_short);
    if (ogg_is_cut(text)) return broken_file("Ogg", cut_short);
    return file.open();
}

/// False for a recording that was piped to its encoder.
bool length_is_known(const SoundFile& file) {
    return file.info().frames != SF_COUNT_MAX;
}

constexpr std::size_t frames_at_a_time = 16384;

}  // namespace

Result<AudioClip> decode_audio(ByteView bytes, const FormatLimits& limits) {
    SoundFile file{{bytes, nullptr}};
    if (auto opened = open_whole(file, bytes); !opened) return opened.error();
    AudioClip clip{file.info().samplerate, file.info().channels};
    const auto channels = static_cast<std::size_t>(clip.channels);
    const std::size_t most_frames = limits.decoded_audio_bytes / (channels * sizeof(std::int16_t));
    const auto too_long = [&] {
        return past_limit("the sound needs too many bytes when decoded whole, as an AudioStream would not",
                          "decoded_audio_bytes", limits.decoded_audio_bytes);
    };
    const std::uint64_t promised = length_is_known(file) ? file.info().frames : 0;
    if (promised > most_frames) return too_long();

    // Memory is touched only as sound arrives, so a header that lies about the length costs nothing.
    clip.samples.reserve(promised * channels);
    std::vector<std::int16_t> part(frames_at_a_time * channels);
    while (const std::size_t got = file.read(part)) {
        if (clip.frames() + got > most_frames) return too_long();
        clip.samples.insert(clip.samples.end(), part.data(), part.data() + got * channels);
    }
    // An MP3 only estimates its length, and Ogg encoders may be out by part of a packet.
    const bool exact = file.container() == SF_FORMAT_FLAC;
    if ((exact || file.container() == SF_FORMAT_OGG) && clip.frames() + (exact ? 0 : 1024) < promised) {
        return broken_file("sound", "only " + std::to_string(clip.frames()) + " of its " + std::to_string(promised) +
                                        " frames are whole");
    }
    return clip;
}

Result<AudioStream> stream_audio(const SharedBytes& bytes) {
    SoundFile file{bytes};
    if (auto opened = open_whole(file, bytes.bytes()); !opened) return opened.error();
    AudioStream stream{file.info().samplerate, file.info().channels, 0, std::make_shared<EncodedFile>(bytes)};
    std::vector<std::int16_t> part(frames_at_a_time * stream.channels);
    if (!length_is_known(file)) {
        while (const std::size_t got = file.read(part)) stream.frames += got;
        return stream;
    }
    stream.frames = static_cast<std::size_t>(file.info().frames);
    if (file.container() == SF_FORMAT_FLAC && stream.frames > 0 &&
        !(file.seek(stream.frames - 1) && file.read(part) == 1)) {
        return broken_file("FLAC", cut_short);
    }
    return stream;
}

#else

Result<AudioClip> decode_audio(ByteView /*bytes*/, const FormatLimits& /*limits*/) {
    return missing_library("reading sound", "libsndfile");
}

Result<AudioStream> stream_audio(const SharedBytes& /*bytes*/) {
    return missing_library("reading sound", "libsndfile");
}

#endif

}  // namespace kitloft::detail

#include "formats/audio/sound_file.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/errors.hpp"

namespace kitloft::detail {
namespace {

std::int16_t to_16_bits(float sample) {
    return std::isnan(sample) ? std::int16_t{0}
                              : static_cast<std::int16_t>(std::lrint(std::clamp(sample * 32768, -32768.0F, 32767.0F)));
}

/// Null if this build has no library for the format.
std::unique_ptr<SampleDecoder> make_decoder([[maybe_unused]] const SoundPart& part,
                                            [[maybe_unused]] const JoinedFile& file) {
#if KITLOFT_HAS_SNDFILE
    return make_sndfile_decoder(part, file);
#else
#if KITLOFT_HAS_VORBISFILE
    if (part.format == SoundFormat::vorbis) return make_vorbis_decoder(file);
#endif
#if KITLOFT_HAS_OPUSFILE
    if (part.format == SoundFormat::opus) return make_opus_decoder(file.head());
#endif
#if KITLOFT_HAS_DRLIBS
    if (part.format != SoundFormat::vorbis && part.format != SoundFormat::opus) {
        return make_drlibs_decoder(part.format, file.head());
    }
#endif
    return nullptr;
#endif
}

Error missing_decoder(SoundFormat format) {
    if (format == SoundFormat::vorbis) return missing_library("reading Vorbis", "libsndfile or libvorbis");
    if (format == SoundFormat::opus) return missing_library("reading Opus", "libsndfile or opusfile");
    return missing_library("reading sound", "libsndfile or dr_libs");
}

}  // namespace

Result<SoundFile> SoundFile::open(const SoundPart& part) {
    SoundFile file{part};
    file.decoder_ = make_decoder(part, JoinedFile{part.file.bytes()});
    if (!file.decoder_) return missing_decoder(part.format);
    const Result<SampleFormat> format = file.decoder_->open();
    if (!format) return format.error();
    if (format->sample_rate < 1 || format->channels < 1 || format->channels > most_sound_channels) {
        return broken_file("sound", "its sample rate or number of channels is impossible");
    }
    file.sample_rate_ = format->sample_rate;
    file.channels_ = format->channels;
    file.stated_frames_ = part.unstated_frames != 0 ? part.unstated_frames : format->frames;
    return file;
}

std::span<const float> SoundFile::decode(std::uint64_t frames) {
    const auto channels = static_cast<std::size_t>(channels_);
    const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(frames, floats_.size() / channels));
    return std::span{floats_}.first(decoder_->decode(std::span{floats_}.first(wanted * channels)) * channels);
}

std::size_t SoundFile::read(std::span<std::int16_t> samples) {
    const auto channels = static_cast<std::size_t>(channels_);
    const std::uint64_t start = position_;
    const std::uint64_t end =
        std::min<std::uint64_t>(start + samples.size() / channels, stated_frames_.value_or(UINT64_MAX));
    while (position_ < end) {
        const std::span<const float> decoded = decode(end - position_);
        if (decoded.empty()) break;
        std::ranges::transform(decoded, samples.begin(), to_16_bits);
        samples = samples.subspan(decoded.size());
        position_ += decoded.size() / channels;
    }
    return static_cast<std::size_t>(position_ - start);
}

std::uint64_t SoundFile::skip(std::uint64_t frames) {
    const std::uint64_t start = position_;
    const std::uint64_t end = start + std::min(frames, stated_frames_.value_or(UINT64_MAX) - start);
    while (position_ < end) {
        const std::size_t samples = decode(end - position_).size();
        if (samples == 0) break;
        position_ += samples / static_cast<std::size_t>(channels_);
    }
    return position_ - start;
}

bool SoundFile::seek(std::uint64_t frame) {
    if (frame > stated_frames_.value_or(UINT64_MAX)) return false;
    if (frame == position_) return true;
    if (frame == stated_frames_ || decoder_->seek(frame)) {
        position_ = frame;
        return true;
    }
    if (!restart_near(frame)) return false;
    skip(frame - position_);
    return position_ == frame;
}

/// Opens the file again at or before `frame`. For Vorbis that is a file of the headers and the pages from there on,
/// whose length tells where it begins.
bool SoundFile::restart_near(std::uint64_t frame) {
    const auto adopt = [this](std::unique_ptr<SampleDecoder> decoder, std::uint64_t position) {
        decoder_ = std::move(decoder);
        position_ = position;
    };
    const std::uint64_t length = stated_frames_.value_or(0);
    const auto page = std::find_if(part_->seek_points.rbegin(), part_->seek_points.rend(),
                                   [&](const OggSeekPoint& point) { return point.frames_after >= length - frame; });
    if (part_->format == SoundFormat::vorbis && page != part_->seek_points.rend()) {
        const ByteView bytes = part_->file.bytes();
        auto rest = make_decoder(*part_, JoinedFile{bytes.first(part_->header_bytes), bytes.subspan(page->offset)});
        if (const Result<SampleFormat> format = rest->open()) {
            const std::uint64_t frames_left = format->frames.value_or(UINT64_MAX);
            if (frames_left <= length && length - frames_left <= frame) {
                adopt(std::move(rest), length - frames_left);
                return true;
            }
        }
    }
    auto whole = make_decoder(*part_, JoinedFile{part_->file.bytes()});
    if (!whole->open()) return false;
    adopt(std::move(whole), 0);
    return true;
}

}  // namespace kitloft::detail

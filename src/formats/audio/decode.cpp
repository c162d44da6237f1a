#include "formats/audio/decode.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <kitloft/demux/detail/demux.hpp>

#include "formats/audio/sound_file.hpp"
#include "formats/audio/tracker.hpp"
#include "formats/audio/tracker_layout.hpp"
#include "formats/bytes.hpp"
#include "formats/errors.hpp"

namespace kitloft::detail {
namespace {

/// The parts of a stream, with the frame at which each ends.
struct StreamParts {
    std::vector<SoundPart> parts;
    std::vector<std::uint64_t> ends;
    std::size_t channels = 1;
};

/// Decodes the parts one after another, with one open at a time.
class PartsDecoder final : public AudioDecoder {
public:
    explicit PartsDecoder(std::shared_ptr<const StreamParts> sound) noexcept : sound_(std::move(sound)) {}

    Result<void> open(std::size_t part) {
        Result<SoundFile> file = SoundFile::open(sound_->parts[part]);
        if (!file) return file.error();
        file_ = std::move(*file);
        part_ = part;
        return {};
    }

    std::size_t read(std::span<std::int16_t> samples) override {
        const std::size_t channels = sound_->channels;
        std::size_t done = file_->read(samples);
        while (done < samples.size() / channels && part_ + 1 < sound_->parts.size() && open(part_ + 1)) {
            done += file_->read(samples.subspan(done * channels));
        }
        return done;
    }

    bool seek(std::size_t frame) override {
        const std::vector<std::uint64_t>& ends = sound_->ends;
        if (frame > ends.back()) return false;
        const auto part =
            static_cast<std::size_t>(std::upper_bound(ends.begin(), ends.end() - 1, frame) - ends.begin());
        return (part == part_ || open(part)) && file_->seek(frame - (part == 0 ? 0 : ends[part - 1]));
    }

private:
    std::shared_ptr<const StreamParts> sound_;
    std::optional<SoundFile> file_;
    std::size_t part_ = 0;
};

class EncodedFile final : public EncodedAudio {
public:
    explicit EncodedFile(StreamParts sound) : sound_(std::make_shared<const StreamParts>(std::move(sound))) {}

    [[nodiscard]] Result<std::unique_ptr<AudioDecoder>> open() const override {
        auto decoder = std::make_unique<PartsDecoder>(sound_);
        if (const Result<void> opened = decoder->open(0); !opened) return opened.error();
        return decoder;
    }

private:
    std::shared_ptr<const StreamParts> sound_;
};

/// `Sound` is an `AudioClip` or an `AudioStream`. It takes its rate and channels from the first part.
template <class Sound>
Result<SoundFile> open_part(const std::vector<SoundPart>& parts, std::size_t index, Sound& sound) {
    Result<SoundFile> file = SoundFile::open(parts[index]);
    if (!file) return file;
    if (index == 0) {
        sound.sample_rate = file->sample_rate();
        sound.channels = file->channels();
    }
    if (sound.sample_rate != file->sample_rate() || sound.channels != file->channels()) return sound_format_changes();
    return file;
}

Result<void> require_whole(const SoundPart& part, const SoundFile& file, std::uint64_t decoded_frames) {
    // An Ogg encoder may be out by part of a packet.
    const bool is_exact = part.format != SoundFormat::vorbis && part.format != SoundFormat::opus;
    const std::uint64_t stated = file.stated_frames().value_or(0);
    if (decoded_frames + (is_exact ? 0 : 1024) >= stated) return {};
    return broken_file(
        "sound", "only " + std::to_string(decoded_frames) + " of its " + std::to_string(stated) + " frames are whole");
}

/// The length of a part. Its data has been checked, so only its end is decoded, to see that the length is true.
std::uint64_t measure_part(const SoundPart& part, SoundFile& file) {
    const std::uint64_t stated = file.stated_frames().value_or(0);
    // These have no checksums, and were measured by their sizes.
    if (stated != 0 && (part.format == SoundFormat::wav || part.format == SoundFormat::mp3)) return stated;
    std::uint64_t start = stated - std::min<std::uint64_t>(stated, 4096);
    if (!file.seek(start)) {
        start = 0;
        if (!file.seek(0)) return 0;
    }
    return start + file.skip(UINT64_MAX);
}

template <class Sound>
void set_loop_points(LoadContext& in, const StatedLoop& loop, const SoundPart& first, std::size_t frames,
                     Sound& sound) {
    // Opus counts at 48 kHz, whatever rate it is decoded at.
    const std::uint64_t step = first.format == SoundFormat::opus ? std::max(48000 / sound.sample_rate, 1) : 1;
    const std::uint64_t start = loop.start_frame / step;
    const std::uint64_t end = loop.end_frame == 0 ? frames : loop.end_frame / step;
    if (start == 0 && end == frames) return;
    const bool is_empty = start >= std::min<std::uint64_t>(end, frames);
    // Programs differ over whether the last frame is part of the loop.
    if (is_empty || end > frames + 1) {
        in.warn("the loop from frame " + std::to_string(start) + " to " + std::to_string(end) +
                " does not fit in its " + std::to_string(frames) + " frames, so " +
                (is_empty ? "the whole sound loops" : "it ends with the sound") + ". Set the loop points again.");
    }
    if (is_empty) return;
    sound.loop_start_frame = static_cast<std::size_t>(start);
    sound.loop_end_frame = end < frames ? static_cast<std::size_t>(end) : 0;
}

Error too_long_for_a_clip(const FormatLimits& limits) {
    return past_limit("the sound needs too many bytes when decoded whole, as an AudioStream would not",
                      "decoded_audio_bytes", limits.decoded_audio_bytes);
}

Result<void> append_part(const SoundPart& part, SoundFile& file, const FormatLimits& limits, AudioClip& clip) {
    const auto channels = static_cast<std::size_t>(clip.channels);
    const std::size_t before = clip.frames();
    const std::size_t most_frames = limits.decoded_audio_bytes / (channels * sizeof(std::int16_t));
    const std::uint64_t stated = file.stated_frames().value_or(0);
    if (stated > most_frames - before) return too_long_for_a_clip(limits);

    // The length may be a lie, so no more is reserved than ordinary compression could hold.
    constexpr std::uint64_t samples_per_byte = 64;
    if (before == 0)
        clip.samples.reserve(
            static_cast<std::size_t>(std::min(stated * channels, samples_per_byte * part.file.size())));
    std::vector<std::int16_t> block(4096 * channels);
    while (const std::size_t got = file.read(block)) {
        if (clip.frames() + got > most_frames) return too_long_for_a_clip(limits);
        clip.samples.insert(clip.samples.end(), block.data(), block.data() + got * channels);
        // A decoder would go on after a bad packet, and leave a hole. A stream ends there too.
        if (got * channels < block.size()) break;
    }
    return require_whole(part, file, clip.frames() - before);
}

/// For a stream whose length is exact.
Result<AudioClip> decode_whole_stream(LoadContext& in, const AudioStream& stream, const FormatLimits& limits) {
    const auto channels = static_cast<std::size_t>(stream.channels);
    if (stream.frames > limits.decoded_audio_bytes / (channels * sizeof(std::int16_t)))
        return too_long_for_a_clip(limits);
    const Result<std::unique_ptr<AudioDecoder>> decoder = stream.open();
    if (!decoder) return decoder.error();
    AudioClip clip{stream.sample_rate, stream.channels, std::vector<std::int16_t>(stream.frames * channels),
                   stream.loop_start_frame, stream.loop_end_frame};
    (*decoder)->read(clip.samples);
    in.set_size_bytes(std::span{clip.samples}.size_bytes());
    return clip;
}

/// For a file that has turned out not to be tracker music, which may still be named as that.
Result<DemuxedSound> demux_sampled_sound(LoadContext& in) {
    Result<DemuxedSound> sound = demux_sound(in);
    if (sound && sound->parts.front().format == SoundFormat::other && is_named_as_module(in)) {
        return unknown_contents(as_text(in.bytes()), tracker_description);
    }
    return sound;
}

}  // namespace

Result<AudioClip> decode_audio(LoadContext& in, const FormatLimits& limits) {
    if (const std::optional<Result<AudioStream>> music = stream_tracker_module(in, limits)) {
        if (!*music) return music->error();
        return decode_whole_stream(in, **music, limits);
    }
    const Result<DemuxedSound> sound = demux_sampled_sound(in);
    if (!sound) return sound.error();
    AudioClip clip;
    for (std::size_t index = 0; index < sound->parts.size(); ++index) {
        Result<SoundFile> file = open_part(sound->parts, index, clip);
        if (!file) return file.error();
        if (const Result<void> added = append_part(sound->parts[index], *file, limits, clip); !added)
            return added.error();
    }
    clip.samples.shrink_to_fit();
    set_loop_points(in, sound->loop, sound->parts.front(), clip.frames(), clip);
    in.set_size_bytes(std::span{clip.samples}.size_bytes());
    return clip;
}

Result<AudioStream> stream_audio(LoadContext& in, const FormatLimits& limits) {
    if (std::optional<Result<AudioStream>> music = stream_tracker_module(in, limits)) return std::move(*music);
    Result<DemuxedSound> sound = demux_sampled_sound(in);
    if (!sound) return sound.error();
    AudioStream stream;
    std::vector<std::uint64_t> ends;
    for (std::size_t index = 0; index < sound->parts.size(); ++index) {
        Result<SoundFile> file = open_part(sound->parts, index, stream);
        if (!file) return file.error();
        const std::uint64_t frames = measure_part(sound->parts[index], *file);
        if (const Result<void> whole = require_whole(sound->parts[index], *file, frames); !whole) return whole.error();
        stream.frames += static_cast<std::size_t>(frames);
        ends.push_back(stream.frames);
    }
    set_loop_points(in, sound->loop, sound->parts.front(), stream.frames, stream);
    stream.encoded = std::make_shared<EncodedFile>(
        StreamParts{std::move(sound->parts), std::move(ends), static_cast<std::size_t>(stream.channels)});
    return stream;
}

}  // namespace kitloft::detail

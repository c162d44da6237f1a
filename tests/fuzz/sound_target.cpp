#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/media.hpp>

#include "demux/ogg_page.hpp"
#include "formats/audio/tracker_layout.hpp"
#include "fuzz/targets.hpp"

/// libsndfile 1.2 does not free what libvorbis holds when it refuses a Vorbis header.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): LeakSanitizer chooses the name.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libvorbis.so";
}

namespace fuzz {
namespace {

using namespace kitloft;

constexpr std::size_t most_sound_samples = std::size_t{1} << 17U;

/// A fuzzer could not find the checksums of Ogg pages. The copy has no spare room, so that reading past its end is
/// caught.
std::vector<char> with_right_checksums(std::string_view input) {
    std::string file;
    while (input.starts_with("OggS")) {
        const std::optional<detail::demux::OggPage> page = detail::demux::OggPage::at_start_of(input);
        if (!page) break;
        page->append_to(file, page->serial(), page->ends_stream());
        input.remove_prefix(page->bytes().size());
    }
    file += input;
    return {file.begin(), file.end()};
}

template <class Sound>
std::string sound_fault(const Handle<Sound>& sound, std::size_t frames) {
    if (!sound.ready()) {
        const std::string& message = sound.error()->message;
        if (message.empty()) return "a failure has no message";
        return message.starts_with("input.mp3: loading threw an exception") ? message : "";
    }
    if (sound->sample_rate <= 0 || sound->channels <= 0) return "a sound has no rate or no channels";
    if (sound->loop_start_frame == 0 && sound->loop_end_frame == 0) return {};
    const std::size_t end = sound->loop_end_frame != 0 ? sound->loop_end_frame : frames;
    return sound->loop_start_frame < end && end <= frames ? "" : "a loop lies outside its sound";
}

/// `clip` is null if the file did not load as one.
std::string decoder_fault(const AudioStream& stream, const AudioClip* clip) {
    const Result<std::unique_ptr<AudioDecoder>> decoder = stream.open();
    if (!decoder) return "a stream that loaded cannot be opened";
    std::vector<std::int16_t> samples(most_sound_samples);
    samples.resize((*decoder)->read(samples) * static_cast<std::size_t>(stream.channels));
    if (clip != nullptr && samples != clip->samples) return "a clip and a stream have different samples";
    for (const std::size_t frame : {stream.frames / 2, stream.loop_start_frame}) {
        if ((*decoder)->seek(frame)) (*decoder)->read(samples);
    }
    return {};
}

}  // namespace

Outcome sound(std::string_view input) {
    const auto files = std::make_shared<MemorySource>();
    // The contents decide the format. This name also has junk searched for MPEG frames.
    files->write("input.mp3", SharedBytes::own(with_right_checksums(input)));
    Assets assets{{.workers = 0, .log = {.level = LogLevel::off}}};
    add_format_loaders(assets, {.decoded_audio_bytes = most_sound_samples * sizeof(std::int16_t)});
    if (!assets.mount(std::shared_ptr<Source>{files})) return {false, "the files cannot be mounted"};

    const Handle<AudioClip> clip = assets.load_now<AudioClip>("input.mp3");
    const Handle<AudioStream> stream = assets.load_now<AudioStream>("input.mp3");
    std::string fault = sound_fault(clip, clip.ready() ? clip->frames() : 0);
    if (fault.empty()) fault = sound_fault(stream, stream.ready() ? stream->frames : 0);
    // Tracker music may vary at random.
    const bool repeats = clip.ready() && !detail::measure_tracker_module(input, false, 0);
    if (fault.empty() && stream.ready()) fault = decoder_fault(*stream, repeats ? clip.get() : nullptr);
    return {clip.ready() && stream.ready(), fault};
}

}  // namespace fuzz

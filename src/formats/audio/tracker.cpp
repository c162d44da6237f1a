#include "formats/audio/tracker.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include "formats/audio/openmpt.hpp"
#include "formats/audio/tracker_layout.hpp"
#include "formats/bytes.hpp"
#include "formats/errors.hpp"

namespace kitloft::detail {
namespace {

/// No real module comes near this. Only patterns or samples that share their data can.
std::uint64_t plausible_module_bytes(std::uint64_t file_bytes) {
    return (std::uint64_t{128} << 20U) + 32 * file_bytes;
}

/// Whether a header or pattern lies deep in zeros that end the file. Zeros in samples may be silence.
bool is_zero_filled_module(std::string_view file) {
    // More than the empty rows of any pattern, or the empty headers of any instrument.
    constexpr std::size_t most_zeros_in_data = 2048;
    const std::string_view written = file.substr(0, file.find_last_not_of('\0') + 1 + most_zeros_in_data);
    if (written.size() == file.size()) return false;
    const std::optional<TrackerLayout> layout =
        measure_tracker_module(written, true, plausible_module_bytes(file.size()));
    return layout && layout->is_cut_outside_samples;
}

Result<void> check_module_layout(LoadContext& in, const TrackerLayout& layout, const FormatLimits& limits) {
    // Converters and rippers have left many modules that lack the last few bytes of their last sample.
    constexpr std::uint64_t most_forgiven_bytes = 64;
    const std::string format = std::string{layout.format} + " music";
    const std::uint64_t size = in.bytes().size();
    if (layout.is_cut_outside_samples || layout.file_bytes > size + most_forgiven_bytes) {
        return broken_file(format, std::string{cut_short} + ", with " + std::to_string(size) + " of at least " +
                                       std::to_string(layout.file_bytes) + " bytes");
    }
    if (is_zero_filled_module(as_text(in.bytes()))) return broken_file(format, "it has zeros in the place of its end");
    const std::string needs = "its patterns and samples unpack to " + std::to_string(layout.memory_bytes) + " bytes";
    if (layout.memory_bytes > limits.decoded_audio_bytes) {
        return past_limit(needs, "decoded_audio_bytes", limits.decoded_audio_bytes);
    }
    if (layout.memory_bytes > plausible_module_bytes(size)) {
        return broken_file(format, needs + ", far more than a file of its size holds");
    }
    if (layout.file_bytes > size) {
        in.warn("its last " + std::to_string(layout.file_bytes - size) +
                " bytes are missing. Save it again from a tracker.");
    }
    if (layout.has_outside_samples) {
        in.warn("some of its samples are kept in other files, and are silent. Save it with its samples inside.");
    }
    return {};
}

}  // namespace

bool is_named_as_module(const AssetFile& file) {
    const std::string extension = file.extension();
    return extension == "mod" || extension == "s3m" || extension == "xm" || extension == "it" || extension == "mptm";
}

std::optional<Result<AudioStream>> stream_tracker_module(LoadContext& in, const FormatLimits& limits) {
    const std::string_view file = as_text(in.bytes());
    const std::optional<TrackerLayout> layout =
        measure_tracker_module(file, is_named_as_module(in), plausible_module_bytes(file.size()));
    if (!layout) return std::nullopt;
    if (const Result<void> sound = check_module_layout(in, *layout, limits); !sound)
        return Result<AudioStream>{sound.error()};
    return stream_with_openmpt(in.share_bytes());
}

}  // namespace kitloft::detail

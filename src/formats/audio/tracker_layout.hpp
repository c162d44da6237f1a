#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace kitloft::detail {

inline constexpr std::string_view tracker_description = "tracker music (MOD, S3M, XM, IT or MPTM)";

/// What the headers of a tracker module say of its size. libopenmpt has no limit on memory, and plays what there is of
/// a file that is cut short, so both are checked before it sees one.
struct TrackerLayout {
    std::string_view format;              ///< "MOD", "S3M", "XM" or "IT". An MPTM file is laid out as an IT.
    std::uint64_t file_bytes = 0;         ///< Where its last pattern or sample ends.
    std::uint64_t memory_bytes = 0;       ///< About what its patterns and samples unpack to. They may share their data.
    bool is_cut_outside_samples = false;  ///< A header or pattern is not whole, so the sizes above may be far too low.
    bool has_outside_samples = false;     ///< Some samples are in other files, as MPTM allows.
};

/// Nothing if the file is not a module. A MOD's signature is weak or absent, so one is looked for only if `may_be_mod`.
/// It may stop counting once past `most_memory_bytes`.
[[nodiscard]] std::optional<TrackerLayout> measure_tracker_module(std::string_view file, bool may_be_mod,
                                                                  std::uint64_t most_memory_bytes);

}  // namespace kitloft::detail

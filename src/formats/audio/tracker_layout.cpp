#include "formats/audio/tracker_layout.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

#include "formats/bytes.hpp"

namespace kitloft::detail {
namespace {

/// One channel of one row, in libopenmpt.
constexpr std::uint64_t pattern_cell_bytes = 6;

/// Reads a module's fields, and adds up what they describe. Fields past the end of the file are 0.
struct ModuleWalk {
    std::string_view file;
    TrackerLayout layout;

    [[nodiscard]] std::string_view text(std::uint64_t at, std::size_t size) const {
        return at < file.size() ? file.substr(static_cast<std::size_t>(at), size) : std::string_view{};
    }
    [[nodiscard]] std::uint64_t number(std::uint64_t at, std::size_t size) const {
        return little_endian_at(text(at, size), 0, size);
    }
    [[nodiscard]] bool is_cut() const { return layout.is_cut_outside_samples; }

    /// Records that the file should have these bytes of a sample, and returns where they end.
    std::uint64_t need_sound(std::uint64_t at, std::uint64_t size) {
        if (size != 0) layout.file_bytes = std::max(layout.file_bytes, at + size);
        return at + size;
    }

    /// The same for a header or pattern.
    std::uint64_t need(std::uint64_t at, std::uint64_t size) {
        if (size != 0 && at + size > file.size()) layout.is_cut_outside_samples = true;
        return need_sound(at, size);
    }

    /// ModPlug's ADPCM is a table of 16 steps, and then half a byte a frame.
    std::uint64_t add_sample(std::uint64_t at, std::uint64_t bytes, bool is_adpcm) {
        layout.memory_bytes += bytes;
        return need_sound(at, is_adpcm && bytes != 0 ? 16 + (bytes + 1) / 2 : bytes);
    }
};

/// 0 if it is not the signature of a MOD.
std::uint64_t mod_channels(std::string_view tag) {
    if (tag.size() < 4 || tag.find(' ') != std::string_view::npos) return 0;
    const auto digit = [&](std::size_t at) -> std::uint64_t {
        return tag[at] >= '0' && tag[at] <= '9' ? tag[at] - '0' : 0;
    };
    const auto is_among = [&](std::string_view tags) { return tags.find(tag) != std::string_view::npos; };
    // FLT8 keeps each pattern as two of four channels, and counts them so.
    if (is_among("M.K. M!K! M&K! N.T. PATT NSMS LARD FEST FLT4 FLT8 EXO4 EXO8")) return 4;
    if (is_among("OKTA OCTA CD81")) return 8;
    if (tag == "CD61") return 6;
    if (tag.ends_with("CHN")) return digit(0);
    if (tag.ends_with("CH") || tag.ends_with("CN")) return 10 * digit(0) + digit(1);
    return tag.starts_with("TDZ") || tag.starts_with("FA0") ? digit(3) : 0;
}

/// The first MODs have 15 samples and no signature.
bool looks_like_soundtracker(const ModuleWalk& walk) {
    for (std::uint64_t header = 20; header < 470; header += 30) {
        if (walk.number(header + 24, 1) > 15 || walk.number(header + 25, 1) > 64) return false;
    }
    const std::string_view orders = walk.text(472, 128);
    return orders.size() == 128 && walk.number(470, 1) - 1 < 128 &&
           std::ranges::all_of(orders, [](unsigned char pattern) { return pattern < 64; });
}

/// Returns the layout once the samples of a MOD, which start at `at`, are added.
TrackerLayout with_mod_samples(ModuleWalk walk, std::uint64_t samples, std::uint64_t at) {
    for (std::uint64_t header = 20; header < 20 + 30 * samples; header += 30) {
        const std::uint64_t words = walk.number(header + 22, 1) << 8U | walk.number(header + 23, 1);
        const bool is_adpcm = walk.text(at, 5) == "ADPCM";
        // One word stands for no sample, and need not be there.
        if (words > 1) at = walk.add_sample(at + (is_adpcm ? 5 : 0), 2 * words, is_adpcm);
    }
    return walk.layout;
}

/// Ice Tracker and SoundTracker 2.6 store tracks of one channel, and each order names four of them.
TrackerLayout measure_mod_of_tracks(std::string_view file) {
    ModuleWalk walk{file, {"MOD"}};
    walk.layout.memory_bytes = walk.number(950, 1) * 64 * 4 * pattern_cell_bytes;
    const std::uint64_t tracks_end = walk.need(1468, walk.number(951, 1) * 64 * 4);
    return with_mod_samples(walk, 31, tracks_end);
}

TrackerLayout measure_mod(std::string_view file, std::uint64_t samples, std::uint64_t channels) {
    const std::uint64_t song = 20 + 30 * samples;
    const auto with_orders = [&](std::uint64_t orders) {
        ModuleWalk walk{file, {"MOD"}};
        std::uint64_t patterns = 1;
        for (const unsigned char pattern : walk.text(song + 2, static_cast<std::size_t>(orders))) {
            if (pattern < 128) patterns = std::max<std::uint64_t>(patterns, pattern + 1);
        }
        walk.layout.memory_bytes = patterns * 64 * channels * pattern_cell_bytes;
        const std::uint64_t patterns_end = walk.need(song + (samples == 31 ? 134 : 130), patterns * 64 * channels * 4);
        return with_mod_samples(walk, samples, patterns_end);
    };
    // Patterns that are listed past the song's end are in the file too, unless that part of the list is junk.
    const TrackerLayout played = with_orders(std::min(little_endian_at(file, static_cast<std::size_t>(song), 1), 128U));
    const TrackerLayout listed = with_orders(128);
    const bool fits_played = file.size() >= played.file_bytes && file.size() - played.file_bytes <= 2 * samples;
    return fits_played || (samples == 15 && listed.file_bytes > file.size()) ? played : listed;
}

TrackerLayout measure_s3m(std::string_view file) {
    ModuleWalk walk{file, {"S3M"}};
    const std::uint64_t samples = walk.number(34, 2);
    const std::uint64_t patterns = walk.number(36, 2);
    const std::uint64_t pointers = walk.need(0, 96 + walk.number(32, 2));
    walk.need(pointers, 2 * (samples + patterns));
    for (std::uint64_t index = 0; index < samples + patterns; ++index) {
        const std::uint64_t at = 16 * walk.number(pointers + 2 * index, 2);
        if (at == 0) continue;
        if (index >= samples) {
            // Trackers differ over whether a pattern's size counts its own two bytes.
            walk.need(at, std::max<std::uint64_t>(walk.number(at, 2), 2));
            walk.layout.memory_bytes += pattern_cell_bytes * 64 * 32;
            continue;
        }
        walk.need(at, 80);
        if (walk.number(at, 1) != 1) continue;
        const std::uint64_t flags = walk.number(at + 31, 1);
        const std::uint64_t bytes = walk.number(at + 16, 4) << ((flags >> 1U & 1U) + (flags >> 2U & 1U));
        walk.add_sample(16 * (walk.number(at + 13, 1) << 16U | walk.number(at + 14, 2)), bytes,
                        walk.number(at + 30, 1) == 4);
    }
    return walk.layout;
}

/// The highest instrument that the packed cells of an XM pattern name.
std::uint64_t highest_xm_instrument(std::string_view cells) {
    std::uint32_t highest = 0;
    while (!cells.empty()) {
        // A cell is five fields, or a byte whose bits say which of them follow. The instrument is the second.
        const std::uint32_t first = little_endian_at(cells, 0, 1);
        const std::size_t start = first >> 7U;
        const std::uint32_t fields = start != 0 ? first & 0x1FU : 0x1FU;
        if ((fields & 2U) != 0) highest = std::max(highest, little_endian_at(cells, start + (fields & 1U), 1));
        cells.remove_prefix(std::min<std::size_t>(start + std::popcount(fields), cells.size()));
    }
    return highest;
}

/// Walks the parts of an XM file, which lie one after another.
struct XmWalk : ModuleWalk {
    std::uint64_t at = 0;
    std::uint64_t instruments_played = 0;

    void pass_patterns() {
        const bool has_short_header = number(58, 2) == 0x0102;
        for (std::uint64_t left = number(70, 2); left > 0 && !is_cut(); --left) {
            const std::uint64_t rows = has_short_header ? number(at + 5, 1) + 1 : number(at + 5, 2);
            const std::uint64_t cell_bytes = number(at + (has_short_header ? 6 : 7), 2);
            layout.memory_bytes += std::max<std::uint64_t>(rows, 64) * number(68, 2) * pattern_cell_bytes;
            const std::uint64_t cells = need(at, std::max<std::uint64_t>(number(at, 4), 8));
            at = need(cells, cell_bytes);
            instruments_played =
                std::max(instruments_played, highest_xm_instrument(text(cells, static_cast<std::size_t>(cell_bytes))));
        }
    }

    void pass_instruments(std::uint64_t count, bool with_data) {
        constexpr std::uint64_t sample_header_bytes = 40;
        constexpr std::uint64_t usual_header_bytes = 263;
        for (; count > 0 && !is_cut(); --count) {
            const std::uint64_t size = number(at, 4) != 0 ? number(at, 4) : usual_header_bytes;
            const std::uint64_t samples = size > 27 ? number(at + 27, size > 28 ? 2 : 1) : 0;
            // An empty last instrument is often shorter than it says.
            need(at, samples != 0 ? size : std::clamp<std::uint64_t>(size, 4, 29));
            const std::uint64_t headers = at + size;
            const std::uint64_t end = at = need(headers, samples * sample_header_bytes);
            for (std::uint64_t header = headers; header < end && !is_cut(); header += sample_header_bytes) {
                if (with_data) {
                    pass_sample(header);
                } else {
                    layout.memory_bytes += number(header, 4);
                }
            }
        }
    }

    void pass_sample(std::uint64_t header) {
        // OggMod puts the unpacked size before each sample.
        if (text(at + 4, 4) == "OggS") layout.memory_bytes += number(at, 4);
        const bool is_adpcm = number(header + 17, 1) == 0xAD && (number(header + 14, 1) & 0x30U) == 0;
        at = add_sample(at, number(header, 4), is_adpcm);
    }
};

TrackerLayout measure_xm(std::string_view file) {
    XmWalk walk{{file, {"XM"}}};
    const std::uint64_t instruments = walk.number(72, 2);
    walk.need(0, 80);
    walk.at = walk.need(60, walk.number(60, 4));
    if (walk.number(58, 2) < 0x0104) {
        // The instruments come first, and the data of all samples last.
        walk.pass_instruments(instruments, false);
        const std::uint64_t sample_bytes = walk.layout.memory_bytes;
        walk.pass_patterns();
        walk.need_sound(walk.at, sample_bytes);
        return walk.layout;
    }
    walk.pass_patterns();
    const std::uint64_t played = std::min(walk.instruments_played, instruments);
    walk.pass_instruments(played, true);
    // Tools that shrink modules cut the file among the instruments that are never played.
    TrackerLayout layout = walk.layout;
    walk.pass_instruments(instruments - played, true);
    layout.memory_bytes = walk.layout.memory_bytes;
    return layout;
}

void measure_it_sample(ModuleWalk& walk, std::uint64_t header) {
    constexpr std::uint64_t block_bytes = 0x8000;
    walk.need(header, 80);
    const std::uint64_t flags = walk.number(header + 18, 1);
    const std::uint64_t coding = walk.number(header + 46, 1);
    const std::uint64_t channel_bytes = walk.number(header + 48, 4) << (flags >> 1U & 1U);
    // Impulse Tracker itself set the stereo flag on mono samples until version 2.14.
    const std::uint64_t channels = (flags & 4U) != 0 && walk.number(40, 2) >= 0x214 ? 2 : 1;
    std::uint64_t at = walk.number(header + 72, 4);
    if ((flags & 1U) == 0 || at == 0 || coding == 0x40) return;  // 0x40 is an FM instrument.
    if (coding == 0x80) {
        walk.layout.has_outside_samples = true;
    } else if ((flags & 8U) == 0) {
        walk.add_sample(at, channels * channel_bytes, coding == 0xFF && (flags & 2U) == 0);
    } else {
        walk.layout.memory_bytes += channels * channel_bytes;
        const std::uint64_t blocks = channels * ((channel_bytes + block_bytes - 1) / block_bytes);
        for (std::uint64_t block = 0; block < blocks && !walk.is_cut(); ++block) {
            at = walk.need_sound(walk.need(at, 2), walk.number(at, 2));
        }
    }
}

TrackerLayout measure_it(std::string_view file, std::uint64_t most_memory_bytes) {
    constexpr std::uint64_t most_channels = 127;
    ModuleWalk walk{file, {"IT"}};
    const std::uint64_t instruments = walk.number(34, 2);
    const std::uint64_t samples_end = instruments + walk.number(36, 2);
    const std::uint64_t patterns_end = samples_end + walk.number(38, 2);

    const std::uint64_t pointers = walk.need(0, 192 + walk.number(32, 2));
    walk.need(pointers, 4 * patterns_end);
    for (std::uint64_t index = 0; index < patterns_end && walk.layout.memory_bytes <= most_memory_bytes; ++index) {
        const std::uint64_t at = walk.number(pointers + 4 * index, 4);
        if (index >= samples_end) {
            if (at != 0) walk.need(at, 8 + walk.number(at, 2));
            walk.layout.memory_bytes += (at != 0 ? walk.number(at + 2, 2) : 64) * most_channels * pattern_cell_bytes;
        } else if (at != 0 && index >= instruments) {
            measure_it_sample(walk, at);
        } else if (at != 0) {
            walk.need(at, 4);
        }
    }
    return walk.layout;
}

}  // namespace

std::optional<TrackerLayout> measure_tracker_module(std::string_view file, bool may_be_mod,
                                                    std::uint64_t most_memory_bytes) {
    const ModuleWalk walk{file, {}};
    if (file.starts_with("IMPM") || file.starts_with("tpm.")) return measure_it(file, most_memory_bytes);
    if (file.starts_with("Extended Module: ")) return measure_xm(file);
    if (walk.text(44, 4) == "SCRM" && walk.number(29, 1) == 16) return measure_s3m(file);
    if (!may_be_mod) return std::nullopt;
    if (const std::uint64_t channels = mod_channels(walk.text(1080, 4))) return measure_mod(file, 31, channels);
    if (const std::string_view tag = walk.text(1464, 4); tag == "IT10" || tag == std::string_view{"MTN\0", 4}) {
        return measure_mod_of_tracks(file);
    }
    return looks_like_soundtracker(walk) ? std::optional{measure_mod(file, 15, 4)} : std::nullopt;
}

}  // namespace kitloft::detail

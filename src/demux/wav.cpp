// A WAV file is a row of chunks, each with its size. A writer fills in the sizes last, so they are often wrong.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "demux/containers.hpp"
#include "demux/fields.hpp"
#include "demux/tags.hpp"

namespace kitloft::detail::demux {
namespace {

constexpr std::size_t chunk_header_bytes = 8;

/// Chunks that writers put after the sound.
constexpr std::array<std::string_view, 7> late_chunks{"LIST", "id3 ", "ID3 ", "smpl", "cue ", "fmt ", "JUNK"};

bool is_printable(char c) noexcept {
    return c >= ' ' && c <= '~';
}

bool starts_with_chunk_name(std::string_view bytes) {
    return bytes.size() >= 4 && std::ranges::all_of(bytes.substr(0, 4), is_printable);
}

bool starts_with_late_chunk(std::string_view bytes) {
    return std::ranges::find(late_chunks, bytes.substr(0, 4)) != late_chunks.end();
}

/// Whether bytes that no size counts are too many to be the rest of a disk's block, and are neither filler nor text.
bool may_be_sound(std::string_view bytes) {
    if (bytes.size() <= 4096 || bytes.find_first_not_of(bytes.front()) == std::string_view::npos) return false;
    return !std::ranges::all_of(bytes, [](char c) { return c == '\0' || c == '\n' || c == '\r' || is_printable(c); });
}

class WavReader {
public:
    WavReader(const SharedBytes& file, Findings& found) noexcept
        : file_(file),
          found_(found),
          bytes_(view_of(file)),
          order_(bytes_.starts_with("RIFX") ? ByteOrder::big : ByteOrder::little) {}

    Result<void> read() {
        const std::size_t data_at = find_data() + chunk_header_bytes;
        if (data_at > bytes_.size()) return broken_file("WAV", cut_short);
        // An RF64 file has its sizes in its first chunk.
        const bool wide = bytes_.starts_with("RF64");
        riff_end_ = chunk_header_bytes + (wide ? field(bytes_, 20, 8, order_) : size_of_chunk(0));
        const std::uint64_t stated = wide ? field(bytes_, 28, 8, order_) : size_of_chunk(data_at - chunk_header_bytes);

        const Result<std::size_t> size = true_data_size(data_at, stated);
        if (!size) return size.error();
        const std::string_view data = bytes_.substr(data_at, *size);
        const bool format_came_first = !format_.empty();
        if (const Result<void> rest = read_late_chunks(data_at + *size); !rest) return rest.error();
        if (format_.empty()) return broken_file("WAV", "it has no \"fmt \" chunk");
        if (!format_came_first) found_.forgive("the WAV file's \"fmt \" chunk comes after its sound");
        read_sampler_loop();

        constexpr std::uint64_t mp3_encoding = 0x55;
        if (field(format_, 8, 2, order_) == mp3_encoding && has_mpeg_frames(data, data.size())) {
            return read_mp3(slice(file_, data), found_);
        }
        const bool is_plain = *size == stated && format_came_first && !lost_step_ && riff_end_ >= data_at + *size;
        found_.sound.parts.push_back({.format = SoundFormat::wav, .file = is_plain ? file_ : rebuilt(data)});
        return {};
    }

private:
    [[nodiscard]] std::uint64_t size_of_chunk(std::size_t at) const { return field(bytes_, at + 4, 4, order_); }

    /// Whether a whole chunk starts there, by its name and by what follows it.
    [[nodiscard]] bool is_chunk(std::size_t at) const {
        const std::string_view rest = from(bytes_, at);
        const std::uint64_t size = chunk_header_bytes + size_of_chunk(at);
        if (!starts_with_chunk_name(rest) || size > rest.size()) return false;
        return starts_with_late_chunk(rest) || size + 1 >= rest.size() || at + size + size % 2 == riff_end_ ||
               starts_with_chunk_name(from(rest, size + size % 2));
    }

    /// Whether something other than sound starts there. A chunk of tags may itself be cut short.
    [[nodiscard]] bool ends_sound(std::size_t at) const {
        const std::string_view rest = from(bytes_, at);
        const std::uint64_t size = size_of_chunk(at);
        if (starts_with_chunk_name(rest) && at + chunk_header_bytes + size + size % 2 == riff_end_) return true;
        return without_end_tags(rest).empty() || is_chunk(at) || starts_with_late_chunk(rest) ||
               rest.starts_with("RIFF") || id3v2_size(rest) != 0;
    }

    /// Notes the chunk if it is needed, and returns where the next one starts.
    std::size_t pass_chunk(std::size_t at) {
        const auto size = static_cast<std::size_t>(chunk_header_bytes + size_of_chunk(at));
        const std::string_view chunk = bytes_.substr(at, size);
        if (chunk.starts_with("fmt ") && format_.empty()) format_ = chunk;
        if (chunk.starts_with("smpl")) sampler_ = chunk;
        return after_padding(at + size);
    }

    /// A chunk of odd size is followed by a zero, which some writers forget.
    [[nodiscard]] std::size_t after_padding(std::size_t at) const {
        return !starts_with_chunk_name(from(bytes_, at)) && starts_with_chunk_name(from(bytes_, at + 1)) ? at + 1 : at;
    }

    /// Returns the size of the file if there is no "data" chunk.
    std::size_t find_data() {
        std::size_t last = 8;
        for (std::size_t at = 12; at < bytes_.size();) {
            const std::string_view rest = from(bytes_, at);
            lost_step_ = lost_step_ || at % 2 != 0;
            if (rest.starts_with("data")) return at;
            if (starts_with_chunk_name(rest) && chunk_header_bytes + size_of_chunk(at) <= rest.size()) {
                last = std::exchange(at, pass_chunk(at));
                continue;
            }
            found_.forgive("a chunk of the WAV file has the wrong size");
            lost_step_ = true;
            last = at = std::min(bytes_.find(format_.empty() ? "fmt " : "data", last + 1), bytes_.size());
        }
        return bytes_.size();
    }

    /// Where the sound ends, going only by the chunks and tags that end the file.
    [[nodiscard]] std::size_t end_by_late_chunks(std::size_t data_at) const {
        constexpr std::size_t reach = 65536;
        std::size_t end = data_at + without_end_tags(from(bytes_, data_at)).size();
        const std::size_t first = end - std::min(end - data_at, reach);
        for (std::size_t at = end; at-- > first;) {
            const std::uint64_t chunk_end = at + chunk_header_bytes + size_of_chunk(at);
            if ((chunk_end == end || chunk_end + 1 == end) && starts_with_late_chunk(from(bytes_, at))) end = at;
        }
        return end;
    }

    Result<std::size_t> true_data_size(std::size_t data_at, std::uint64_t stated) {
        if (stated <= bytes_.size() - data_at) {
            const auto size = static_cast<std::size_t>(stated);
            if (ends_sound(data_at + size) || (size % 2 != 0 && ends_sound(data_at + size + 1))) return size;
        }
        const std::size_t present = end_by_late_chunks(data_at) - data_at;
        // A program that writes to a pipe cannot go back, and leaves a huge size.
        constexpr std::uint64_t unknown_size = 0x7FFF0000;
        if (stated >= unknown_size && stated > present) return present;
        const std::string sizes =
            "has " + std::to_string(present) + " bytes of sound, and its header counts " + std::to_string(stated);
        if (stated > present) {
            // Some writers count the header too. In a file that was cut, the size of the whole is too large as well.
            if (riff_end_ > bytes_.size() || stated > bytes_.size() + chunk_header_bytes) {
                return broken_file("WAV", std::string{cut_short} + ": it " + sizes);
            }
        } else if (const std::string_view extra =
                       bytes_.substr(data_at, present).substr(static_cast<std::size_t>(stated));
                   stated != 0 && !is_more_sound(extra, data_at, present)) {
            if (may_be_sound(extra)) return broken_file("WAV", "it " + sizes);
            if (extra.find_first_not_of('\0') != std::string_view::npos) found_.forgive(ignored_junk);
            return static_cast<std::size_t>(stated);
        }
        found_.forgive("the WAV file " + sizes);
        return present;
    }

    /// Bytes past the stated end are sound if the size of the whole counts them, or if there are many: a recorder that
    /// was stopped leaves both sizes too small.
    [[nodiscard]] bool is_more_sound(std::string_view extra, std::size_t data_at, std::size_t present) const {
        const std::uint64_t block_bytes = std::max<std::uint64_t>(field(format_, 20, 2, order_), 1);
        const bool is_padding = extra.size() < 8 && extra.find_first_not_of('\0') == std::string_view::npos;
        if (present % block_bytes != 0 || is_padding) return false;
        return riff_end_ >= data_at + present || may_be_sound(extra);
    }

    Result<void> read_late_chunks(std::size_t at) {
        for (at = after_padding(at); at < bytes_.size(); at = pass_chunk(at)) {
            const std::string_view rest = from(bytes_, at);
            if (rest.starts_with("RIFF") || (rest.starts_with("data") && size_of_chunk(at) != 0)) {
                return joined_files("WAV");
            }
            if (!is_chunk(at)) break;
        }
        return {};
    }

    /// Takes the first loop, if it runs forwards.
    void read_sampler_loop() {
        const auto value = [this](std::size_t at) { return field(sampler_, chunk_header_bytes + at, 4, order_); };
        if (sampler_.size() < chunk_header_bytes + 52 || value(28) == 0 || value(40) != 0 || value(48) == 0) return;
        found_.sound.loop = {value(44), value(48) + 1};
    }

    [[nodiscard]] SharedBytes rebuilt(std::string_view data) const {
        std::string file = order_ == ByteOrder::big ? "RIFX....WAVE" : "RIFF....WAVE";
        file.reserve(64 + format_.size() + sampler_.size() + data.size());
        for (const std::string_view chunk : {format_, sampler_}) file.append(chunk).append(chunk.size() % 2, '\0');
        file += "data....";
        set_field(file, file.size() - 4, 4, order_, std::min<std::uint64_t>(data.size(), UINT32_MAX));
        file.append(data).append(data.size() % 2, '\0');
        set_field(file, 4, 4, order_, std::min<std::uint64_t>(file.size() - chunk_header_bytes, UINT32_MAX));
        return SharedBytes::own(std::move(file));
    }

    const SharedBytes& file_;
    Findings& found_;
    std::string_view bytes_;
    ByteOrder order_;
    std::uint64_t riff_end_ = 0;
    std::string_view format_;   ///< The "fmt " chunk, with its header.
    std::string_view sampler_;  ///< The "smpl" chunk, likewise.
    bool lost_step_ = false;    ///< A chunk before the sound is not where the sizes put it.
};

}  // namespace

Result<void> read_wav(const SharedBytes& file, Findings& found) {
    return WavReader{file, found}.read();
}

}  // namespace kitloft::detail::demux

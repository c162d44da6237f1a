#include "pack/zip_directory.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <string_view>
#include <utility>

#include <zlib.h>

#include "core/utf8.hpp"

namespace kitloft::detail {
namespace {

constexpr std::string_view end_signature = "PK\5\6";
constexpr std::size_t end_record_bytes = 22;
constexpr std::size_t locator_bytes = 20;
constexpr std::size_t end64_record_bytes = 56;
constexpr std::size_t entry_record_bytes = 46;

/// The upper half of code page 437.
constexpr std::array<char16_t, 128> dos_characters{
    0x00C7, 0x00FC, 0x00E9, 0x00E2, 0x00E4, 0x00E0, 0x00E5, 0x00E7, 0x00EA, 0x00EB, 0x00E8, 0x00EF, 0x00EE,
    0x00EC, 0x00C4, 0x00C5, 0x00C9, 0x00E6, 0x00C6, 0x00F4, 0x00F6, 0x00F2, 0x00FB, 0x00F9, 0x00FF, 0x00D6,
    0x00DC, 0x00A2, 0x00A3, 0x00A5, 0x20A7, 0x0192, 0x00E1, 0x00ED, 0x00F3, 0x00FA, 0x00F1, 0x00D1, 0x00AA,
    0x00BA, 0x00BF, 0x2310, 0x00AC, 0x00BD, 0x00BC, 0x00A1, 0x00AB, 0x00BB, 0x2591, 0x2592, 0x2593, 0x2502,
    0x2524, 0x2561, 0x2562, 0x2556, 0x2555, 0x2563, 0x2551, 0x2557, 0x255D, 0x255C, 0x255B, 0x2510, 0x2514,
    0x2534, 0x252C, 0x251C, 0x2500, 0x253C, 0x255E, 0x255F, 0x255A, 0x2554, 0x2569, 0x2566, 0x2560, 0x2550,
    0x256C, 0x2567, 0x2568, 0x2564, 0x2565, 0x2559, 0x2558, 0x2552, 0x2553, 0x256B, 0x256A, 0x2518, 0x250C,
    0x2588, 0x2584, 0x258C, 0x2590, 0x2580, 0x03B1, 0x00DF, 0x0393, 0x03C0, 0x03A3, 0x03C3, 0x00B5, 0x03C4,
    0x03A6, 0x0398, 0x03A9, 0x03B4, 0x221E, 0x03C6, 0x03B5, 0x2229, 0x2261, 0x00B1, 0x2265, 0x2264, 0x2320,
    0x2321, 0x00F7, 0x2248, 0x00B0, 0x2219, 0x00B7, 0x221A, 0x207F, 0x00B2, 0x25A0, 0x00A0};

/// What code page 437 shows for the bytes below 32. A zero becomes a space.
constexpr std::u16string_view dos_symbols =
    u" \u263A\u263B\u2665\u2666\u2663\u2660\u2022\u25D8\u25CB\u25D9\u2642\u2640\u266A\u266B\u263C"
    u"\u25BA\u25C4\u2195\u203C\u00B6\u00A7\u25AC\u21A8\u2191\u2193\u2192\u2190\u221F\u2194\u25B2\u25BC";

char32_t dos_character(unsigned char code) noexcept {
    if (code < dos_symbols.size()) return dos_symbols[code];
    if (code == 0x7F) return U'\u2302';
    return code < 0x80 ? char32_t{code} : char32_t{dos_characters[code - 0x80]};
}

/// Only the shape of each sequence counts, so Java's surrogate pairs pass. Most control characters do not.
bool looks_like_utf8(std::string_view name) noexcept {
    int bytes_due = 0;
    for (const char letter : name) {
        const auto code = static_cast<unsigned char>(letter);
        const int high_bits = std::countl_one(code);
        if ((high_bits == 1) != (bytes_due > 0) || high_bits > 4) return false;
        if (code != 0 && code < ' ' && code != '\t' && code != '\n' && code != '\r') return false;
        bytes_due = high_bits == 1 ? bytes_due - 1 : std::max(high_bits - 1, 0);
    }
    return bytes_due == 0;
}

/// Little-endian. The bytes must be there.
template <std::size_t Size>
std::uint64_t zip_number(std::string_view bytes, std::size_t at) noexcept {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < Size; ++i)
        number |= std::uint64_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
    return number;
}

std::size_t zip_length(std::string_view bytes, std::size_t at) noexcept {
    return static_cast<std::size_t>(zip_number<2>(bytes, at));
}

Error not_whole(std::string_view cause) {
    return {"this is not a whole ZIP archive (" + std::string{cause} + "). Copy or make it again, in one part"};
}

Error broken_list() {
    return not_whole("its list of entries is damaged");
}

/// Empty if there is none with that id.
std::string_view extra_field(std::string_view fields, std::size_t id) noexcept {
    while (fields.size() >= 4) {
        const std::string_view field = fields.substr(4, zip_length(fields, 2));
        if (zip_length(fields, 0) == id) return field;
        fields.remove_prefix(4 + field.size());
    }
    return {};
}

/// Many tools write UTF-8 without setting its flag, so the bytes decide. Others add the name again in an extra field.
std::string entry_name(std::string_view written, std::string_view extra) {
    constexpr std::size_t unicode_path_id = 0x7075;
    constexpr std::size_t name_at = 5;
    const std::string_view unicode = extra_field(extra, unicode_path_id);
    // The checksum is of the name that it stands for, which another tool may since have changed.
    if (unicode.size() > name_at && unicode[0] == 1 && looks_like_utf8(unicode.substr(name_at)) &&
        zip_number<4>(unicode, 1) == add_to_crc(0, std::as_bytes(std::span{written}))) {
        written = unicode.substr(name_at);
    }
    std::string name;
    if (looks_like_utf8(written)) {
        name = written;
    } else {
        for (const char letter : written) append_utf8(name, dos_character(static_cast<unsigned char>(letter)));
    }
    std::ranges::replace(name, '\0', ' ');
    return name;
}

ZipEntry::Kind kind_of(std::string_view record, const ZipEntry& entry) noexcept {
    constexpr std::uint64_t unix_system = 3;
    constexpr std::uint64_t dos_folder = 0x10;
    constexpr std::uint64_t unix_folder = 04;
    constexpr std::uint64_t unix_link = 012;
    const std::uint64_t attributes = zip_number<4>(record, 38);
    const std::uint64_t unix_type = zip_number<1>(record, 5) == unix_system ? attributes >> 28U : 0;
    const bool marked_folder = (attributes & dos_folder) != 0 || unix_type == unix_folder;
    if (entry.name.ends_with('/') || entry.name.ends_with('\\') || (marked_folder && entry.size_bytes == 0)) {
        return ZipEntry::Kind::folder;
    }
    if (unix_type == unix_link) return ZipEntry::Kind::link;
    return (zip_number<2>(record, 8) & 1U) != 0 ? ZipEntry::Kind::encrypted : ZipEntry::Kind::file;
}

/// `record` is whole, with its name and extra fields.
std::optional<ZipEntry> parse_entry(std::string_view record) {
    const std::string_view name = record.substr(entry_record_bytes, zip_length(record, 28));
    const std::string_view extra = record.substr(entry_record_bytes + name.size(), zip_length(record, 30));
    ZipEntry entry{.name = entry_name(name, extra),
                   .size_bytes = zip_number<4>(record, 24),
                   .packed_bytes = zip_number<4>(record, 20),
                   .crc = static_cast<std::uint32_t>(zip_number<4>(record, 16)),
                   .method = static_cast<std::uint16_t>(zip_number<2>(record, 10)),
                   .header_at = zip_number<4>(record, 42)};
    // ZIP64: each number that is at its highest is in an extra field instead.
    std::string_view wide = extra_field(extra, 1);
    for (std::uint64_t* number : {&entry.size_bytes, &entry.packed_bytes, &entry.header_at}) {
        if (*number != UINT32_MAX) continue;
        if (wide.size() < 8) return std::nullopt;
        *number = zip_number<8>(wide, 0);
        wide.remove_prefix(8);
    }
    entry.kind = kind_of(record, entry);
    return entry;
}

/// From the first entry's header to about the end of the last one's bytes.
std::uint64_t bytes_spanned(const ZipDirectory& directory) noexcept {
    std::uint64_t first = UINT64_MAX;
    std::uint64_t last = 0;
    for (const ZipEntry& entry : directory.entries) {
        first = std::min(first, entry.header_at);
        last = std::max(last, entry.header_at + zip_local_header_bytes + entry.name.size() + entry.packed_bytes);
    }
    return last > first ? last - first : 0;
}

class DirectoryReader {
public:
    DirectoryReader(std::uint64_t size_bytes, const ReadArchive& read) : size_bytes_(size_bytes), read_(&read) {}

    Result<ZipDirectory> read() {
        const auto size = static_cast<std::size_t>(std::min<std::uint64_t>(size_bytes_, end_record_bytes + 65'536));
        const Result<std::string_view> last = bytes(size_bytes_ - size, size);
        if (!last) return last.error();
        const std::string tail{*last};

        // An entry or the comment may hold an end record too. Of those that lead to a list, the widest counts.
        std::optional<ZipDirectory> best;
        std::optional<Error> problem;
        for (std::size_t at = tail.find(end_signature); at != std::string::npos;
             at = tail.find(end_signature, at + 1)) {
            const std::string_view record = std::string_view{tail}.substr(at);
            if (record.size() < end_record_bytes || zip_length(record, 20) > record.size() - end_record_bytes) continue;
            Result<ZipDirectory> found = read_from_end(record, size_bytes_ - record.size());
            if (!found) {
                problem = found.error();
            } else if (!best || bytes_spanned(*found) > bytes_spanned(*best)) {
                best = std::move(*found);
            }
            // Thousands of them could each lead to a list as long as the file.
            if (listed_bytes_ / 8 > size_bytes_) return broken_list();
        }
        if (best) return std::move(*best);
        return problem ? *problem : not_whole("it does not end as one");
    }

private:
    struct List {
        std::uint64_t entries;
        std::uint64_t size_bytes;
        std::uint64_t at;
        bool in_parts;
        bool zip64;
    };

    /// Good until the next call, which needs no read if it stays within `ahead_bytes`.
    Result<std::string_view> bytes(std::uint64_t at, std::size_t size, std::size_t ahead_bytes = 0) {
        if (at > size_bytes_ || size > size_bytes_ - at) return broken_list();
        if (at < window_at_ || at + size > window_at_ + window_.size()) {
            window_at_ = at;
            window_.resize(
                static_cast<std::size_t>(std::min<std::uint64_t>(std::max(size, ahead_bytes), size_bytes_ - at)));
            for (std::span left = std::as_writable_bytes(std::span{window_}); !left.empty();) {
                const Result<std::size_t> count = (*read_)(at + window_.size() - left.size(), left);
                if (!count || *count == 0) {
                    window_.clear();
                    return count ? not_whole("it is cut short") : count.error();
                }
                left = left.subspan(*count);
            }
        }
        return std::string_view{window_}.substr(static_cast<std::size_t>(at - window_at_), size);
    }

    Result<List> find_list(std::string_view end, std::uint64_t end_at) {
        const List narrow{zip_number<2>(end, 10), zip_number<4>(end, 12), zip_number<4>(end, 16),
                          zip_number<4>(end, 4) != 0, false};
        if (end_at < locator_bytes) return narrow;
        const Result<std::string_view> locator = bytes(end_at - locator_bytes, locator_bytes);
        if (!locator) return locator.error();
        if (!locator->starts_with("PK\6\7")) return narrow;
        const std::uint64_t part = zip_number<4>(*locator, 4);
        if (part != 0 && part != UINT32_MAX) return List{0, 0, 0, true, true};
        const Result<std::string_view> wide = bytes(zip_number<8>(*locator, 8), end64_record_bytes);
        if (!wide) return wide.error();
        if (!wide->starts_with("PK\6\6")) return broken_list();
        return List{zip_number<8>(*wide, 32), zip_number<8>(*wide, 40), zip_number<8>(*wide, 48),
                    part != 0 && zip_number<8>(*wide, 16) != 0, true};
    }

    Result<ZipDirectory> read_from_end(std::string_view end, std::uint64_t end_at) {
        const Result<List> list = find_list(end, end_at);
        if (!list) return list.error();
        if (list->in_parts) return not_whole("it is one of several parts");
        if (list->at > end_at || list->size_bytes > end_at - list->at) return broken_list();
        // Such a record is what an empty archive looks like inside another's comment.
        if (list->size_bytes == 0 && !list->zip64 && list->at != end_at) return broken_list();

        ZipDirectory directory;
        for (std::uint64_t at = list->at, left = list->size_bytes; left > 0;) {
            const Result<std::string_view> record = entry_record(at, left, at - list->at);
            if (!record) return record.error();
            std::optional<ZipEntry> entry = parse_entry(*record);
            if (!entry) return broken_list();
            directory.entries.push_back(std::move(*entry));
            at += record->size();
            left -= record->size();
            listed_bytes_ += record->size();
        }
        // Without ZIP64, some tools let the count wrap around.
        const std::uint64_t count = directory.entries.size();
        if ((list->zip64 ? count : count & UINT16_MAX) != list->entries) return broken_list();
        directory.comment = end.substr(end_record_bytes, zip_length(end, 20));
        return directory;
    }

    /// Reads further ahead as the list proves to be one.
    Result<std::string_view> entry_record(std::uint64_t at, std::uint64_t most_bytes, std::uint64_t sound_bytes) {
        const auto ahead_bytes = static_cast<std::size_t>(std::clamp<std::uint64_t>(sound_bytes, 1024, 65'536));
        Result<std::string_view> start = bytes(at, entry_record_bytes, ahead_bytes);
        if (!start) return start;
        const std::size_t size =
            entry_record_bytes + zip_length(*start, 28) + zip_length(*start, 30) + zip_length(*start, 32);
        if (!start->starts_with("PK\1\2") || size > most_bytes) return broken_list();
        return bytes(at, size, ahead_bytes);
    }

    std::uint64_t size_bytes_;
    const ReadArchive* read_;
    std::uint64_t listed_bytes_ = 0;
    std::uint64_t window_at_ = 0;
    std::string window_;
};

}  // namespace

std::uint32_t add_to_crc(std::uint32_t crc, std::span<const std::byte> bytes) noexcept {
    if (bytes.empty()) return crc;  // zlib takes a null pointer as a call to start again.
    return static_cast<std::uint32_t>(crc32_z(crc, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

Result<ZipDirectory> read_zip_directory(std::uint64_t size_bytes, const ReadArchive& read) {
    if (size_bytes == 0) return Error{"the file is empty. Copy or make the archive again"};
    return DirectoryReader{size_bytes, read}.read();
}

std::size_t whole_local_header_bytes(std::span<const std::byte, zip_local_header_bytes> header) noexcept {
    const std::string_view bytes{reinterpret_cast<const char*>(header.data()), header.size()};
    return bytes.size() + zip_length(bytes, 26) + zip_length(bytes, 28);
}

}  // namespace kitloft::detail

#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <zlib.h>

#include <kitloft/assets/assets.hpp>
#include <kitloft/pack/zip_source.hpp>

#include "core/files.hpp"
#include "pack/archive.hpp"
#include "support/temp_folder.hpp"

namespace kitloft::test {

/// An entry of an archive made byte by byte, as another tool would make it.
struct RawEntry {
    std::string name;
    std::string contents{};
    std::uint16_t method = 0;  ///< Only 8 changes the bytes.
    std::uint16_t flags = 0;
    std::uint32_t attributes = 0;  ///< With high bits, the entry is from Unix; otherwise from DOS.
    std::uint64_t added_size = 0;  ///< How many more bytes it claims than it has.
    std::string extra{};
};

inline constexpr std::uint16_t deflated = 8;
inline constexpr std::uint16_t encrypted_flag = 1;
inline constexpr std::uint16_t sizes_follow_flag = 8;
inline constexpr std::uint16_t utf8_flag = 1U << 11U;

inline std::string raw_deflate(const std::string& contents) {
    uLongf size = compressBound(contents.size());
    std::string packed(size, '\0');
    compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(contents.data()),
              contents.size(), 1);
    return packed.substr(2, size - 6);  // Without zlib's own header and checksum.
}

inline std::string zip_of(const std::vector<RawEntry>& entries, bool zip64 = false, const std::string& comment = {}) {
    const auto field = [](std::uint64_t value, int size) {
        std::string bytes;
        for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
        return bytes;
    };
    const auto narrow = [&](std::uint64_t value, int size) { return field(zip64 ? UINT64_MAX : value, size); };
    std::string zip;
    std::string directory;
    for (const RawEntry& entry : entries) {
        const std::string packed = entry.method == deflated ? raw_deflate(entry.contents) : entry.contents;
        const std::uint64_t size = entry.contents.size() + entry.added_size;
        const std::string start = field(45, 2) + field(entry.flags, 2) + field(entry.method, 2) + field(0x5021'6000, 4);
        const std::string sums = field(detail::add_to_crc(0, std::as_bytes(std::span{entry.contents})), 4) +
                                 narrow(packed.size(), 4) + narrow(size, 4);
        const std::string extra =
            entry.extra +
            (zip64 ? field(1, 2) + field(24, 2) + field(size, 8) + field(packed.size(), 8) + field(zip.size(), 8) : "");
        const std::string lengths = field(entry.name.size(), 2) + field(extra.size(), 2);
        directory.append("PK\1\2").append(field(entry.attributes > 0xFFFF ? 0x31E : 20, 2)).append(start).append(sums);
        directory.append(lengths).append(6, '\0').append(field(entry.attributes, 4)).append(narrow(zip.size(), 4));
        directory.append(entry.name).append(extra);

        const bool streamed = (entry.flags & sizes_follow_flag) != 0;
        zip.append("PK\3\4").append(start).append(streamed ? std::string(12, '\0') : sums).append(lengths);
        zip.append(entry.name).append(extra).append(packed).append(streamed ? "PK\7\10" + sums : "");
    }
    const std::size_t count = entries.size();
    std::string end;
    if (zip64) {
        end = "PK\6\6" + field(44, 8) + field(45, 2) + field(45, 2) + field(0, 8) + field(count, 8) + field(count, 8) +
              field(directory.size(), 8) + field(zip.size(), 8) + "PK\6\7" + field(0, 4) +
              field(zip.size() + directory.size(), 8) + field(1, 4);
    }
    end += "PK\5\6" + field(0, 4) + narrow(count, 2) + narrow(count, 2) + narrow(directory.size(), 4) +
           narrow(zip.size(), 4) + field(comment.size(), 2) + comment;
    return zip + directory + end;
}

inline std::string text_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::string contents_of(const std::string& path) {
    return *detail::read_whole_file(path, UINT32_MAX);
}

/// Every entry of an archive, cooked files too.
inline std::vector<RawEntry> entries_of(const std::string& path) {
    const std::unique_ptr<detail::ZipArchive> archive = *detail::ZipArchive::open(path);
    std::vector<RawEntry> entries;
    for (const detail::ZipEntry& entry : archive->entries()) {
        entries.push_back({entry.name, text_of(archive->read(entry, UINT32_MAX)->bytes()), entry.method});
    }
    return entries;
}

inline std::vector<std::string> names_in(const std::string& path) {
    std::vector<std::string> names;
    for (RawEntry& entry : entries_of(path)) names.push_back(std::move(entry.name));
    return names;
}

/// Bytes that do not compress, or with few `letters`, do.
inline std::string noise(std::size_t size, unsigned seed, unsigned letters = 256) {
    std::minstd_rand random{seed + 1};
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>('a' + (random() >> 8U) % letters);
    return bytes;
}

/// A game that loads any file as a `std::string`.
class Game {
public:
    explicit Game(AssetOptions options = {.workers = 0}) : assets{keeping_warnings(std::move(options))} {
        assets.add_loader<std::string>([](LoadContext& in) { return text_of(in.bytes()); });
    }

    void mount(const std::string& archive) {
        const Result<void> mounted = assets.mount(zip_source(archive));
        EXPECT_TRUE(mounted) << mounted.error().message;
    }

    /// The file's contents, or else the error's message.
    std::string text(std::string_view path) {
        const Handle<std::string> file = assets.load_now<std::string>(path);
        return file.ready() ? *file : file.error()->message;
    }

    Error error(std::string_view path) {
        const Handle<std::string> file = assets.load_now<std::string>(path);
        EXPECT_TRUE(file.failed()) << path;
        return file.failed() ? *file.error() : Error{};
    }

    std::vector<std::string> warnings;
    Assets assets;

private:
    AssetOptions keeping_warnings(AssetOptions options) {
        options.log.sink = [this](LogLevel level, std::string_view message) {
            if (level == LogLevel::warning) warnings.emplace_back(message);
        };
        return options;
    }
};

}  // namespace kitloft::test

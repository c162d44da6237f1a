#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include <kitloft/core/result.hpp>

// An archive's list of entries (its central directory), as PKWARE's APPNOTE.TXT lays it out. libzip, which writes
// packs, converts each entry's date with `mktime`, and so takes longer to list a small cooked image than it takes to
// load it. Where the specification leaves a choice, this chooses as libzip does, on which games' paths depend.

namespace kitloft::detail {

inline constexpr std::uint16_t zip_stored = 0;
inline constexpr std::uint16_t zip_deflated = 8;

struct ZipEntry {
    enum class Kind { file, folder, link, encrypted };

    std::string name{};  ///< As it was written, but converted to UTF-8 from code page 437.
    std::uint64_t size_bytes = 0;
    std::uint64_t packed_bytes = 0;
    std::uint32_t crc = 0;
    std::uint16_t method = zip_stored;
    Kind kind = Kind::file;
    std::uint64_t header_at = 0;  ///< Where its local header is said to be.
};

struct ZipDirectory {
    std::vector<ZipEntry> entries;
    std::string comment;
};

[[nodiscard]] std::uint32_t add_to_crc(std::uint32_t crc, std::span<const std::byte> bytes) noexcept;

/// Reads some bytes from an offset in the archive, and returns how many: 0 only at its end.
using ReadArchive = std::function<Result<std::size_t>(std::uint64_t offset, std::span<std::byte> into)>;

/// Takes memory only for the entries that are really there, whatever the archive claims.
[[nodiscard]] Result<ZipDirectory> read_zip_directory(std::uint64_t size_bytes, const ReadArchive& read);

inline constexpr std::size_t zip_local_header_bytes = 30;
/// The size of an entry's local header with its name and extra fields, after which its bytes begin.
[[nodiscard]] std::size_t whole_local_header_bytes(std::span<const std::byte, zip_local_header_bytes> header) noexcept;

}  // namespace kitloft::detail

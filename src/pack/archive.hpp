#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include <zip.h>

#include <kitloft/assets/shared_bytes.hpp>
#include <kitloft/core/result.hpp>

namespace kitloft::detail {

struct ZipEntry {
    enum class Kind { file, folder, link, encrypted };

    std::string name{};  ///< In UTF-8, but otherwise as it was written.
    std::uint64_t size_bytes = 0;
    std::uint64_t packed_bytes = 0;
    std::uint32_t crc = 0;
    std::uint16_t method = ZIP_CM_STORE;
    Kind kind = Kind::file;
};

using ZipHandle = std::unique_ptr<zip_t, void (*)(zip_t*)>;

[[nodiscard]] std::uint32_t add_to_crc(std::uint32_t crc, std::span<const std::byte> bytes) noexcept;

/// An open archive that any number of threads may read. A `zip_t` is for one thread, and one for each would hold the
/// list of entries many times over; so threads take turns to fetch packed bytes, and inflate them side by side.
/// Errors leave the entry's name out.
class ZipArchive {
public:
    /// Is given the next piece of an entry. An error ends the read.
    using Take = std::function<Result<void>(std::span<const std::byte>)>;

    [[nodiscard]] static Result<std::unique_ptr<ZipArchive>> open(const std::string& path);
    ZipArchive(ZipHandle zip, std::uint64_t size_bytes);

    /// In the archive's order. The calls below take only these very objects.
    [[nodiscard]] const std::vector<ZipEntry>& entries() const noexcept { return entries_; }
    [[nodiscard]] const std::string& comment() const noexcept { return comment_; }

    [[nodiscard]] Result<SharedBytes> read(const ZipEntry& entry, std::uint64_t limit_bytes);
    /// The same in pieces. The checksum is known to be right only once this has returned success.
    [[nodiscard]] Result<void> read_pieces(const ZipEntry& entry, const Take& take);
    /// The bytes as they lie in the archive, unchecked.
    [[nodiscard]] Result<void> read_packed(const ZipEntry& entry, const Take& take);

private:
    class Reader;

    [[nodiscard]] Result<void> check(const ZipEntry& entry) const;

    std::mutex mutex_;
    ZipHandle zip_;
    std::uint64_t size_bytes_;
    std::vector<ZipEntry> entries_;
    std::string comment_;
};

}  // namespace kitloft::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include <kitloft/assets/shared_bytes.hpp>
#include <kitloft/core/result.hpp>

#include "pack/libzip.hpp"
#include "pack/shared_file.hpp"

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

[[nodiscard]] std::uint32_t add_to_crc(std::uint32_t crc, std::span<const std::byte> bytes) noexcept;

/// An open archive that any number of threads may read. A `zip_t` is for one thread, and one for each would hold the
/// list of entries many times over; so threads take turns to ask it where an entry lies, then read side by side.
/// Errors leave the entry's name out.
class ZipArchive {
public:
    /// Is given the next piece of an entry. An error ends the read.
    using Take = std::function<Result<void>(std::span<const std::byte>)>;

    [[nodiscard]] static Result<std::unique_ptr<ZipArchive>> open(const std::string& path);
    explicit ZipArchive(const std::filesystem::path& path) : file_(path) {}

    /// In the archive's order. The calls below take only these very objects.
    [[nodiscard]] const std::vector<ZipEntry>& entries() const noexcept { return entries_; }
    [[nodiscard]] const std::string& comment() const noexcept { return comment_; }

    /// `Checksum::skip` is for contents that carry a faster one of their own.
    enum class Checksum { check, skip };
    [[nodiscard]] Result<SharedBytes> read(const ZipEntry& entry, std::uint64_t limit_bytes,
                                           Checksum checksum = Checksum::check);
    /// The same in pieces. The checksum is known to be right only once this has returned success.
    [[nodiscard]] Result<void> read_pieces(const ZipEntry& entry, const Take& take);
    /// The bytes as they lie in the archive, unchecked.
    [[nodiscard]] Result<void> read_packed(const ZipEntry& entry, const Take& take);

private:
    class Reader;

    /// The file as libzip reads it, which is a few bytes at a time.
    struct Cursor {
        static constexpr int error_code = ZIP_ER_READ;
        zip_int64_t answer(void* data, zip_uint64_t length, zip_source_cmd_t command);
        zip_int64_t read(std::span<std::byte> into);

        const SharedFile* file;
        std::uint64_t position = 0;
        std::uint64_t last_read_at = 0;
        std::uint64_t ahead_at = 0;
        std::vector<std::byte> ahead{};
    };

    [[nodiscard]] Result<void> read_directory();
    [[nodiscard]] Result<void> check(const ZipEntry& entry) const;
    [[nodiscard]] Result<std::uint64_t> locate(const ZipEntry& entry);

    SharedFile file_;
    std::mutex mutex_;  // For the next two.
    Cursor cursor_{&file_};
    ZipHandle zip_{nullptr, zip_discard};
    std::vector<ZipEntry> entries_;
    std::string comment_;
};

}  // namespace kitloft::detail

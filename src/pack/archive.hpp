#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <kitloft/assets/shared_bytes.hpp>
#include <kitloft/core/result.hpp>

#include "pack/shared_file.hpp"
#include "pack/zip_directory.hpp"

namespace kitloft::detail {

/// An open archive that any number of threads may read.
/// Errors leave the entry's name out.
class ZipArchive {
public:
    /// Is given the next piece of an entry. An error ends the read.
    using Take = std::function<Result<void>(std::span<const std::byte>)>;

    [[nodiscard]] static Result<std::unique_ptr<ZipArchive>> open(const std::string& path);
    explicit ZipArchive(const std::filesystem::path& path) : file_(path) {}

    /// In the archive's order.
    [[nodiscard]] const std::vector<ZipEntry>& entries() const noexcept { return directory_.entries; }
    [[nodiscard]] const std::string& comment() const noexcept { return directory_.comment; }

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

    [[nodiscard]] Result<void> check(const ZipEntry& entry) const;
    [[nodiscard]] Result<std::uint64_t> locate(const ZipEntry& entry) const;

    SharedFile file_;
    ZipDirectory directory_;
};

}  // namespace kitloft::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

#include <kitloft/core/result.hpp>

namespace kitloft::detail {

/// A file that any number of threads read at once, each at its own place. Other programs may rename or remove it
/// meanwhile, and it is still the same file that is read.
class SharedFile {
public:
    /// A failure to open is reported by `size_bytes`.
    explicit SharedFile(const std::filesystem::path& path);
    ~SharedFile();
    SharedFile(const SharedFile&) = delete;
    SharedFile& operator=(const SharedFile&) = delete;

    /// As it was when the file was opened.
    [[nodiscard]] const Result<std::uint64_t>& size_bytes() const noexcept { return size_bytes_; }

    /// Reads up to a gibibyte, and returns how much it was. That is 0 past the end.
    [[nodiscard]] Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> into) const;

private:
    std::intptr_t file_;
    Result<std::uint64_t> size_bytes_{0U};
};

}  // namespace kitloft::detail

#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/core/result.hpp>

#include "core/files.hpp"

namespace kitloft::detail {

/// A temporary file of blocks. Their sizes are rounded up to a power of two, so that any freed one can be used again,
/// and the file grows with what is in it and not with time.
class SpillFile {
public:
    /// The file is made at the first write. An empty `folder` is the system's temporary one.
    explicit SpillFile(std::string folder) : file_(std::move(folder)) {}

    /// Returns the block's offset.
    [[nodiscard]] Result<std::uint64_t> write(std::string_view bytes);
    [[nodiscard]] Result<std::string> read(std::uint64_t offset, std::uint64_t size_bytes) {
        return file_.read(offset, size_bytes);
    }
    void release(std::uint64_t offset, std::uint64_t size_bytes);

private:
    ScratchFile file_;
    std::uint64_t end_ = 0;
    std::array<std::vector<std::uint64_t>, 65> free_;  ///< By the logarithm of their size.
};

}  // namespace kitloft::detail

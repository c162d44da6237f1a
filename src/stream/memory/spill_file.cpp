#include "stream/memory/spill_file.hpp"

#include <algorithm>
#include <bit>

namespace kitloft::detail {
namespace {

std::size_t block_order(std::uint64_t size_bytes) noexcept {
    return static_cast<std::size_t>(std::bit_width(std::max<std::uint64_t>(size_bytes, 1) - 1));
}

}  // namespace

Result<std::uint64_t> SpillFile::write(std::string_view bytes) {
    const std::size_t order = block_order(bytes.size());
    std::vector<std::uint64_t>& free = free_[order];
    const std::uint64_t offset = free.empty() ? end_ : free.back();
    if (const Result<void> written = file_.write(offset, bytes); !written) return written.error();
    if (free.empty()) {
        end_ += std::uint64_t{1} << order;
    } else {
        free.pop_back();
    }
    return offset;
}

void SpillFile::release(std::uint64_t offset, std::uint64_t size_bytes) {
    free_[block_order(size_bytes)].push_back(offset);
}

}  // namespace kitloft::detail

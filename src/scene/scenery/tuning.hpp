#pragma once

#include <algorithm>
#include <cstdint>

namespace kitloft::detail {

/// A smaller table is cheap to go through, so even a write through a reference that is no longer valid is seen there.
inline constexpr std::uint32_t least_rows_to_trust_log = 512;

/// The quiet frames after which something that was written falls asleep.
inline constexpr std::uint32_t least_patience = 8;

[[nodiscard]] constexpr std::uint32_t more_patience(std::uint32_t patience) noexcept {
    return std::clamp(2 * patience, least_patience, std::uint32_t{512});
}

}  // namespace kitloft::detail

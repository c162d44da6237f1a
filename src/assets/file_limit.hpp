#pragma once

#include <cstdint>
#include <string>

#include <kitloft/core/error.hpp>

namespace kitloft::detail {

[[nodiscard]] inline Error over_file_limit(std::uint64_t size_bytes, std::uint64_t limit_bytes) {
    return {"the file has " + std::to_string(size_bytes) + " bytes, over the limit of " + std::to_string(limit_bytes) +
                ". Raise AssetOptions::file_limit_bytes if that is meant",
            ErrorCode::over_limit};
}

}  // namespace kitloft::detail

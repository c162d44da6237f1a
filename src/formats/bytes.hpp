#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace kitloft::detail {

using ByteView = std::span<const std::byte>;

inline std::string_view as_text(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace kitloft::detail

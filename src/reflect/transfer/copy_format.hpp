#pragma once

// What the writer and the reader of copied entities agree on. docs/replication.md has the format.

#include <string_view>

namespace kitloft::detail {

inline constexpr int copy_format = 1;
inline constexpr std::string_view copy_kind = "entities";

}  // namespace kitloft::detail

#pragma once

#include <functional>
#include <string_view>

#include <kitloft/pack/write_pack.hpp>

namespace kitloft::detail {

/// `write_pack` of only the files whose path, from the root of `folder`, `is_wanted` accepts.
[[nodiscard]] Result<PackReport> write_pack_part(std::string_view folder, std::string_view archive,
                                                 const PackOptions& options,
                                                 const std::function<bool(std::string_view)>& is_wanted);

}  // namespace kitloft::detail

#pragma once

#include <vector>

#include <kitloft/assets/cooker.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/formats/loaders.hpp>

namespace kitloft {

/// For `PackOptions::cookers`: decoded pixels and ready vertex buffers, which the loaders of `add_format_loaders` use
/// by themselves. A file past `limits` is left uncooked. An error if Kitloft was built without LZ4 or xxHash.
[[nodiscard]] Result<std::vector<Cooker>> format_cookers(const FormatLimits& limits = {});

}  // namespace kitloft

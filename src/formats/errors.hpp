#pragma once

#include <string>
#include <string_view>

#include <kitloft/core/error.hpp>

#include "core/file_errors.hpp"

namespace kitloft::detail {

inline Error too_deep(int most_levels) {
    return past_limit("the file nests too many levels deep", "nesting_levels", most_levels);
}

}  // namespace kitloft::detail

#pragma once

#include <kitloft/assets/shared_bytes.hpp>

namespace kitloft::sfml::detail {

struct KeptBytes {
    SharedBytes bytes;
};

/// A `T` that reads from its file for as long as it lives. The bytes are the first base, so they go last.
template <class T>
struct WithBytes final : KeptBytes, T {};

}  // namespace kitloft::sfml::detail

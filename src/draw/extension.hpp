#pragma once

namespace kitloft::detail::inline drawing {

/// Something that a list carries for one back end, which knows it by its derived type. The others pass over it.
struct Extension {
    Extension() = default;
    Extension(const Extension&) = delete;
    Extension& operator=(const Extension&) = delete;
    virtual ~Extension() = default;
};

}  // namespace kitloft::detail::inline drawing

#pragma once

#include <exception>
#include <string>

#include <kitloft/core/detail/compiler.hpp>
#include <kitloft/core/result.hpp>

namespace kitloft::detail {

/// Calls a user's loader or source, and turns an exception into the `Result` that it would have returned.
template <class Work>
auto guarded(const Work& work) -> decltype(work()) {
#if KITLOFT_EXCEPTIONS
    try {
        return work();
    } catch (const std::exception& exception) {
        return Error{std::string{"loading threw an exception: "} + exception.what()};
    } catch (...) {
        return Error{"loading threw an exception that is not a std::exception"};
    }
#else
    return work();
#endif
}

}  // namespace kitloft::detail

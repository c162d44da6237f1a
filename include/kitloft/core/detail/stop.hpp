#pragma once

#include <initializer_list>
#include <string_view>

#include <kitloft/core/detail/compiler.hpp>

namespace kitloft::detail {

/// Reports a broken precondition on standard error and aborts, in every kind of build.
[[noreturn]] KITLOFT_COLD void stop(std::initializer_list<std::string_view> message_parts) noexcept;

}  // namespace kitloft::detail

#pragma once

#include <optional>
#include <string_view>

namespace kitloft::detail {

/// Returns the nearest float if all of `text` is a finite decimal number, such as `-1.5e3`, whatever the locale. The
/// point may be a comma, as exporters write it in some locales. A number too small for a float gives zero.
/// It stands in for the floating-point `std::from_chars`, which libc++ lacks.
[[nodiscard]] std::optional<float> parse_float(std::string_view text);

/// The same for a double, whose point must be a full stop.
[[nodiscard]] std::optional<double> parse_double(std::string_view text);

}  // namespace kitloft::detail

#pragma once

#include <array>
#include <string>
#include <string_view>

#include <kitloft/core/result.hpp>
#include <kitloft/effects/tween.hpp>

namespace kitloft::detail {

using TweenNumbers = std::array<double, 4>;

/// A field where it is now.
struct TweenedField {
    void* address = nullptr;
    TweenShape shape{};

    [[nodiscard]] TweenNumbers read() const noexcept;
    /// Rounds integers and keeps each number in its type's range. A quaternion is normalised.
    void write(const TweenNumbers& numbers) const noexcept;
};

/// As "0.5" or "[0, -24]". Reading also takes "#rrggbb" and "#rrggbbaa".
[[nodiscard]] std::string write_tween_value(const TweenValue& value);
Result<void> read_tween_value(std::string_view text, TweenValue& value);

}  // namespace kitloft::detail

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <glm/fwd.hpp>

#include <kitloft/core/color.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/core/type_id.hpp>

namespace kitloft::detail {

struct TweenAccess;

/// How a field's numbers lie in memory.
struct TweenShape {
    enum class Number : std::uint8_t { floating, with_sign, without_sign };
    enum class Whole : std::uint8_t { numbers, color, quaternion };

    Number number = Number::floating;
    std::uint8_t width_bytes = 0;
    std::uint8_t count = 0;  ///< 0 for no field.
    Whole whole = Whole::numbers;

    friend bool operator==(const TweenShape&, const TweenShape&) noexcept = default;
};

/// A field that is at a fixed place in its component.
struct TweenTarget {
    TypeId component{};
    std::uint32_t offset = 0;
    TweenShape shape{};

    friend bool operator==(const TweenTarget&, const TweenTarget&) noexcept = default;
};

struct TweenProgress {
    double seconds = 0;  ///< Its delay included.
    bool begun = false;  ///< It has written its field, and `first` is what it goes from.
    bool ended = false;
    std::array<double, 4> first{};
};

template <class Field>
constexpr TweenShape tween_shape() noexcept {
    using Number = TweenShape::Number;
    if constexpr (std::is_same_v<Field, Color>) {
        return {Number::without_sign, 1, 4, TweenShape::Whole::color};
    } else if constexpr (std::is_same_v<Field, Rect>) {
        return {Number::floating, sizeof(float), 4};
    } else if constexpr (std::is_same_v<Field, glm::quat>) {
        return {Number::floating, sizeof(float), 4, TweenShape::Whole::quaternion};
    } else if constexpr (requires(Field& vector) { vector.x, Field::length(); }) {
        TweenShape shape = tween_shape<typename Field::value_type>();
        shape.count = static_cast<std::uint8_t>(Field::length());
        return shape;
    } else {
        static_assert(
            std::is_arithmetic_v<Field> && !std::is_same_v<Field, bool> && !std::is_same_v<Field, long double>,
            "kitloft: a tween changes a number, a glm vector or quaternion, a Rect or a Color.");
        const Number integer = std::is_signed_v<Field> ? Number::with_sign : Number::without_sign;
        return {std::is_floating_point_v<Field> ? Number::floating : integer, sizeof(Field), 1};
    }
}

template <class Component, class Field>
TweenTarget tween_target(Field Component::* member) {
    const Component sample{};
    const std::ptrdiff_t offset =
        reinterpret_cast<const std::byte*>(&(sample.*member)) - reinterpret_cast<const std::byte*>(&sample);
    return {type_id<Component>(), static_cast<std::uint32_t>(offset), tween_shape<Field>()};
}

}  // namespace kitloft::detail

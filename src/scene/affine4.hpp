#pragma once

#include <kitloft/draw/affine.hpp>

#include "draw/float4.hpp"

namespace kitloft::detail {

/// An `Affine` in two vector registers. Its results are those of `Affine`, to the last bit.
struct Affine4 {
    Float4 axes;         ///< The x axis, then the y axis.
    Float4 translation;  ///< Twice.

    KITLOFT_ALWAYS_INLINE static Affine4 load(const Affine& from) noexcept {
        return {Float4::load(reinterpret_cast<const float*>(&from)), Float4::twice(from.translation)};
    }
    KITLOFT_ALWAYS_INLINE void store(Affine& to) const noexcept {
        axes.store(reinterpret_cast<float*>(&to));
        translation.store_low_half(to.translation);
    }

    /// Transforms two vectors, and so leaves out the translation.
    [[nodiscard]] KITLOFT_ALWAYS_INLINE Float4 turn(Float4 two_vectors) const noexcept {
        return axes.pick<0, 1, 0, 1>() * two_vectors.pick<0, 0, 2, 2>() +
               axes.pick<2, 3, 2, 3>() * two_vectors.pick<1, 1, 3, 3>();
    }
    KITLOFT_ALWAYS_INLINE Float4 operator*(Float4 two_points) const noexcept { return turn(two_points) + translation; }
    KITLOFT_ALWAYS_INLINE Affine4 operator*(const Affine4& first) const noexcept {
        return {turn(first.axes) + Float4::all(0), *this * first.translation};
    }
};

/// Each axis's dot product with its fellow, twice.
KITLOFT_ALWAYS_INLINE Float4 dot_axes(Float4 a, Float4 b) noexcept {
    const Float4 products = a * b;
    return products + products.pick<1, 0, 3, 2>();
}

/// Mixing axes that point further apart than this would shrink the picture on the way.
inline constexpr float cosine_of_30_degrees = 0.866F;

/// `fraction` is the same in every lane.
KITLOFT_ALWAYS_INLINE Affine4 interpolated(const Affine4& before, Affine4 now, Float4 fraction) noexcept {
    now.translation = before.translation + (now.translation - before.translation) * fraction;
    if (same_bits(before.axes, now.axes)) return now;
    const Float4 least = Float4::all(cosine_of_30_degrees) * square_root(dot_axes(before.axes, before.axes)) *
                         square_root(dot_axes(now.axes, now.axes));
    if (all_at_most(least, dot_axes(before.axes, now.axes)))
        now.axes = before.axes + (now.axes - before.axes) * fraction;
    return now;
}

}  // namespace kitloft::detail

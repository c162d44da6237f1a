#pragma once

// Four floats at a time, for the loops over sprites, which compilers do not vectorise. It is SSE2 where there is that,
// and otherwise plain code that clang turns into NEON or leaves. Each lane rounds as one `float` would.

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

#include <glm/vec2.hpp>

#include <kitloft/core/detail/compiler.hpp>

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define KITLOFT_SSE2 1
#include <emmintrin.h>
#else
#define KITLOFT_SSE2 0
#endif

namespace kitloft::detail::inline drawing {

#if KITLOFT_SSE2

// NOLINTBEGIN(portability-simd-intrinsics): the other branch is the portable one.
struct Float4 {
    __m128 lanes;

    KITLOFT_ALWAYS_INLINE static Float4 of(float a, float b, float c, float d) noexcept {
        return {_mm_setr_ps(a, b, c, d)};
    }
    KITLOFT_ALWAYS_INLINE static Float4 all(float value) noexcept { return {_mm_set1_ps(value)}; }
    KITLOFT_ALWAYS_INLINE static Float4 load(const float* four) noexcept { return {_mm_loadu_ps(four)}; }
    /// (x, y, x, y).
    KITLOFT_ALWAYS_INLINE static Float4 twice(const glm::vec2& pair) noexcept {
        double both = 0;
        std::memcpy(&both, &pair, sizeof both);
        return {_mm_castpd_ps(_mm_set1_pd(both))};
    }
    KITLOFT_ALWAYS_INLINE void store(float* four) const noexcept { _mm_storeu_ps(four, lanes); }
    KITLOFT_ALWAYS_INLINE void store_low_half(glm::vec2& pair) const noexcept {
        const double both = _mm_cvtsd_f64(_mm_castps_pd(lanes));
        std::memcpy(static_cast<void*>(&pair), &both, sizeof both);
    }

    template <int a, int b, int c, int d>
    [[nodiscard]] KITLOFT_ALWAYS_INLINE Float4 pick() const noexcept {
        return {_mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(lanes), _MM_SHUFFLE(d, c, b, a)))};
    }

    KITLOFT_ALWAYS_INLINE friend Float4 low_halves(Float4 a, Float4 b) noexcept {
        return {_mm_movelh_ps(a.lanes, b.lanes)};
    }
    KITLOFT_ALWAYS_INLINE friend Float4 operator+(Float4 a, Float4 b) noexcept {
        return {_mm_add_ps(a.lanes, b.lanes)};
    }
    KITLOFT_ALWAYS_INLINE friend Float4 operator-(Float4 a, Float4 b) noexcept {
        return {_mm_sub_ps(a.lanes, b.lanes)};
    }
    KITLOFT_ALWAYS_INLINE friend Float4 operator*(Float4 a, Float4 b) noexcept {
        return {_mm_mul_ps(a.lanes, b.lanes)};
    }
    KITLOFT_ALWAYS_INLINE friend Float4 operator/(Float4 a, Float4 b) noexcept {
        return {_mm_div_ps(a.lanes, b.lanes)};
    }
    KITLOFT_ALWAYS_INLINE friend Float4 lesser(Float4 a, Float4 b) noexcept { return {_mm_min_ps(a.lanes, b.lanes)}; }
    KITLOFT_ALWAYS_INLINE friend Float4 greater(Float4 a, Float4 b) noexcept { return {_mm_max_ps(a.lanes, b.lanes)}; }
    KITLOFT_ALWAYS_INLINE friend Float4 square_root(Float4 a) noexcept { return {_mm_sqrt_ps(a.lanes)}; }

    /// Each must be in the range of the result.
    KITLOFT_ALWAYS_INLINE friend std::array<std::int32_t, 4> truncated(Float4 a) noexcept {
        std::array<std::int32_t, 4> whole{};
        const __m128i converted = _mm_cvttps_epi32(a.lanes);
        std::memcpy(whole.data(), &converted, sizeof whole);
        return whole;
    }
    /// The four as rows, read by columns.
    KITLOFT_ALWAYS_INLINE friend std::array<Float4, 4> transposed(Float4 a, Float4 b, Float4 c, Float4 d) noexcept {
        _MM_TRANSPOSE4_PS(a.lanes, b.lanes, c.lanes, d.lanes);
        return {a, b, c, d};
    }

    /// A bit for each lane, with the first lowest.
    KITLOFT_ALWAYS_INLINE friend unsigned less_bits(Float4 a, Float4 b) noexcept {
        return static_cast<unsigned>(_mm_movemask_ps(_mm_cmplt_ps(a.lanes, b.lanes)));
    }
    KITLOFT_ALWAYS_INLINE friend bool all_less(Float4 a, Float4 b) noexcept {
        return _mm_movemask_ps(_mm_cmplt_ps(a.lanes, b.lanes)) == 15;
    }
    KITLOFT_ALWAYS_INLINE friend bool all_at_most(Float4 a, Float4 b) noexcept {
        return _mm_movemask_ps(_mm_cmple_ps(a.lanes, b.lanes)) == 15;
    }
    KITLOFT_ALWAYS_INLINE friend bool all_ascend(Float4 a, Float4 b, Float4 c) noexcept {
        return _mm_movemask_ps(_mm_and_ps(_mm_cmplt_ps(a.lanes, b.lanes), _mm_cmplt_ps(b.lanes, c.lanes))) == 15;
    }
    KITLOFT_ALWAYS_INLINE friend bool none_equal(Float4 a, Float4 b) noexcept {
        return _mm_movemask_ps(_mm_cmpeq_ps(a.lanes, b.lanes)) == 0;
    }
    KITLOFT_ALWAYS_INLINE friend bool same_bits(Float4 a, Float4 b) noexcept {
        return _mm_movemask_epi8(_mm_cmpeq_epi32(_mm_castps_si128(a.lanes), _mm_castps_si128(b.lanes))) == 0xffff;
    }
};
// NOLINTEND(portability-simd-intrinsics)

#else

struct Float4 {
    std::array<float, 4> lanes;

    static Float4 of(float a, float b, float c, float d) noexcept { return {{a, b, c, d}}; }
    static Float4 all(float value) noexcept { return of(value, value, value, value); }
    static Float4 load(const float* four) noexcept {
        Float4 loaded{};
        std::memcpy(loaded.lanes.data(), four, sizeof loaded.lanes);
        return loaded;
    }
    /// (x, y, x, y).
    static Float4 twice(const glm::vec2& pair) noexcept { return of(pair.x, pair.y, pair.x, pair.y); }
    void store(float* four) const noexcept { std::memcpy(four, lanes.data(), sizeof lanes); }
    void store_low_half(glm::vec2& pair) const noexcept { pair = {lanes[0], lanes[1]}; }

    template <int a, int b, int c, int d>
    [[nodiscard]] Float4 pick() const noexcept {
        return of(lanes[a], lanes[b], lanes[c], lanes[d]);
    }

    template <class Fn>
    static Float4 each(Float4 a, Float4 b, Fn fn) noexcept {
        return of(fn(a.lanes[0], b.lanes[0]), fn(a.lanes[1], b.lanes[1]), fn(a.lanes[2], b.lanes[2]),
                  fn(a.lanes[3], b.lanes[3]));
    }
    template <class Fn>
    static bool every(Float4 a, Float4 b, Fn fn) noexcept {
        return fn(a.lanes[0], b.lanes[0]) && fn(a.lanes[1], b.lanes[1]) && fn(a.lanes[2], b.lanes[2]) &&
               fn(a.lanes[3], b.lanes[3]);
    }

    friend Float4 low_halves(Float4 a, Float4 b) noexcept { return of(a.lanes[0], a.lanes[1], b.lanes[0], b.lanes[1]); }
    friend Float4 operator+(Float4 a, Float4 b) noexcept {
        return each(a, b, [](float x, float y) { return x + y; });
    }
    friend Float4 operator-(Float4 a, Float4 b) noexcept {
        return each(a, b, [](float x, float y) { return x - y; });
    }
    friend Float4 operator*(Float4 a, Float4 b) noexcept {
        return each(a, b, [](float x, float y) { return x * y; });
    }
    friend Float4 operator/(Float4 a, Float4 b) noexcept {
        return each(a, b, [](float x, float y) { return x / y; });
    }
    friend Float4 lesser(Float4 a, Float4 b) noexcept {
        return each(a, b, [](float x, float y) { return x < y ? x : y; });
    }
    friend Float4 greater(Float4 a, Float4 b) noexcept {
        return each(a, b, [](float x, float y) { return x > y ? x : y; });
    }
    friend Float4 square_root(Float4 a) noexcept {
        return each(a, a, [](float x, float /*same*/) { return std::sqrt(x); });
    }

    /// Each must be in the range of the result.
    friend std::array<std::int32_t, 4> truncated(Float4 a) noexcept {
        const auto whole = [&](std::size_t at) { return static_cast<std::int32_t>(a.lanes[at]); };
        return {whole(0), whole(1), whole(2), whole(3)};
    }
    /// The four as rows, read by columns.
    friend std::array<Float4, 4> transposed(Float4 a, Float4 b, Float4 c, Float4 d) noexcept {
        const auto column = [&](std::size_t at) { return of(a.lanes[at], b.lanes[at], c.lanes[at], d.lanes[at]); };
        return {column(0), column(1), column(2), column(3)};
    }

    /// A bit for each lane, with the first lowest.
    friend unsigned less_bits(Float4 a, Float4 b) noexcept {
        const auto bit = [&](std::size_t at) { return a.lanes[at] < b.lanes[at] ? 1U << at : 0; };
        return bit(0) | bit(1) | bit(2) | bit(3);
    }
    friend bool all_less(Float4 a, Float4 b) noexcept {
        return every(a, b, [](float x, float y) { return x < y; });
    }
    friend bool all_at_most(Float4 a, Float4 b) noexcept {
        return every(a, b, [](float x, float y) { return x <= y; });
    }
    friend bool all_ascend(Float4 a, Float4 b, Float4 c) noexcept { return all_less(a, b) && all_less(b, c); }
    friend bool none_equal(Float4 a, Float4 b) noexcept {
        return every(a, b, [](float x, float y) { return x != y; });
    }
    friend bool same_bits(Float4 a, Float4 b) noexcept { return std::memcmp(&a, &b, sizeof a) == 0; }
};

#endif

/// For a loop over a long array. Processors do not fetch across the end of a page by themselves.
KITLOFT_ALWAYS_INLINE void prefetch_ahead(const void* element) noexcept {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it may be past the array, where no pointer may be made to lead.
    KITLOFT_PREFETCH(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(element) + 3072));
}

/// As `Bounds::around(corners).overlaps(visible)`, given two corners in each of the first arguments. If
/// the first and third are finite, the others must be.
KITLOFT_ALWAYS_INLINE bool quad_overlaps(Float4 two_corners, Float4 other_two, Float4 visible) noexcept {
    // Most quads that are in view have two opposite corners in it.
    const Float4 opposite = low_halves(two_corners, other_two);
    if (all_ascend(visible.pick<0, 1, 0, 1>(), opposite, visible.pick<2, 3, 2, 3>()) &&
        none_equal(opposite, opposite.pick<2, 3, 0, 1>())) {
        return true;
    }
    const Float4 least = lesser(two_corners, other_two);
    const Float4 most = greater(two_corners, other_two);
    const Float4 start = greater(lesser(least, least.pick<2, 3, 0, 1>()), visible.pick<0, 1, 0, 1>());
    const Float4 end = lesser(greater(most, most.pick<2, 3, 0, 1>()), visible.pick<2, 3, 2, 3>());
    const Float4 nan_unless_finite = (two_corners + other_two) * Float4::all(0);
    return all_less(start + nan_unless_finite, end);
}

}  // namespace kitloft::detail::inline drawing

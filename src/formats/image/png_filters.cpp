#include "formats/image/png_filters.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

#if defined(__SSE2__) || defined(_M_X64)
#define KITLOFT_PNG_SSE2 1
#include <emmintrin.h>
#else
#define KITLOFT_PNG_SSE2 0
#endif

namespace kitloft::detail {
namespace {

// Each pixel depends on the one to its left, so what can be done at once is the bytes of one pixel.

/// The arithmetic of the filters, on each byte of a pixel in turn.
template <std::size_t Bytes>
struct PlainLanes {
    using Pixel = std::array<int, Bytes>;

    template <class Lane>
    static Pixel each(Lane lane) {
        Pixel pixel{};
        for (std::size_t at = 0; at < Bytes; ++at) pixel[at] = lane(at);
        return pixel;
    }

    static Pixel load(const std::uint8_t* bytes) {
        return each([&](std::size_t at) { return bytes[at]; });
    }
    static void store(const Pixel& pixel, std::uint8_t* bytes) {
        for (std::size_t at = 0; at < Bytes; ++at) bytes[at] = static_cast<std::uint8_t>(pixel[at]);
    }
    static Pixel add(const Pixel& a, const Pixel& b) {
        return each([&](std::size_t at) { return (a[at] + b[at]) & 0xFF; });
    }
    static Pixel mean(const Pixel& a, const Pixel& b) {
        return each([&](std::size_t at) { return (a[at] + b[at]) >> 1; });
    }

    /// Whichever of the three is nearest to `left + up - corner`. That is the higher of `left` and `up` while the
    /// corner is below the first third of the way from the lower to the higher, the lower from the second third on, and
    /// between those the corner itself.
    static Pixel paeth(const Pixel& left, const Pixel& up, const Pixel& corner) {
        return each([&](std::size_t at) {
            const int low = std::min(left[at], up[at]);
            const int high = std::max(left[at], up[at]);
            const int place = 3 * corner[at] - up[at] - left[at];
            const int unless_high = place < high ? corner[at] : low;
            return place > low ? unless_high : high;
        });
    }
};

#if KITLOFT_PNG_SSE2

/// The same on four bytes at once, each in 16 bits.
struct Sse2Lanes {
    using Pixel = __m128i;

    static Pixel load(const std::uint8_t* bytes) {
        int word = 0;
        std::memcpy(&word, bytes, sizeof(word));
        return _mm_unpacklo_epi8(_mm_cvtsi32_si128(word), _mm_setzero_si128());
    }
    static void store(Pixel pixel, std::uint8_t* bytes) {
        const int word = _mm_cvtsi128_si32(_mm_packus_epi16(pixel, pixel));
        std::memcpy(bytes, &word, sizeof(word));
    }
    static Pixel add(Pixel a, Pixel b) { return _mm_add_epi8(a, b); }
    static Pixel mean(Pixel a, Pixel b) { return _mm_srli_epi16(_mm_add_epi16(a, b), 1); }

    static Pixel paeth(Pixel left, Pixel up, Pixel corner) {
        const auto choose = [](Pixel mask, Pixel if_set, Pixel otherwise) {
            return _mm_or_si128(_mm_and_si128(mask, if_set), _mm_andnot_si128(mask, otherwise));
        };
        const Pixel low = _mm_min_epi16(left, up);
        const Pixel high = _mm_max_epi16(left, up);
        const Pixel place = _mm_sub_epi16(_mm_sub_epi16(_mm_mullo_epi16(corner, _mm_set1_epi16(3)), up), left);
        return choose(_mm_cmpgt_epi16(place, low), choose(_mm_cmplt_epi16(place, high), corner, low), high);
    }
};

template <std::size_t Bytes>
using PngLanes = std::conditional_t<(Bytes >= 3), Sse2Lanes, PlainLanes<Bytes>>;

#else

template <std::size_t Bytes>
using PngLanes = PlainLanes<Bytes>;

#endif

enum PngFilter { filter_none, filter_sub, filter_up, filter_average, filter_paeth };

template <std::size_t Bytes>
void unfilter_from_left(int filter, std::span<const std::uint8_t> filtered, const std::uint8_t* above,
                        std::uint8_t* row) {
    using Lanes = PngLanes<Bytes>;
    typename Lanes::Pixel left{};
    typename Lanes::Pixel corner{};
    const auto undo = [&](auto predict) {
        for (std::size_t at = 0; at < filtered.size(); at += Bytes) {
            const typename Lanes::Pixel up = Lanes::load(above + at);
            left = Lanes::add(Lanes::load(filtered.data() + at), predict(up));
            corner = up;
            Lanes::store(left, row + at);
        }
    };
    if (filter == filter_sub) undo([&](const auto& /*up*/) { return left; });
    if (filter == filter_average) undo([&](const auto& up) { return Lanes::mean(left, up); });
    if (filter == filter_paeth) undo([&](const auto& up) { return Lanes::paeth(left, up, corner); });
}

}  // namespace

bool unfilter_png_row(int filter, std::span<const std::uint8_t> filtered, const std::uint8_t* above,
                      std::size_t pixel_bytes, std::uint8_t* row) noexcept {
    if (filter == filter_none) {
        std::memcpy(row, filtered.data(), filtered.size());
    } else if (filter == filter_up) {
        for (std::size_t at = 0; at < filtered.size(); ++at)
            row[at] = static_cast<std::uint8_t>(filtered[at] + above[at]);
    } else {
        constexpr std::array by_size{unfilter_from_left<1>, unfilter_from_left<2>, unfilter_from_left<3>,
                                     unfilter_from_left<4>};
        by_size[pixel_bytes - 1](filter, filtered, above, row);
    }
    return filter <= filter_paeth;
}

}  // namespace kitloft::detail

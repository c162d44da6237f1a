#include "cooked/pixels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#if defined(__GNUC__) && defined(__x86_64__)
#define KITLOFT_MAY_USE_AVX2 1
#include <immintrin.h>
#else
#define KITLOFT_MAY_USE_AVX2 0
#endif

#include "core/file_errors.hpp"

// A block is run-length coded: a bit for each pixel says whether it starts a run, and each run has one colour. LZ4
// alone makes a painted picture about as small, but of short matches, each of which costs a branch to unpack.

namespace kitloft::detail {
namespace {

constexpr std::size_t pixel_bytes = sizeof(Color);
constexpr std::size_t pixels_in_word = 64;

std::size_t words_for(std::size_t pixels) noexcept {
    return (pixels + pixels_in_word - 1) / pixels_in_word;
}

template <class Number>
Number number_at(const std::byte* bytes, std::size_t index) noexcept {
    Number number;
    std::memcpy(&number, bytes + index * sizeof number, sizeof number);
    return number;
}

/// For each byte and each of its bits, how many bits are set up to and including that one.
constexpr auto starts_so_far = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
        for (unsigned bit = 0; bit < 8; ++bit) {
            table[byte][bit] = static_cast<std::uint8_t>(std::popcount(byte & ((2U << bit) - 1)));
        }
    }
    return table;
}();

/// Writes the 64 pixels of one word. `runs` counts those that have started, and is returned brought up to date.
std::size_t expand_word(std::uint64_t starts, const std::byte* colors, std::size_t runs, std::byte* out) noexcept {
    if (starts == UINT64_MAX) {
        std::memcpy(out, colors + runs * pixel_bytes, pixels_in_word * pixel_bytes);
        return runs + pixels_in_word;
    }
    if (starts == 0) {
        const auto color = number_at<std::uint32_t>(colors, runs - 1);
        for (std::size_t i = 0; i < pixels_in_word; ++i) std::memcpy(out + i * pixel_bytes, &color, pixel_bytes);
        return runs;
    }
    for (int byte = 0; byte < 8; ++byte, starts >>= 8U) {
        const std::array<std::uint8_t, 8>& started = starts_so_far[starts & 0xFFU];
        for (const std::uint8_t more : started) {
            std::memcpy(out, colors + (runs + more - 1) * pixel_bytes, pixel_bytes);
            out += pixel_bytes;
        }
        runs += started.back();
    }
    return runs;
}

#if KITLOFT_MAY_USE_AVX2

/// The same, with one shuffle for eight pixels. It reads up to seven colours past the word's last.
[[gnu::target("avx2")]] std::size_t expand_word_avx2(std::uint64_t starts, const std::byte* colors, std::size_t runs,
                                                     std::byte* out) noexcept {
    for (int byte = 0; byte < 8; ++byte, starts >>= 8U, out += sizeof(__m256i)) {
        // The first pixel's run comes first in what is loaded, so its own bit is not counted.
        const std::array<std::uint8_t, 8>& started = starts_so_far[starts & 0xFEU];
        runs += starts & 1U;
        const __m256i eight = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(colors + (runs - 1) * pixel_bytes));
        const __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(started.data())));
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(out), _mm256_permutevar8x32_epi32(eight, order));
        runs += started.back();
    }
    return runs;
}

#endif

/// The first bit of `starts` is set, and `colors` has one for each that is.
void expand_runs(const std::byte* starts, std::span<const std::byte> colors, std::span<std::byte> into) noexcept {
    constexpr std::size_t word_bytes = pixels_in_word * pixel_bytes;
    const std::size_t whole_words = into.size() / word_bytes;
    std::size_t runs = 0;
    std::size_t word = 0;
#if KITLOFT_MAY_USE_AVX2
    if (__builtin_cpu_supports("avx2")) {
        for (; word < whole_words && (runs + pixels_in_word + 7) * pixel_bytes <= colors.size(); ++word) {
            runs =
                expand_word_avx2(number_at<std::uint64_t>(starts, word), colors.data(), runs, &into[word * word_bytes]);
        }
    }
#endif
    for (; word < whole_words; ++word) {
        runs = expand_word(number_at<std::uint64_t>(starts, word), colors.data(), runs, &into[word * word_bytes]);
    }
    if (const std::span<std::byte> rest = into.subspan(whole_words * word_bytes); !rest.empty()) {
        std::array<std::byte, word_bytes> last{};
        expand_word(number_at<std::uint64_t>(starts, whole_words), colors.data(), runs, last.data());
        std::memcpy(rest.data(), last.data(), rest.size());
    }
}

/// `from` may be the bytes of `into`.
void swap_red_and_blue(std::span<const std::byte> from, std::vector<std::byte>& into) {
    into.resize(from.size());
    std::byte* const out = into.data();
    for (std::size_t i = 0; i < from.size() / pixel_bytes; ++i) {
        const auto color = number_at<std::uint32_t>(from.data(), i);
        const std::uint32_t swapped = (color & 0xFF00FF00U) | (color >> 16U & 0xFFU) | (color & 0xFFU) << 16U;
        std::memcpy(out + i * pixel_bytes, &swapped, pixel_bytes);
    }
}

}  // namespace

std::vector<std::byte> cook_pixels(const CookedImageHeader& header, std::span<const Color> pixels) {
    CookedWriter out{cooked_image_version};
    out.value(header.width);
    out.value(header.height);
    out.value(header.channels);
    std::vector<std::uint64_t> starts;
    std::vector<Color> colors;
    while (!pixels.empty()) {
        const std::span<const Color> block = pixels.first(std::min(pixels.size(), cooked_block_pixels));
        pixels = pixels.subspan(block.size());
        starts.assign(words_for(block.size()), 0);
        colors.clear();
        for (std::size_t i = 0; i < block.size(); ++i) {
            if (i > 0 && block[i] == block[i - 1]) continue;
            starts[i / pixels_in_word] |= std::uint64_t{1} << (i % pixels_in_word);
            colors.push_back(block[i]);
        }
        // LZ4 is worth its time only where it finds long matches, as in repeated tiles and frames.
        for (const auto bytes : {std::as_bytes(std::span{starts}), std::as_bytes(std::span{colors})}) {
            out.block(bytes, bytes.size() / 2);
        }
    }
    return std::move(out).finish();
}

CookedPixelReader::CookedPixelReader(CookedReader& in, ChannelOrder order)
    : in_(&in), order_(order), header_{in.value<std::int32_t>(), in.value<std::int32_t>(), in.choice(std::uint8_t{4})} {
    in.require(header_.width > 0 && header_.height > 0, "a picture has no size");
    in.require(in.could_hold(header_.pixel_count() / 8), cut_short);
}

void CookedPixelReader::read_block(std::span<std::byte> into) {
    const std::size_t words = words_for(into.size() / pixel_bytes);
    const std::span<const std::byte> starts = in_->block(words * sizeof(std::uint64_t), starts_);
    if (!in_->ok() || !in_->require((starts[0] & std::byte{1}) != std::byte{0}, "a pixel has no colour")) return;
    std::size_t runs = 0;
    for (std::size_t word = 0; word < words; ++word)
        runs += std::popcount(number_at<std::uint64_t>(starts.data(), word));
    std::span<const std::byte> colors = in_->block(runs * pixel_bytes, colors_);
    if (!in_->ok()) return;
    if (order_ == ChannelOrder::bgra) {
        swap_red_and_blue(colors, colors_);
        colors = colors_;
    }
    expand_runs(starts.data(), colors, into);
}

}  // namespace kitloft::detail

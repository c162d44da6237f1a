#pragma once

#include <bit>
#include <cmath>
#include <compare>
#include <cstdint>
#include <span>

#include <kitloft/core/detail/compiler.hpp>

#include "draw/appender.hpp"

namespace kitloft::detail {

/// A place in the drawing order: by layer, then by depth, then by `DrawOrder`.
struct DrawKey {
    std::uint64_t place;  ///< The layer and the depth, each as an unsigned number that sorts as it does.
    std::uint64_t number;

    /// A depth that is NaN counts as 0.
    [[nodiscard]] KITLOFT_ALWAYS_INLINE static DrawKey of(int layer, float depth, std::uint64_t number) noexcept {
        constexpr std::uint32_t sign = 0x80000000U;
        // Adding zero turns -0 into 0.
        const auto bits = std::bit_cast<std::uint32_t>(std::isnan(depth) ? 0.F : depth + 0.F);
        const std::uint32_t ordered = bits ^ ((0 - (bits >> 31U)) | sign);
        return {std::uint64_t{static_cast<std::uint32_t>(layer) ^ sign} << 32U | ordered, number};
    }

    /// These two lie beyond every depth of the layer.
    [[nodiscard]] static DrawKey before_layer(int layer) noexcept { return {of(layer, 0, 0).place >> 32U << 32U, 0}; }
    [[nodiscard]] static DrawKey after_layer(int layer) noexcept { return {of(layer, 0, 0).place | UINT32_MAX, 0}; }

    friend auto operator<=>(const DrawKey&, const DrawKey&) noexcept = default;
    /// Quicker than what the compiler makes of the above.
    KITLOFT_ALWAYS_INLINE friend bool operator<(const DrawKey& a, const DrawKey& b) noexcept {
        return a.place != b.place ? a.place < b.place : a.number < b.number;
    }
};

/// A stable radix sort that looks only at the parts of the keys that differ.
class KeySorter {
public:
    /// An index into the keys, with room above it that the sort uses.
    using Entry = std::uint64_t;

    [[nodiscard]] static std::uint32_t index_of(Entry entry) noexcept { return static_cast<std::uint32_t>(entry); }

    void sort(std::span<Entry> entries, const DrawKey* keys);

private:
    /// The entries are equal in the 32-bit parts before that one.
    void sort_from(std::span<Entry> entries, int part);
    void sort_few(std::span<Entry> entries) const noexcept;
    /// By the upper halves, which run from `least` to `most`.
    void sort_by_digits(std::span<Entry> entries, std::uint32_t least, std::uint32_t most);

    const DrawKey* keys_ = nullptr;
    Appender<Entry> spare_;
    Appender<std::uint32_t> starts_;
};

}  // namespace kitloft::detail

#include "scene/painting/draw_key.hpp"

#include <algorithm>
#include <utility>

namespace kitloft::detail {
namespace {

constexpr int key_parts = 4;
constexpr std::size_t few_entries = 24;

std::uint32_t upper_half(std::uint64_t entry) noexcept {
    return static_cast<std::uint32_t>(entry >> 32U);
}

}  // namespace

void KeySorter::sort(std::span<Entry> entries, const DrawKey* keys) {
    keys_ = keys;
    sort_from(entries, 0);
}

void KeySorter::sort_few(std::span<Entry> entries) const noexcept {
    for (std::size_t next = 1; next < entries.size(); ++next) {
        const Entry entry = entries[next];
        const DrawKey key = keys_[index_of(entry)];
        std::size_t at = next;
        for (; at > 0 && key < keys_[index_of(entries[at - 1])]; --at) entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

void KeySorter::sort_by_digits(std::span<Entry> entries, std::uint32_t least, std::uint32_t most) {
    // Numbers that are close together, as those of `DrawOrder` often are, take one pass however many there are.
    const bool dense = most - least < 2 * entries.size();
    const auto bits = static_cast<unsigned>(std::bit_width(most - least));
    const unsigned widest = dense ? bits : std::min(11U, static_cast<unsigned>(std::bit_width(entries.size())));
    const unsigned passes = (bits + widest - 1) / widest;
    const unsigned width = (bits + passes - 1) / passes;
    const auto mask = static_cast<std::uint32_t>((std::uint64_t{1} << width) - 1);
    const std::size_t digits = std::size_t{std::min(mask, most - least)} + 1;

    std::span<Entry> from = entries;
    std::span<Entry> to{spare_.room_for(entries.size()), entries.size()};
    const std::span starts{starts_.room_for(digits), digits};
    for (unsigned shift = 0; shift < bits; shift += width) {
        const auto digit = [=](Entry entry) { return (upper_half(entry) - least) >> shift & mask; };
        std::ranges::fill(starts, 0);
        for (const Entry entry : from) ++starts[digit(entry)];
        std::uint32_t start = 0;
        for (std::uint32_t& count : starts) start += std::exchange(count, start);
        for (const Entry entry : from) to[starts[digit(entry)]++] = entry;
        std::swap(from, to);
    }
    if (from.data() != entries.data()) std::ranges::copy(from, entries.begin());
}

void KeySorter::sort_from(std::span<Entry> entries, int part) {
    if (entries.size() <= few_entries) {
        sort_few(entries);
        return;
    }
    const DrawKey* const keys = keys_;
    DrawKey differing{0, 0};
    const DrawKey first = keys[index_of(entries.front())];
    for (const Entry entry : entries) {
        differing.place |= keys[index_of(entry)].place ^ first.place;
        differing.number |= keys[index_of(entry)].number ^ first.number;
    }
    const auto part_of = [&part](const DrawKey& key) {
        return static_cast<std::uint32_t>((part < 2 ? key.place : key.number) >> (part % 2 == 0 ? 32U : 0U));
    };
    while (part < key_parts && part_of(differing) == 0) ++part;
    if (part == key_parts) return;

    std::uint32_t least = UINT32_MAX;
    std::uint32_t most = 0;
    bool ascending = true;
    for (Entry& entry : entries) {
        const std::uint32_t value = part_of(keys[index_of(entry)]);
        ascending &= value >= most;
        least = std::min(least, value);
        most = std::max(most, value);
        entry = Entry{value} << 32U | index_of(entry);
    }
    if (!ascending) sort_by_digits(entries, least, most);
    if (part + 1 == key_parts) return;
    for (std::size_t start = 0, end = 1; start < entries.size(); start = end++) {
        while (end < entries.size() && upper_half(entries[end]) == upper_half(entries[start])) ++end;
        if (end - start > 1) sort_from(entries.subspan(start, end - start), part + 1);
    }
}

}  // namespace kitloft::detail

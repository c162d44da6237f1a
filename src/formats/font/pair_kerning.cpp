#include "formats/font/pair_kerning.hpp"

#include <bit>
#include <utility>

namespace kitloft::detail {
namespace {

constexpr std::size_t pair_lookup = 2;
constexpr std::size_t extension_lookup = 9;
constexpr std::size_t x_advance_bit = 4;

/// Offsets may share their targets, so a small table could otherwise describe billions of entries.
constexpr std::size_t most_entries = 1 << 16;

/// A value record has one word for each bit of its format.
std::size_t value_bytes(std::size_t format) {
    return 2 * static_cast<std::size_t>(std::popcount(format));
}

}  // namespace

PairKerning::PairKerning(std::vector<std::uint8_t> gpos_table) : table_(std::move(gpos_table)) {
    const std::size_t list = word(8);
    const std::vector<bool> wanted = kerning_lookups();
    std::size_t entries = 0;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        const std::size_t lookup = list + word(list + 2 + 2 * index);
        for (std::size_t i = 0; wanted[index] && i < word(lookup + 4) && ++entries < most_entries; ++i) {
            std::size_t type = word(lookup);
            std::size_t start = lookup + word(lookup + 6 + 2 * i);
            if (type == extension_lookup) {
                type = word(start + 2);
                start += word(start + 4) << 16U | word(start + 6);
            }
            if (type == pair_lookup) subtables_.push_back({index, start});
        }
    }
}

std::size_t PairKerning::word(std::size_t at) const {
    return table_.size() >= 2 && at <= table_.size() - 2 ? std::size_t{table_[at]} << 8U | table_[at + 1] : 0;
}

/// Marks the lookups that a "kern" feature uses, in any script.
std::vector<bool> PairKerning::kerning_lookups() const {
    std::vector<bool> wanted(word(word(8)));
    const std::size_t list = word(6);
    std::size_t entries = 0;
    for (std::size_t index = 0; index < word(list); ++index) {
        const std::size_t record = list + 2 + 6 * index;
        if (word(record) != ('k' << 8 | 'e') || word(record + 2) != ('r' << 8 | 'n')) continue;
        const std::size_t feature = list + word(record + 4);
        for (std::size_t i = 0; i < word(feature + 2) && ++entries < most_entries; ++i) {
            const std::size_t lookup = word(feature + 4 + 2 * i);
            if (lookup < wanted.size()) wanted[lookup] = true;
        }
    }
    return wanted;
}

/// Searches a counted, sorted array of records. Each starts with its first glyph, and has its last at `last_glyph_at`.
std::optional<std::size_t> PairKerning::find_record(std::size_t count_at, std::size_t record_bytes,
                                                    std::size_t last_glyph_at, std::size_t glyph) const {
    for (std::size_t low = 0, high = word(count_at); low < high;) {
        const std::size_t middle = (low + high) / 2;
        const std::size_t record = count_at + 2 + middle * record_bytes;
        if (glyph < word(record)) {
            high = middle;
        } else if (glyph > word(record + last_glyph_at)) {
            low = middle + 1;
        } else {
            return record;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> PairKerning::coverage_index(std::size_t coverage, std::size_t glyph) const {
    const bool ranges = word(coverage) == 2;
    const std::optional<std::size_t> record = find_record(coverage + 2, ranges ? 6 : 2, ranges ? 2 : 0, glyph);
    if (!record) return std::nullopt;
    return ranges ? word(*record + 4) + glyph - word(*record) : (*record - coverage - 4) / 2;
}

std::size_t PairKerning::glyph_class(std::size_t classes, std::size_t glyph) const {
    if (word(classes) == 1) {
        const std::size_t index = glyph - word(classes + 2);
        return index < word(classes + 4) ? word(classes + 6 + 2 * index) : 0;
    }
    const std::optional<std::size_t> range = find_record(classes + 2, 6, 2, glyph);
    return range ? word(*range + 4) : 0;
}

/// Nothing if the subtable does not have the pair.
std::optional<int> PairKerning::adjustment(std::size_t subtable, std::size_t left, std::size_t right) const {
    const std::optional<std::size_t> covered = coverage_index(subtable + word(subtable + 2), left);
    if (!covered) return std::nullopt;
    const std::size_t format = word(subtable + 4);
    const std::size_t pair_bytes = value_bytes(format) + value_bytes(word(subtable + 6));

    std::size_t values = 0;
    if (word(subtable) == 1) {
        const std::size_t pairs = subtable + word(subtable + 10 + 2 * *covered);
        const std::optional<std::size_t> pair = find_record(pairs, 2 + pair_bytes, 0, right);
        if (!pair) return std::nullopt;
        values = *pair + 2;
    } else {
        const std::size_t row = glyph_class(subtable + word(subtable + 8), left);
        const std::size_t column = glyph_class(subtable + word(subtable + 10), right);
        const std::size_t columns = word(subtable + 14);
        if (row >= word(subtable + 12) || column >= columns) return std::nullopt;
        values = subtable + 16 + (row * columns + column) * pair_bytes;
    }
    if ((format & x_advance_bit) == 0) return 0;
    return static_cast<std::int16_t>(word(values + value_bytes(format & (x_advance_bit - 1))));
}

/// Lookups add up; within one, the first subtable that has the pair decides.
int PairKerning::between(std::uint32_t left, std::uint32_t right) const {
    int sum = 0;
    std::optional<std::size_t> decided;
    for (const Subtable& subtable : subtables_) {
        if (subtable.lookup == decided) continue;
        if (const std::optional<int> found = adjustment(subtable.start, left, right)) {
            sum += *found;
            decided = subtable.lookup;
        }
    }
    return sum;
}

}  // namespace kitloft::detail

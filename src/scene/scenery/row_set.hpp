#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace kitloft::detail {

/// Collects rows in any order, and gives them back as runs in visiting order, in time that follows their number.
class RowSet {
public:
    void insert(std::uint32_t rank, std::uint32_t row) {
        if (rank >= words_.size()) words_.resize(std::size_t{rank} + 1);
        std::vector<std::uint64_t>& words = words_[rank];
        if (row / 64 >= words.size()) words.resize(row / 64 + 1);
        if (words[row / 64] == 0) used_.push_back(std::uint64_t{rank} << 32U | row / 64);
        words[row / 64] |= std::uint64_t{1} << (row % 64);
    }

    /// Calls `visit(rank, first_row, count)` for runs of up to 64 rows, and empties the set.
    template <class Visit>
    void take(const Visit& visit) {
        std::ranges::sort(used_);
        for (const std::uint64_t place : used_) {
            const auto rank = static_cast<std::uint32_t>(place >> 32U);
            const auto word = static_cast<std::uint32_t>(place);
            for (std::uint64_t bits = std::exchange(words_[rank][word], 0); bits != 0;) {
                const auto first = static_cast<std::uint32_t>(std::countr_zero(bits));
                visit(rank, word * 64 + first, static_cast<std::uint32_t>(std::countr_one(bits >> first)));
                bits &= bits + (std::uint64_t{1} << first);
            }
        }
        used_.clear();
    }

private:
    std::vector<std::vector<std::uint64_t>> words_;  ///< By rank.
    std::vector<std::uint64_t> used_;                ///< The rank and number of each word that is not 0.
};

}  // namespace kitloft::detail

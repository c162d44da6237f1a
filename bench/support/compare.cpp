#include "compare.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <limits>

namespace bench {
namespace {

std::vector<std::string>& wanted_words() {
    static std::vector<std::string> words;
    return words;
}

}  // namespace

void select_rows(int argc, char** argv) {
    wanted_words().assign(argv + 1, argv + argc);
}

bool selected(std::string_view title) {
    return std::ranges::all_of(wanted_words(),
                               [&](const std::string& word) { return title.find(word) != std::string_view::npos; });
}

void compare(const Row& row, const std::vector<Side>& sides) {
    if (!selected(row.title)) return;
    std::vector<double> best(sides.size(), std::numeric_limits<double>::infinity());
    for (int pass = 0; pass < row.passes; ++pass) {
        std::uint64_t our_checksum = 0;
        for (std::size_t i = 0; i < sides.size(); ++i) {
            const Sample sample = sides[i].pass();
            best[i] = std::min(best[i], sample.cost);
            if (i == 0) our_checksum = sample.checksum;
            if (sample.checksum != our_checksum) {
                std::fprintf(stderr, "%s: %s and %s gave different results\n", row.title.c_str(), sides[0].name.c_str(),
                             sides[i].name.c_str());
                std::exit(1);
            }
        }
    }
    std::printf("%s\n", row.title.c_str());
    for (std::size_t i = 0; i < sides.size(); ++i) {
        std::printf("  %-34s %10.2f %-5s", sides[i].name.c_str(), best[i] * row.scale, row.unit.c_str());
        const double ratio = best[i] / best[0];
        if (i > 0) std::printf(" %7.2fx", ratio);
        const double target = sides[i].target;
        if (target > 0) std::printf("  target %gx: %s", target, ratio >= target ? "met" : "MISSED");
        std::printf("\n");
    }
    std::fflush(stdout);
}

void report(std::string_view title, std::string_view text) {
    std::printf("%s\n  %s\n", std::string{title}.c_str(), std::string{text}.c_str());
    std::fflush(stdout);
}

}  // namespace bench

// A quick, repeatable pass over the fuzz targets, for compilers and runs without libFuzzer.

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>
#include <sstream>

#include <gtest/gtest.h>

#include "fuzz/targets.hpp"

namespace fuzz {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest chooses the name.
void PrintTo(const Target& target, std::ostream* out) {
    *out << target.name;
}

namespace {

/// By name, so that their order does not depend on the file system.
std::map<std::string, std::string> seeds_of(const Target& target) {
    std::map<std::string, std::string> seeds;
    const auto folder = std::filesystem::path{KITLOFT_SOURCE_DIR} / "tests/fuzz/seeds" / target.name;
    for (const auto& file : std::filesystem::directory_iterator{folder}) {
        std::ostringstream text;
        text << std::ifstream{file.path(), std::ios::binary}.rdbuf();
        seeds[file.path().filename().string()] = text.str();
    }
    return seeds;
}

void mutate(std::string& text, std::mt19937& random) {
    constexpr std::array numbers{
        "0",     "-1",         "1",           "3",          "255",   "65536", "1e38",
        "-1e99", "2147483647", "-2147483648", "4294967295", "1e-45", "nan",   "18446744073709551617"};
    constexpr std::array marks{"\\\n", "\r", "\n", "#", "/", "../", "\"", "\\", " ", "-", ".", ",", "\xef\xbb\xbf"};
    const auto below = [&](std::size_t count) { return static_cast<std::size_t>(random() % count); };
    const std::size_t at = below(text.size() + 1);
    switch (below(8)) {
        case 0:
            text.erase(at, 1 + below(16));
            break;
        case 1:
            text.insert(below(text.size() + 1), text.substr(at, 40));
            break;
        case 2:
            text.replace(at, 1, 1, static_cast<char>(below(256)));
            break;
        case 3:
            text.insert(at, marks.at(below(marks.size())));
            break;
        default: {
            // Changing a number keeps the syntax whole, so the input gets further in.
            const std::size_t start = std::min(text.find_first_of("0123456789", at), text.size());
            text.replace(start, text.find_first_not_of("0123456789", start) - start, numbers.at(below(numbers.size())));
        }
    }
}

class Parser : public testing::TestWithParam<Target> {};

TEST_P(Parser, AcceptsItsSeeds) {
    const auto seeds = seeds_of(GetParam());
    ASSERT_FALSE(seeds.empty());
    for (const auto& [name, seed] : seeds) {
        const Outcome outcome = GetParam().run(seed);
        EXPECT_EQ(outcome.accepted, !name.starts_with("refused")) << name;
        EXPECT_EQ(outcome.fault, "") << name;
    }
}

TEST_P(Parser, KeepsItsPromisesOnSeedsCutShort) {
    for (const auto& [name, seed] : seeds_of(GetParam())) {
        for (std::size_t kept = 0; kept < seed.size(); kept += 1 + seed.size() / 64) {
            ASSERT_EQ(GetParam().run(seed.substr(0, kept)).fault, "") << name << " cut to " << kept;
        }
    }
}

TEST_P(Parser, KeepsItsPromisesOnMutatedSeeds) {
    std::mt19937 random{1};
    const auto seeds = seeds_of(GetParam());
    for (const auto& [name, seed] : seeds) {
        for (std::size_t round = 0; round < 600 / seeds.size(); ++round) {
            std::string input = seed;
            for (std::size_t changes = 0; changes <= round % 3; ++changes) mutate(input, random);
            ASSERT_EQ(GetParam().run(input).fault, "") << input;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Each, Parser, testing::ValuesIn(targets().begin(), targets().end()));

}  // namespace
}  // namespace fuzz

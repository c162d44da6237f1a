#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

/// What one pass cost (seconds, or bytes), and a checksum of its result.
struct Sample {
    double cost = 0;
    std::uint64_t checksum = 0;
};

/// One way of doing a row's work. `pass` does its own set-up and times only the work.
struct Side {
    std::string name;
    std::function<Sample()> pass;
    double target = 0;  ///< The least that this side's cost divided by ours should be; 0 for none.
};

struct Row {
    std::string title;
    std::string unit = "ns";
    double scale = 1e9;  ///< A cost times this is in `unit`: 1e9 / entities gives nanoseconds per entity.
    int passes = 7;
};

/// Reads the command line: with words given, only rows whose title holds all of them run.
void select_rows(int argc, char** argv);
[[nodiscard]] bool selected(std::string_view title);

/// Runs the sides' passes in turn and prints each one's best, with its ratio to the first side, which is ours.
/// Ends the program if their checksums differ.
void compare(const Row& row, const std::vector<Side>& sides);

/// Prints a figure that has no peer.
void report(std::string_view title, std::string_view text);

template <class Work>
[[nodiscard]] double seconds(Work&& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace bench

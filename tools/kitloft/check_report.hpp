#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace kitloft::tool {

struct Problem {
    /// All but `warning` fail the check.
    enum class Kind { broken, missing, miscased, warning };

    std::string file;  ///< The file that is broken, or that makes the reference.
    int line = 0;
    Kind kind = Kind::broken;
    std::string reference{};  ///< For `missing` and `miscased`: the path asked for, from the root.
    std::string message{};

    /// Each asset that reads a shared file words its fault differently. They compare equal, so it is reported once.
    [[nodiscard]] bool operator<(const Problem& other) const;
};

struct IdenticalFiles {
    std::uint64_t bytes_each = 0;
    std::vector<std::string> files;
};

struct LoadedSize {
    std::string file;
    std::uint64_t bytes = 0;
};

struct CheckReport {
    std::size_t files = 0;
    std::size_t loaded = 0;
    std::size_t failed = 0;
    std::size_t side_files = 0;  ///< Not assets themselves, but read by one: material libraries, buffers, templates.
    std::size_t unknown = 0;
    std::size_t ignored = 0;
    std::set<Problem> problems;
    std::vector<IdenticalFiles> identical;  ///< Those that waste the most come first.
    std::vector<LoadedSize> largest;
    std::set<std::string> extensions;  ///< Of the files that loaded, in lower case.

    [[nodiscard]] std::size_t count(Problem::Kind kind) const;
};

/// To standard output.
void print_report(const CheckReport& report, bool as_json);

}  // namespace kitloft::tool

#include "check_report.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <tuple>

#include "core/escape.hpp"
#include "json/print.hpp"

namespace kitloft::tool {
namespace {

using detail::escape_controls;
using Kind = Problem::Kind;

const char* name_of(Kind kind) {
    constexpr std::array names{"broken", "missing", "miscased", "warning"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string bytes_text(std::uint64_t bytes) {
    if (bytes < 1024) return std::to_string(bytes) + " B";
    const bool small = bytes < std::uint64_t{1024} * 1024;
    std::ostringstream text;
    text << std::fixed << std::setprecision(1) << static_cast<double>(bytes) / (small ? 1024 : 1024 * 1024)
         << (small ? " KiB" : " MiB");
    return text.str();
}

void print_json(const CheckReport& report) {
    using detail::json_text;
    using detail::Node;
    const auto count = [](std::uint64_t number) { return detail::json_integer(static_cast<std::int64_t>(number)); };
    Node whole{Node::Kind::object};
    whole.add("files", count(report.files));
    whole.add("loaded", count(report.loaded));
    whole.add("failed", count(report.failed));
    whole.add("side_files", count(report.side_files));
    whole.add("unknown", count(report.unknown));
    whole.add("ignored", count(report.ignored));
    Node& problems = whole.add("problems", Node{Node::Kind::array});
    for (const Problem& problem : report.problems) {
        Node& entry = problems.add({}, Node{Node::Kind::object});
        entry.add("kind", json_text(name_of(problem.kind)));
        entry.add("file", json_text(problem.file));
        if (problem.line > 0) entry.add("line", detail::json_integer(problem.line));
        if (!problem.reference.empty()) entry.add("reference", json_text(problem.reference));
        entry.add("message", json_text(problem.message));
    }
    Node& identical = whole.add("identical", Node{Node::Kind::array});
    for (const IdenticalFiles& group : report.identical) {
        Node& entry = identical.add({}, Node{Node::Kind::object});
        entry.add("bytes_each", count(group.bytes_each));
        Node& files = entry.add("files", Node{Node::Kind::array});
        for (const std::string& file : group.files) files.add({}, json_text(file));
    }
    Node& largest = whole.add("largest", Node{Node::Kind::array});
    for (const LoadedSize& size : report.largest) {
        Node& entry = largest.add({}, Node{Node::Kind::object});
        entry.add("file", json_text(size.file));
        entry.add("bytes", count(size.bytes));
    }
    std::string text;
    detail::print_json(whole, text, detail::JsonLayout::interchange);
    std::cout << detail::printable_json(text) << '\n';
}

void print_text(const CheckReport& report) {
    constexpr int size_width = 12;
    if (!report.largest.empty()) std::cout << "Largest in memory\n";
    for (const LoadedSize& size : report.largest) {
        std::cout << std::setw(size_width) << bytes_text(size.bytes) << "  " << escape_controls(size.file) << '\n';
    }
    if (!report.identical.empty()) std::cout << "Identical files\n";
    for (const IdenticalFiles& group : report.identical) {
        std::cout << std::setw(size_width) << bytes_text(group.bytes_each);
        for (const std::string& file : group.files) {
            std::cout << (&file == &group.files.front() ? "  " : " = ") << escape_controls(file);
        }
        std::cout << '\n';
    }
    // Last, so that they are still on the screen at the end.
    if (!report.problems.empty()) std::cout << "Problems\n";
    for (const Problem& problem : report.problems) {
        std::cout << std::setw(size_width) << name_of(problem.kind) << "  " << detail::printable_line(problem.message)
                  << '\n';
    }
    std::cout << report.files << (report.files == 1 ? " file: " : " files: ") << report.loaded << " loaded, "
              << report.failed << " failed, " << report.side_files << " read by others, " << report.unknown
              << " of unknown kinds";
    if (report.ignored > 0) std::cout << ", " << report.ignored << " ignored";
    std::cout << '\n';
}

}  // namespace

bool Problem::operator<(const Problem& other) const {
    const auto key = [](const Problem& problem) {
        return std::tie(problem.file, problem.line, problem.kind,
                        problem.reference.empty() ? problem.message : problem.reference);
    };
    return key(*this) < key(other);
}

std::size_t CheckReport::count(Kind kind) const {
    return std::ranges::count(problems, kind, &Problem::kind);
}

void print_report(const CheckReport& report, bool as_json) {
    (as_json ? print_json : print_text)(report);
}

}  // namespace kitloft::tool

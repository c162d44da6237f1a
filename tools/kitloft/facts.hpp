#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace kitloft::tool {

struct Fact {
    std::string key;
    std::variant<std::int64_t, double, bool, std::string, std::array<double, 3>, std::vector<std::string>> value;
};

using Facts = std::vector<Fact>;

/// To standard output: one flat JSON object, or a line for each fact.
void print_facts(const Facts& facts, bool as_json);

}  // namespace kitloft::tool

// Writes the expedition's island: a Tiled world, its maps and a chart.

#include <charconv>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string_view>

#include "island.hpp"

namespace {

template <class Number>
bool read_number(std::string_view text, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size();
}

}  // namespace

int main(int argc, char** argv) {
    island::Options options;
    if (argc < 2 || argc > 4 || argv[1][0] == '-' || (argc > 2 && !read_number(argv[2], options.seed)) ||
        (argc > 3 && !read_number(argv[3], options.regions)) || options.regions < 4 || options.regions > 64) {
        std::cerr << "usage: expedition_generator FOLDER [SEED [REGIONS]]\nREGIONS is the count along a side, from 4 "
                     "to 64.\n";
        return 2;
    }
    const island::Files files = island::generate(options);
    if (files.empty()) {
        std::cerr << "This island has no room for a camp. Try another seed, or more regions.\n";
        return 1;
    }
    for (const auto& [name, contents] : files) {
        const std::filesystem::path path = std::filesystem::path{argv[1]} / name;
        std::error_code ignored;  // Writing fails too, and names the file.
        std::filesystem::create_directories(path.parent_path(), ignored);
        std::ofstream file{path, std::ios::binary};
        file << contents;
        file.close();
        if (!file) {
            std::cerr << "Cannot write " << path << ".\n";
            return 1;
        }
    }
}

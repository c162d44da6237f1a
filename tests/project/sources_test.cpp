#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

fs::path root() {
    return KITLOFT_SOURCE_DIR;
}

Lines unindented_lines(const fs::path& file) {
    Lines lines;
    std::ifstream in{file};
    for (std::string line; std::getline(in, line);) lines.push_back(line.erase(0, line.find_first_not_of(' ')));
    return lines;
}

/// The text between `before` and the next `after`; empty if `before` is not there.
std::string between(std::string_view line, std::string_view before, std::string_view after) {
    const std::size_t at = line.find(before);
    if (at == std::string_view::npos) return {};
    line.remove_prefix(at + before.size());
    return std::string{line.substr(0, line.find_first_of(after))};
}

std::vector<fs::path> files_under(const fs::path& folder) {
    std::vector<fs::path> files;
    if (!fs::exists(folder)) return files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder}) {
        if (entry.is_regular_file()) files.push_back(entry.path());
    }
    return files;
}

std::vector<fs::path> pages() {
    std::vector<fs::path> files = files_under(root() / "docs");
    std::erase_if(files, [](const fs::path& file) { return file.extension() != ".md"; });
    files.push_back(root() / "README.md");
    return files;
}

TEST(Manual, EveryCodeBlockComesFromAProgramThatIsBuilt) {
    int blocks = 0;
    for (const fs::path& page : pages()) {
        const Lines lines = unindented_lines(page);
        for (std::size_t at = 1; at < lines.size(); ++at) {
            if (lines[at] != "```cpp" && lines[at] != "```c") continue;
            ++blocks;
            const std::string origin = between(lines[at - 1], "<!-- from: ", " ");
            EXPECT_NE(origin, "") << page << ':' << at + 1 << " needs <!-- from: FILE --> above it";
            if (origin.empty()) continue;
            const Lines code = unindented_lines(root() / origin);
            auto next = code.begin();
            while (++at < lines.size() && lines[at] != "```") {
                if (lines[at].empty()) continue;
                const auto found = std::find(next, code.end(), lines[at]);
                EXPECT_NE(found, code.end()) << page << ':' << at + 1 << " is not in " << origin << ": " << lines[at];
                if (found != code.end()) next = found + 1;
            }
        }
    }
    EXPECT_GT(blocks, 0);
}

TEST(Manual, EveryLinkLeadsToAFile) {
    for (const fs::path& page : pages()) {
        bool in_code = false;
        for (std::string_view line : unindented_lines(page)) {
            if (line.starts_with("```")) in_code = !in_code;
            for (std::size_t at = 0; !in_code && (at = line.find("](")) != std::string_view::npos;) {
                const bool in_span = std::count(line.begin(), line.begin() + at, '`') % 2 == 1;
                const std::string target = between(line, "](", "#)");
                if (!in_span && !target.starts_with("https://")) {
                    EXPECT_TRUE(fs::exists(page.parent_path() / target)) << page << " links to " << target;
                }
                line.remove_prefix(in_span ? std::min(line.find('`', at), line.size() - 1) + 1 : at + 2);
            }
        }
    }
}

TEST(Modules, IncludeOnlyThoseTheyUse) {
    const std::map<std::string, std::string> reachable{
#include "reachable_modules.inc"
    };
    for (const auto& [module, allowed] : reachable) {
        std::vector<fs::path> files = files_under(root() / "src" / module);
        for (const fs::path& header : files_under(root() / "include/kitloft" / module)) files.push_back(header);
        EXPECT_FALSE(files.empty()) << module;
        for (const fs::path& file : files) {
            for (const std::string& line : unindented_lines(file)) {
                const std::string used = between(line, "#include <kitloft/", "/.") + between(line, "#include \"", "/");
                if (reachable.contains(used)) {
                    EXPECT_NE(allowed.find(' ' + used + ' '), std::string::npos) << file << ": " << line;
                }
            }
        }
    }
}

}  // namespace

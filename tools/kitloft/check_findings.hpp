#pragma once

#include <map>
#include <string>
#include <vector>

#include <kitloft/assets/listing.hpp>
#include <kitloft/assets/source.hpp>

#include "check_report.hpp"

namespace kitloft::tool {

/// Tells what an asset's error and warnings are about, and which file is at fault.
class ProblemFinder {
public:
    ProblemFinder(Source& source, const std::vector<std::string>& files);

    [[nodiscard]] std::vector<Problem> problems_of(const AssetInfo& asset) const;

private:
    /// The name of the file that a path leads to, or empty if there is none.
    [[nodiscard]] std::string spelling_of(std::string_view path) const;
    [[nodiscard]] bool exists(std::string_view path) const { return !spelling_of(path).empty(); }
    [[nodiscard]] Problem classify(const AssetInfo& asset, const Error& error, bool fatal) const;
    void find_referrer(const AssetInfo& asset, Problem& problem) const;

    Source* source_;
    std::map<std::string, std::string> spellings_;  // By the name in lower case.
};

/// Reads only the files that have another of their size. Empty files are passed over.
[[nodiscard]] std::vector<IdenticalFiles> find_identical(Source& source, const std::vector<std::string>& files);

}  // namespace kitloft::tool

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <memory>
#include <sstream>

#include <kitloft/formats/cookers.hpp>
#include <kitloft/pack/write_pack.hpp>

#include "command.hpp"
#include "core/escape.hpp"
#include "pack_progress.hpp"

namespace kitloft::tool {
namespace {

struct PackArguments {
    std::string folder;
    std::string archive;
    bool cook = false;
    bool all = false;
    bool quiet = false;
};

std::string pack_summary(const PackArguments& arguments, const PackReport& report) {
    constexpr std::size_t most_named = 10;
    std::ostringstream text;
    if (!report.left_out.empty()) {
        text << "Left out as hidden or an editor's own: ";
        const std::size_t named = std::min(report.left_out.size(), most_named);
        for (std::size_t i = 0; i < named; ++i)
            text << (i > 0 ? ", " : "") << detail::escape_controls(report.left_out[i]);
        if (named < report.left_out.size()) text << " and " << report.left_out.size() - named << " more";
        text << (arguments.all ? "\n" : " (--all packs such files)\n");
    }
    text << detail::escape_controls(arguments.archive) << ": " << report.files
         << (report.files == 1 ? " file" : " files");
    if (arguments.cook) text << " and " << report.cooked_copies << " cooked";
    const bool large = report.size_bytes >= 1'000'000;
    text << ", " << std::fixed << std::setprecision(1) << static_cast<double>(report.size_bytes) / (large ? 1e6 : 1e3)
         << (large ? " MB; " : " kB; ") << report.redone << " new or changed, " << report.files - report.redone
         << " reused\n";
    return text.str();
}

Result<void> run_pack(const PackArguments& arguments) {
    PackOptions options{.all_files = arguments.all};
    if (!arguments.quiet) options.progress = ProgressLines{};
    if (arguments.cook) {
        Result<std::vector<Cooker>> cookers = format_cookers();
        if (!cookers) return cookers.error();
        options.cookers = std::move(*cookers);
    }
    const Result<PackReport> report = write_pack(arguments.folder, arguments.archive, options);
    if (!report) return report.error();
    for (const Error& warning : report->warnings)
        std::cerr << "warning: " << detail::printable_line(warning.message) << '\n';
    if (!arguments.quiet) std::cerr << pack_summary(arguments, *report);
    return {};
}

}  // namespace

Command pack_command() {
    const auto arguments = std::make_shared<PackArguments>();
    return {"pack",
            "Write a folder as one ZIP archive to ship",
            {{"DIR", &arguments->folder, "The folder of assets", true},
             {"-o,--output", &arguments->archive, "The archive. Unchanged entries of an existing one are reused", true,
              "OUT.zip"},
             {"--cook", &arguments->cook, "Add cooked images and models, which load faster"},
             {"--all", &arguments->all, "Also pack hidden files and editors' backups"},
             {"-q,--quiet", &arguments->quiet, "Print only warnings and errors"}},
            [arguments] { return run_pack(*arguments); }};
}

}  // namespace kitloft::tool

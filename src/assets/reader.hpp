#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets/load_context.hpp>

#include "assets/file_watch.hpp"
#include "assets/loader_set.hpp"

namespace kitloft::detail {

class AssetCache;
struct AssetRecord;
struct Job;

/// What a load found, whether or not it succeeded.
struct LoadReport {
    std::optional<Error> failure;  ///< With its place in front.
    std::vector<Error> warnings;
    FileWatches watches;
    std::string file;
    std::vector<std::string> files_read;
    std::size_t size_bytes = 0;
    std::chrono::nanoseconds time{};
    bool lacks_loader = false;
};

/// `asker` is the file with the reference in it, if any.
[[nodiscard]] Error miscased(std::string_view asked, std::string_view file, std::string_view asker = {});

/// Runs a loader's steps for one job, and answers its `LoadContext`. No lock is held while a step runs.
class AssetReader {
public:
    AssetReader(AssetCache& cache, Job& job, const AssetRecord& record);

    /// Finds the file, chooses the loader and runs its first step.
    void decode();
    /// Runs the second step. See `ErasedLoader::finish` for `value`.
    void finish(Erased& value);

    [[nodiscard]] LoadReport& report() noexcept { return report_; }

    const AssetSettings& settings_for(TypeId type) noexcept;
    AnyHandle depend(TypeId type, std::string_view reference, const LoadOptions& options, bool required,
                     std::source_location where);
    Result<AssetFile> read(std::string_view reference);
    Result<void> read_original();
    bool exists(std::string_view reference);
    void warn(Error problem);

private:
    template <class Step>
    void run(const Step& step);
    Result<void> first_step();
    Result<void> second_step(Erased& value);
    Result<void> choose_loader();
    Result<void> choose_part();
    Result<void> check_readable(const FoundFile& found) const;
    Result<void> read_own_file();
    Result<void> read_watched(FileWatch& watched, AssetFile& into);
    const FoundFile& watch(FileFinder& finder, std::string path);
    [[nodiscard]] std::string from_root(std::string_view reference) const;

    AssetCache* cache_;
    Job* job_;
    std::string path_;
    AssetSettings settings_;
    std::source_location first_asked_;
    bool settings_read_ = false;
    bool finishing_ = false;
    std::size_t own_watch_ = 0;  // Among the report's.
    std::optional<std::string> label_;
    std::shared_ptr<const Loader> loader_;
    LoadContext context_{*this};
    Erased decoded_;
    LoadReport report_;
};

}  // namespace kitloft::detail

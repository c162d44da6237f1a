#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/core/profiler_callbacks.hpp>

#include "assets/files/deferred_reads.hpp"
#include "assets/files/file_watch.hpp"
#include "assets/loaders/loader_set.hpp"

namespace kitloft::detail {

struct AssetRecord;
struct Job;

/// What a load found, whether or not it succeeded.
struct LoadReport {
    std::optional<Error> failure;  ///< Its message starts with the file and line.
    std::vector<Error> warnings;
    FileWatches watches;
    std::string file;
    std::vector<std::string> files_read;
    std::size_t size_bytes = 0;
    std::chrono::nanoseconds time{};
    bool lacks_loader = false;
};

struct DependencyRequest {
    TypeId type;
    std::string path;  ///< Normalised.
    const LoadOptions& options;
    bool required;
    std::source_location where;
};

/// With neither member set, the source is to be read now.
struct ReadAnswer {
    bool later = false;
    std::shared_ptr<const DeferredRead> ended{};  ///< It has a result, and no longer changes.
};

/// What a loader's steps need of the cache. All of it is used without the cache's mutex.
struct LoadServices {
    const Mounts& mounts;
    const LoaderSet& loaders;
    std::uint64_t file_limit_bytes;
    ProfilerCallbacks profiler;
    std::function<AnyHandle(Job& parent, const DependencyRequest& request)> request_dependency;
    /// For a file that is `SourceInfo::deferred`.
    std::function<ReadAnswer(Job& job, DeferredRead wanted)> request_read;
};

/// Runs a loader's steps for one job, and answers its `LoadContext`. No lock is held while a step runs.
class AssetReader {
public:
    AssetReader(const LoadServices& services, Job& job, const AssetRecord& record);

    /// Finds the file, chooses the loader and runs its first step. After `begin_part_step`, runs that step instead.
    void decode();
    /// Whether the last `decode` asked for a file that has yet to come. It then has no result, and must be run again.
    [[nodiscard]] bool deferred() const noexcept { return deferred_; }
    /// What such a step made all the same, for the owning thread to destroy.
    [[nodiscard]] Erased take_abandoned() noexcept { return std::move(abandoned_); }
    /// Call it, under the cache's lock, when the dependencies have loaded or failed. Returns whether the loader has a
    /// `PartStep` for `decode` to run now.
    [[nodiscard]] bool begin_part_step();
    /// Whether the whole has changed since the `PartStep` was made, so that the load must start again.
    [[nodiscard]] bool part_is_outdated() const noexcept;
    /// Runs the second step. See `ErasedLoader::finish` for `value`.
    void finish(Erased& value);

    [[nodiscard]] LoadReport& report() noexcept { return report_; }
    [[nodiscard]] const LoadReport& report() const noexcept { return report_; }

    const AssetSettings& settings_for(TypeId type) noexcept;
    AnyHandle depend(TypeId type, std::string_view reference, const LoadOptions& options, bool required,
                     std::source_location where);
    Result<AssetFile> read(std::string_view reference);
    Result<void> read_original();
    bool exists(std::string_view reference);
    std::string find_by_extension(std::string_view folder, std::string_view extension);
    std::vector<std::string> file_names(std::string_view folder);
    void warn(Error problem);

private:
    template <class Step>
    void run(ProfilerZone::Kind kind, const Step& step);
    Result<void> first_step();
    Result<void> run_part_step();
    Result<void> second_step(Erased& value);
    Result<void> choose_loader();
    Result<void> choose_part();
    Result<void> check_readable(const FoundFile& found) const;
    Result<void> read_own_file(const std::shared_ptr<Mount>& mount);
    Result<void> read_watched(const std::shared_ptr<Mount>& mount, FileWatch& watched, AssetFile& into);
    /// The original, or the cooked file of that kind, which is empty if there is none.
    Result<SharedBytes> read_bytes(const std::shared_ptr<Mount>& mount, FileWatch& watched,
                                   const std::string& cooked_kind);
    void abandon_step(LoadReport before);
    const FoundFile& watch(FileFinder& finder, std::string path);
    [[nodiscard]] std::string from_root(std::string_view reference) const;
    /// Ends in a slash, unless it is the root. Nothing if it is outside the mounts.
    [[nodiscard]] std::optional<std::string> folder_from_root(std::string_view folder) const;
    [[nodiscard]] ChosenPart& chosen_part() const noexcept { return *static_cast<ChosenPart*>(decoded_.get()); }

    const LoadServices* services_;
    Job* job_;
    TypeId type_;
    std::string path_;
    AssetSettings settings_;
    std::source_location first_asked_;
    bool settings_read_ = false;
    bool finishing_ = false;
    bool deferred_ = false;
    std::shared_ptr<Mount> own_mount_;  // While the original may still be read.
    std::size_t own_watch_ = 0;         // The index in `report_.watches` of the asset's own file.
    std::optional<std::string> label_;
    std::shared_ptr<const Loader> loader_;
    LoadContext context_{*this};
    Erased decoded_;
    Erased abandoned_;
    PartStep part_step_;
    std::optional<std::uint32_t> whole_version_;  // When `part_step_` was made.
    std::optional<Error> part_failure_;
    LoadReport report_;
};

}  // namespace kitloft::detail

#pragma once

#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <kitloft/core/job_callbacks.hpp>
#include <kitloft/core/log.hpp>
#include <kitloft/core/profiler_callbacks.hpp>
#include <kitloft/core/type_id.hpp>
#include <kitloft/core/worker_pool.hpp>

namespace kitloft {

struct AssetOptions {
    /// The memory budget. Assets with no handle stay cached while the total size of all assets is within it. 0 evicts
    /// them at the next `update`, and `SIZE_MAX` never does. An asset counts for its file's size, unless its loader
    /// calls `LoadContext::set_size_bytes`, and for what a `Renderer` or `Audio` keeps of it on a device.
    std::size_t budget_bytes = std::size_t{256} << 20U;
    /// The number of worker threads, or as many as the system grants. With 0, `update`, `wait` and `load_now` do the
    /// work.
    unsigned workers = WorkerPool::default_workers();
    /// Hot reload (live reload): polls the files of ready and failed assets, and loads them again when they change.
    bool hot_reload = false;
    /// The time budget of `update`, which starts no further step after this long. It always does at least one, and
    /// never interrupts a step. With no workers, a first step may still be followed by one second step.
    std::chrono::microseconds update_allowance{2000};
    /// The least time between the starts of two polls for `hot_reload`.
    std::chrono::milliseconds poll_interval{150};
    /// A larger file fails with `ErrorCode::over_limit`, and is not read.
    std::uint64_t file_limit_bytes = std::uint64_t{1} << 30U;
    /// The greatest depth of dependencies, counting the asset itself. A longer chain fails.
    unsigned chain_limit = 256;
    /// Its sink is called only on the owning thread.
    Log log{};
    /// An engine's job system to use instead of starting `workers` threads. Each job runs at most one first step.
    /// `update` leaves those to the jobs; `wait` and `load_now` do the ones that no job has begun.
    JobCallbacks jobs{};
    /// Is called around each step of a load or reload.
    ProfilerCallbacks profiler{};
    /// The most reads of `Source::begin_read` that are in progress at once. 0 is taken as 1.
    unsigned reads_in_flight = 8;
};

/// Settings for a loader, such as a font's size: any copyable struct with a default value and `==`. The same file with
/// different settings is a different asset. Passing the default value is the same as passing none.
class AssetSettings {
public:
    AssetSettings() noexcept = default;

    template <class Settings>
        requires(!std::is_same_v<Settings, AssetSettings>)
    AssetSettings(Settings settings) {
        static_assert(!std::is_pointer_v<Settings> && std::regular<Settings>,
                      "Asset settings must be a copyable value with a default and ==. "
                      "Add `bool operator==(const YourSettings&) const = default;`");
        if (settings == Settings{}) return;
        value_ = std::make_shared<const Settings>(std::move(settings));
        type_ = type_id<Settings>();
        equal_ = [](const void* a, const void* b) {
            return *static_cast<const Settings*>(a) == *static_cast<const Settings*>(b);
        };
    }

    [[nodiscard]] bool empty() const noexcept { return value_ == nullptr; }
    [[nodiscard]] TypeId type() const noexcept { return type_; }

    /// Returns null if there are no settings, or they are of another type.
    template <class Settings>
    [[nodiscard]] const Settings* find() const noexcept {
        return type_ == type_id<Settings>() ? static_cast<const Settings*>(value_.get()) : nullptr;
    }

    friend bool operator==(const AssetSettings& a, const AssetSettings& b) {
        if (a.empty() || b.empty()) return a.empty() == b.empty();
        return a.type_ == b.type_ && a.equal_(a.value_.get(), b.value_.get());
    }

private:
    std::shared_ptr<const void> value_;
    TypeId type_;
    bool (*equal_)(const void*, const void*) = nullptr;
};

struct LoadOptions {
    AssetSettings settings{};
    /// Loads with a higher priority start first, and equal ones in the order requested. A later request can raise a
    /// load's priority, and only `Assets::set_priority` lowers it. Dependencies inherit it.
    int priority = 0;
    /// Cancels the load, whatever the budget, if every handle is dropped before it ends. That holds only while every
    /// request for the asset has set this. Dependencies inherit it.
    bool cancel_if_dropped = false;
};

struct LoaderOptions {
    /// File extensions, such as "png" or "scene.json", in any letter case, with or without the dot. Empty matches every
    /// file. Among a type's loaders the longest match wins, and then the one added last.
    std::vector<std::string> extensions{};
    /// The kind of cooked file, such as "image", that the loader accepts in place of the original: see
    /// `LoadContext::cooked`. Empty accepts none.
    std::string cooked{};
    /// The loader gets only the files that no other loader of its type takes, and `load_folder` leaves those out.
    bool last_resort = false;
    /// Any other loader of its type that takes a file comes first, whatever its extensions and whenever it was added.
    /// It is for a library that learns a format which a game may already read in its own way.
    bool yields = false;
};

}  // namespace kitloft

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

#include <kitloft/core/log.hpp>
#include <kitloft/core/type_id.hpp>
#include <kitloft/core/worker_pool.hpp>

namespace kitloft {

struct AssetOptions {
    /// Assets that nobody holds are kept while the total is within this. 0 frees them at the next `update`, and
    /// `SIZE_MAX` keeps them until shutdown.
    std::size_t budget_bytes = std::size_t{256} << 20U;
    /// With 0 no thread is started, and `update`, `wait` and `load_now` do the work.
    unsigned workers = WorkerPool::default_workers();
    /// Watches the files of loaded and failed assets, and loads them again when they change.
    bool hot_reload = false;
    /// An `update` starts no further work on the owning thread after this long. It always does one piece.
    std::chrono::microseconds update_allowance{2000};
    /// How often `hot_reload` looks at each file.
    std::chrono::milliseconds poll_interval{150};
    std::uint64_t file_limit_bytes = std::uint64_t{1} << 30U;
    /// The most assets in a chain of dependencies.
    unsigned chain_limit = 256;
    /// Its sink is called only on the owning thread.
    Log log{};
};

/// A loader's own settings, such as a font's size: any struct with a default value and `==`. They are part of an
/// asset's identity. Giving the default value is the same as giving none.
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

    /// Null if there are none, or they are of another type.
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
    /// Higher loads first; equals load in the order asked. Asking again can raise it. Dependencies inherit it.
    int priority = 0;
};

struct LoaderOptions {
    /// Such as "png" or "scene.json", in any letter case, with or without the dot. Empty takes every file.
    /// Among a type's loaders the longest match wins, and then the one added last.
    std::vector<std::string> extensions{};
    /// A kind of cooked copy, such as "image", that the loader takes in place of the file: see `LoadContext::cooked`.
    /// Empty takes none.
    std::string cooked{};
};

}  // namespace kitloft

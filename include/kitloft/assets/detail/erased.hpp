#pragma once

#include <functional>
#include <source_location>
#include <string>
#include <string_view>

#include <kitloft/assets/assets.hpp>

namespace kitloft::detail {

/// The calls of `Assets` and `LoadContext` for a type that is known only at run time.
struct ErasedAssets {
    /// A new type on every call, whatever its name. It lasts as long as `assets` or any handle from it.
    [[nodiscard]] static TypeId make_type(Assets& assets, std::string_view name);

    static void add_loader(Assets& assets, ErasedLoader loader, const LoaderOptions& options = {});
    static void remove_loaders(Assets& assets, TypeId type);
    /// As `Assets::on_update`, but `hook` also runs before `load_now` or `wait` waits for one asset.
    [[nodiscard]] static AssetHook add_device_check(Assets& assets, std::function<void()> hook);
    /// Loads again the assets of `type` whose error has `ErrorCode::device`.
    static void retry_device_failures(Assets& assets, TypeId type);
    /// Logs a warning that belongs to no load, in the next "Owner" call.
    static void warn(Assets& assets, std::string message);

    static AnyHandle load(Assets& assets, TypeId type, std::string_view path, const LoadOptions& options = {},
                          std::source_location where = std::source_location::current());
    /// `LoadContext::load` if `required`, and otherwise `load_optional`.
    [[nodiscard]] static AnyHandle load(LoadContext& in, TypeId type, std::string_view reference,
                                        const LoadOptions& options, bool required,
                                        std::source_location where = std::source_location::current());

    /// Frees the cooked file of a loader that has no more use for it. Otherwise it lasts until the second step, and the
    /// worker's next file cannot reuse its memory.
    static void release_cooked(LoadContext& in) noexcept { in.cooked_ = {}; }

    /// What `Handle::get` returns.
    [[nodiscard]] static void* address(const AnyHandle& handle) noexcept;

    /// Whether an "Owner" call is safe here and now: this thread owns `assets` or none does yet, and
    /// it is not inside a loader, a subscriber or an asset's destructor.
    [[nodiscard]] static bool may_own(const Assets& assets);
};

}  // namespace kitloft::detail

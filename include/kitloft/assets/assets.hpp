#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <source_location>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <kitloft/assets/asset_group.hpp>
#include <kitloft/assets/detail/loader.hpp>
#include <kitloft/assets/events.hpp>
#include <kitloft/assets/handle.hpp>
#include <kitloft/assets/listing.hpp>
#include <kitloft/assets/load_context.hpp>
#include <kitloft/assets/options.hpp>
#include <kitloft/assets/source.hpp>
#include <kitloft/core/result.hpp>

namespace kitloft {
namespace detail {
class AssetCache;
struct AssetTape;
struct ErasedAssets;
enum class NoOptions : bool {};
}  // namespace detail

/// Loads files in the background and keeps one copy of each: the same type, path and settings give the same asset.
///
/// Paths are UTF-8 and relative to the mounts. `\`, `./`, `//` and `..` are normalised, and ASCII letter case is
/// ignored. `#` starts a label unless a file has the whole name.
///
/// Calls marked "owner" change or destroy assets. They belong to the owning thread, which is the first to make one;
/// on another thread, or in a loader's first step, they stop the program. All other calls are safe on any thread.
class Assets {
public:
    Assets() : Assets(AssetOptions{}) {}
    explicit Assets(AssetOptions options);
    /// For `Assets assets({})`, which could otherwise mean a copy too.
    explicit Assets(detail::NoOptions /*empty_braces*/) : Assets() {}
    /// Waits for first steps that are running, then destroys every asset, dependents first. Handles then read null.
    ~Assets();
    Assets(const Assets&) = delete;
    Assets& operator=(const Assets&) = delete;

    /// Mounts `folder_source(folder)`. A later mount overrides an earlier one, file by file. Failed assets whose files
    /// it brings are loaded again; ready ones change over with `hot_reload` or at `reload_changed`.
    Result<void> mount(std::string_view folder);
    /// The same for a `std::filesystem::path`, whose header this one does without.
    template <class Path>
        requires requires(const Path& path) { path.generic_u8string(); }
    Result<void> mount(const Path& folder) {
        const auto text = folder.generic_u8string();
        return mount(std::string{text.begin(), text.end()});
    }
    /// Mounts any source, or passes on the error of making it.
    Result<void> mount(Result<std::shared_ptr<Source>> source);

    /// Every file in a folder of the mounts and below it, from their root, sorted, each once. Reads the folders now.
    /// A folder that cannot be read is left out, with a warning.
    [[nodiscard]] Result<std::vector<std::string>> files(std::string_view folder = {}) const;

    /// Adds a loader of one step, `Result<T>(LoadContext&)`, which runs on several workers at once. A reload moves the
    /// new value into the old one. An exception fails the load. Assets that failed for want of a loader load again.
    template <class T, class Decode>
    void add_loader(Decode decode, const LoaderOptions& options = {}) {
        add_erased(detail::one_step_loader<T>(std::move(decode)), options);
    }

    /// Adds a loader of two steps. `decode` is `Result<D>(LoadContext&)`, for any movable `D`, and runs on workers.
    /// `finish` is `Result<T>(LoadContext&, D&)`. It runs on the owning thread once the dependencies have settled, so
    /// it may read them, and make GPU and audio objects.
    template <class T, class Decode, class Finish>
        requires(!std::is_same_v<Finish, LoaderOptions>)
    void add_loader(Decode decode, Finish finish, const LoaderOptions& options = {}) {
        add_erased(detail::two_step_loader<T>(std::move(decode), std::move(finish)), options);
    }

    /// Adds a loader of two steps for a type that cannot move. The second step is `build`,
    /// `Result<std::unique_ptr<T>>(LoadContext&, D&)`, the first time, and after that `reload`,
    /// `Result<void>(LoadContext&, D&, T&)`, which should leave the object as it was if it fails.
    /// For a deleter of its own, `build` may return a `std::shared_ptr<T>` that nothing else shares.
    template <class T, class Decode, class Build, class Reload>
    void add_in_place_loader(Decode decode, Build build, Reload reload, const LoaderOptions& options = {}) {
        add_erased(detail::in_place_loader<T>(std::move(decode), std::move(build), std::move(reload)), options);
    }

    /// Makes `load<Part>("file#label")` work for files that load as a `Whole`, which its parts share and hold, and
    /// which gets their settings. `labels` is `std::vector<std::string>(const Whole&)`. `make` is
    /// `Result<Part>(LoadContext&, const Handle<Whole>&, std::size_t label_index)`; its context has no bytes. Both run
    /// on the owning thread. Labels ignore ASCII letter case.
    template <class Part, class Whole, class Labels, class Make>
    void add_part_loader(Labels labels, Make make, const LoaderOptions& options = {}) {
        add_erased(detail::part_loader<Part, Whole>(std::move(labels), std::move(make)), options);
    }

    /// Owner. For a back end that is going: waits for `T`'s running first steps, then destroys its loaders, its
    /// fallback and every `T`. Handles to those read null and failed, until a loader is added again.
    template <class T>
    void remove_loaders() {
        remove_erased(type_id<T>());
    }

    /// Returns a hook that calls `remove_loaders<T>` when it goes, if this `Assets` is still there and has given no
    /// newer guard of `T`. So assigning a new guard over an old one keeps the loaders.
    template <class T>
    [[nodiscard]] AssetHook guard_loaders() {
        return guard_erased(type_id<T>());
    }

    /// Returns at once, never with an empty handle: whatever goes wrong becomes the handle's error, logged once.
    /// Dropping every handle sends the load to the back of the queue, and cancels it if the budget has no room.
    /// Asking again for a settled asset, spelled alike and without settings, is one hash look-up.
    template <class T>
    Handle<T> load(std::string_view path, std::source_location where = std::source_location::current()) {
        return Handle<T>{request(type_id<T>(), path, nullptr, where)};
    }
    template <class T>
    Handle<T> load(std::string_view path, const LoadOptions& options,
                   std::source_location where = std::source_location::current()) {
        return Handle<T>{request(type_id<T>(), path, &options, where)};
    }

    /// Owner. Returns a handle that is ready or failed, doing the work of this asset and its dependencies itself
    /// wherever no worker has begun it. It may be called from a second step or a subscriber.
    template <class T>
    Handle<T> load_now(std::string_view path, const LoadOptions& options = {},
                       std::source_location where = std::source_location::current()) {
        Handle<T> handle = load<T>(path, options, where);
        wait(handle);
        return handle;
    }

    template <class T>
    [[nodiscard]] AssetGroup load_all(const std::vector<std::string>& paths, const LoadOptions& options = {},
                                      std::source_location where = std::source_location::current()) {
        AssetGroup group;
        for (const std::string& path : paths) group.add(request(type_id<T>(), path, &options, where));
        return group;
    }

    /// Loads each of `files(folder)` that a loader of `T` takes. If the folder is missing or `T` has no loader, the
    /// group holds one handle, which fails and says so.
    template <class T>
    [[nodiscard]] AssetGroup load_folder(std::string_view folder, const LoadOptions& options = {},
                                         std::source_location where = std::source_location::current()) {
        return load_all<T>(files_for(type_id<T>(), folder), options, where);
    }

    /// Owner. Makes a value built in code an asset, ready at once, which `load` and loaders find by `name` ahead of any
    /// file. Inserting under a name in use is a reload. It is freed like any other, so keep the handle.
    /// A name that is not a path inside the mounts stops the program.
    template <class T>
    [[nodiscard]] Handle<T> insert(std::string_view name, T value, std::size_t size_bytes = sizeof(T),
                                   std::source_location where = std::source_location::current()) {
        return Handle<T>{insert_erased(type_id<T>(), name, std::make_shared<T>(std::move(value)),
                                       &detail::replace_in_place<T>, size_bytes, where)};
    }

    /// Owner. Sets what `Handle<T>::get_or_fallback` gives for assets that are not ready. It is outside the budget.
    template <class T>
    void set_fallback(T value) {
        set_erased_fallback(type_id<T>(), std::make_shared<T>(std::move(value)));
    }

    /// A handle to the asset, or an empty one if it has been freed.
    [[nodiscard]] AnyHandle find(AssetId id) const;
    /// The same, and empty too if the asset is not a `T`.
    template <class T>
    [[nodiscard]] Handle<T> find(AssetId id) const {
        return find(id).as<T>();
    }

    /// Owner; once a frame. Finishes loads and swaps reloads in, within `update_allowance`, then frees what is over
    /// budget, longest unheld first. With nothing to do, its cost does not depend on the number of assets.
    void update();
    /// Owner. Updates until nothing is loading.
    void wait();
    /// Owner. As `load_now` does, until this asset has no load or reload under way.
    void wait(const AnyHandle& handle);

    /// Owner. Looks at every asset's files now, with or without `hot_reload`, and starts reloading what has changed.
    void reload_changed();

    /// Owner. Frees every asset that nobody holds, whatever the budget, and what only those held. Such loads are
    /// cancelled and such failures forgotten. Returns how many bytes went.
    std::size_t free_unused();

    /// Takes effect at the next `update`.
    void set_budget_bytes(std::size_t budget_bytes);
    [[nodiscard]] std::size_t budget_bytes() const;

    /// Calls `subscriber` on the owning thread as each event happens, until the hook goes. It must not throw.
    [[nodiscard]] AssetHook subscribe(std::function<void(const AssetEvent&)> subscriber);

    /// Calls `hook` on the owning thread at the start of `update`, `wait()` and `free_unused`, until the hook goes:
    /// the moment to drop handles so that this very call can free their assets. It must not throw.
    [[nodiscard]] AssetHook on_update(std::function<void()> hook);

    /// Makes the calling thread the owner. The old one must not be inside an "owner" call.
    void become_owner();

    [[nodiscard]] AssetStats stats() const;
    /// Every asset that is loading, ready or failed, sorted by path.
    [[nodiscard]] std::vector<AssetInfo> list() const;

private:
    friend struct detail::AssetTape;
    friend struct detail::ErasedAssets;

    AnyHandle request(TypeId type, std::string_view path, const LoadOptions* options, std::source_location where);
    [[nodiscard]] std::vector<std::string> files_for(TypeId type, std::string_view folder) const;
    void add_erased(detail::ErasedLoader loader, const LoaderOptions& options);
    void remove_erased(TypeId type);
    AssetHook guard_erased(TypeId type);
    AnyHandle insert_erased(TypeId type, std::string_view name, detail::Erased value, void (*replace)(void*, void*),
                            std::size_t size_bytes, std::source_location where);
    void set_erased_fallback(TypeId type, detail::Erased value);

    std::shared_ptr<detail::AssetCache> cache_;
};

}  // namespace kitloft

#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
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

/// An asset cache: loads files on worker threads, and shares one asset among all requests with the same type, path and
/// settings.
///
/// Paths are UTF-8 and relative to the mounts. Backslashes, `./`, `//` and `..` are normalised, the case of ASCII
/// letters is ignored, and composed and decomposed accents are the same. `#` starts a label, unless a file has the
/// whole name.
///
/// Calls marked "Owner" must be made on the owning thread, which is the first thread to make one. On another thread, or
/// in a loader's first step, they stop the program. All other calls are safe on any thread.
/// Assets become ready, reload, fail or are destroyed only in `update`, `wait`, `load_now`, `insert`, `mark_changed`,
/// `free_unused`, `remove_loaders` and the destructor.
class Assets {
public:
    Assets() : Assets(AssetOptions{}) {}
    explicit Assets(AssetOptions options);
    /// For `Assets assets({})`, which could otherwise mean a copy too.
    explicit Assets(detail::NoOptions /*empty_braces*/) : Assets() {}
    /// Waits for the first steps that are running, then destroys every asset on the calling thread, dependents first.
    /// Handles that are left are failed, and their `get` returns null.
    ~Assets();
    Assets(const Assets&) = delete;
    Assets& operator=(const Assets&) = delete;

    /// Mounts `folder_source(folder)`. A later mount overrides an earlier one, file by file. Failed assets whose
    /// files it has start loading again. Ready ones switch to its files only with `hot_reload` or at `reload_changed`.
    /// A failure is returned, logged as a warning in the next "Owner" call, and named in the errors of missing files.
    Result<void> mount(std::string_view folder);
    /// The same for a `std::filesystem::path`. It is a template so that this header need not include `<filesystem>`.
    template <class Path>
        requires requires(const Path& path) { path.generic_u8string(); }
    Result<void> mount(const Path& folder) {
        const auto text = folder.generic_u8string();
        return mount(std::string{text.begin(), text.end()});
    }
    /// Mounts any source. If `source` holds an error, the mount fails with that. A null pointer stops the program.
    Result<void> mount(Result<std::shared_ptr<Source>> source);

    /// Takes out the latest mount of `source`, and returns false if there is none. Assets that were read from it stay
    /// valid, and a load that has found its file there may still read it. As with `mount`, failed assets that it
    /// affects start loading again, and ready ones switch files only with `hot_reload` or at `reload_changed`.
    bool unmount(const std::shared_ptr<Source>& source);
    /// The same for the folder or archive at this path, as given to `mount` or `zip_source`. It need not exist now.
    bool unmount(std::string_view path);
    template <class Path>
        requires requires(const Path& path) { path.generic_u8string(); }
    bool unmount(const Path& path) {
        const auto text = path.generic_u8string();
        return unmount(std::string{text.begin(), text.end()});
    }

    /// Returns the path, from the root of the mounts, of every file in `folder` and its subfolders: sorted, and each
    /// once. Blocks while it lists the folders. A subfolder that cannot be read is left out, with a warning.
    [[nodiscard]] Result<std::vector<std::string>> files(std::string_view folder = {}) const;

    /// Adds a one-step loader. `decode` is `Result<T>(LoadContext&)`, and runs on several workers at once. An exception
    /// fails the load. A reload moves the new value into the old object. Assets of type `T` that failed because no
    /// loader took them start loading again.
    template <class T, class Decode>
    void add_loader(Decode decode, const LoaderOptions& options = {}) {
        add_erased(detail::one_step_loader<T>(std::move(decode)), options);
    }

    /// Adds a two-step loader. `decode` is `Result<D>(LoadContext&)`, for any movable `D`, and runs on workers.
    /// `finish` is `Result<T>(LoadContext&, D&)`. It runs on the owning thread once every dependency has loaded or
    /// failed, so it may read dependencies and create GPU and audio objects.
    template <class T, class Decode, class Finish>
        requires(!std::is_same_v<Finish, LoaderOptions>)
    void add_loader(Decode decode, Finish finish, const LoaderOptions& options = {}) {
        add_erased(detail::two_step_loader<T>(std::move(decode), std::move(finish)), options);
    }

    /// Adds a two-step loader for a type that cannot be moved. On the first load, the second step is `build`,
    /// `Result<std::unique_ptr<T>>(LoadContext&, D&)`. On a reload it is `reload`, `Result<void>(LoadContext&, D&,
    /// T&)`, which should leave the object unchanged if it fails.
    /// For a custom deleter, `build` may return a `std::shared_ptr<T>` that nothing else shares.
    template <class T, class Decode, class Build, class Reload>
    void add_in_place_loader(Decode decode, Build build, Reload reload, const LoaderOptions& options = {}) {
        add_erased(detail::in_place_loader<T>(std::move(decode), std::move(build), std::move(reload)), options);
    }

    /// Adds a loader of sub-assets, so that `load<Part>("file#label")` works for files that load as a `Whole`. The
    /// `Whole` is a dependency of each part, and is loaded with the part's settings. `labels` is
    /// `std::vector<std::string>(const Whole&)`. `make` is `Result<Part>(LoadContext&, const Handle<Whole>&,
    /// std::size_t label_index)`; its context has no bytes. Both run on the owning thread. Labels ignore ASCII letter
    /// case.
    template <class Part, class Whole, class Labels, class Make>
    void add_part_loader(Labels labels, Make make, const LoaderOptions& options = {}) {
        add_erased(detail::part_loader<Part, Whole>(std::move(labels), std::move(make)), options);
    }

    /// Owner. Call it before destroying the device or library that `T` needs. Waits for the first steps of `T` that are
    /// running, then destroys every `T`, held or not, and the type's fallback and loaders. Handles to those assets are
    /// failed until a loader is added again.
    template <class T>
    void remove_loaders() {
        remove_erased(type_id<T>());
    }

    /// Returns a hook that calls `remove_loaders<T>` when it is destroyed or reset. It does nothing if this `Assets` is
    /// gone or has since made another guard of `T`, so assigning a new guard over an old one keeps the loaders.
    template <class T>
    [[nodiscard]] AssetHook guard_loaders() {
        return guard_erased(type_id<T>());
    }

    /// Starts loading the asset, unless it is cached, and returns at once. The handle is never empty: any failure
    /// becomes its `error()`, and is logged once. If every handle is dropped, the load moves to the back of the queue,
    /// and is cancelled if the budget has no room for it, or with `LoadOptions::cancel_if_dropped`.
    /// A cache hit costs one mutex lock and one hash look-up, if the asset has no settings, is not loading or
    /// reloading, and was asked for by this spelling before.
    template <class T>
    Handle<T> load(std::string_view path, std::source_location where = std::source_location::current()) {
        return Handle<T>{request(type_id<T>(), path, nullptr, where)};
    }
    template <class T>
    Handle<T> load(std::string_view path, const LoadOptions& options,
                   std::source_location where = std::source_location::current()) {
        return Handle<T>{request(type_id<T>(), path, &options, where)};
    }

    /// Owner. Loads synchronously, and returns a handle that is ready or failed. The calling thread does any work on
    /// the asset and its dependencies that no worker has begun. It may be called from a second step or a subscriber.
    template <class T>
    Handle<T> load_now(std::string_view path, const LoadOptions& options = {},
                       std::source_location where = std::source_location::current()) {
        Handle<T> handle = load<T>(path, options, where);
        wait(handle);
        return handle;
    }

    /// Raises or lowers the priority of a load in progress, in place of any that the game has asked for. Its
    /// dependencies follow, but no load goes below another that is waiting for it. Does nothing unless the asset is
    /// `AssetState::loading`. A handle from another `Assets` stops the program.
    void set_priority(const AnyHandle& handle, int priority);

    /// Calls `load` for each path, and returns the handles.
    template <class T>
    [[nodiscard]] AssetGroup load_all(const std::vector<std::string>& paths, const LoadOptions& options = {},
                                      std::source_location where = std::source_location::current()) {
        AssetGroup group;
        for (const std::string& path : paths) group.add(request(type_id<T>(), path, &options, where));
        return group;
    }

    /// Calls `load` for each file in `files(folder)` that a loader of `T` takes. If the folder is missing or `T` has no
    /// loader, the group holds one handle, which fails with the reason.
    template <class T>
    [[nodiscard]] AssetGroup load_folder(std::string_view folder, const LoadOptions& options = {},
                                         std::source_location where = std::source_location::current()) {
        return load_all<T>(files_for(type_id<T>(), folder), options, where);
    }

    /// Owner. Makes `value` an asset that is ready at once. `load` and loaders find it by `name`, ahead of any file.
    /// Inserting under a name in use is a reload. It can be evicted like any other asset, so keep the handle. A name
    /// that is not a path inside the mounts stops the program.
    template <class T>
    [[nodiscard]] Handle<T> insert(std::string_view name, T value, std::size_t size_bytes = sizeof(T),
                                   std::source_location where = std::source_location::current()) {
        return Handle<T>{insert_erased(type_id<T>(), name, std::make_shared<T>(std::move(value)),
                                       &detail::replace_in_place<T>, size_bytes, where)};
    }

    /// Owner. Call it after editing an asset through its handle. Increments its version and sends a `reloaded` event,
    /// so renderers upload it again. Assets made from it under the same path, such as its `gl::Texture` or its labelled
    /// parts, start reloading. Pass `size_bytes` if its size in the budget has changed. Does nothing unless it is
    /// ready. The edit is lost if the asset is evicted or reloads.
    void mark_changed(const AnyHandle& handle, std::optional<std::size_t> size_bytes = {});

    /// Owner. Sets the placeholder that `Handle<T>::get_or_fallback` returns for assets that are not ready. It does not
    /// count against the budget.
    template <class T>
    void set_fallback(T value) {
        set_erased_fallback(type_id<T>(), std::make_shared<T>(std::move(value)));
    }

    /// Returns a handle to the asset, or an empty one if it has been freed.
    [[nodiscard]] AnyHandle find(AssetId id) const;
    /// The same, and empty too if the asset is not a `T`.
    template <class T>
    [[nodiscard]] Handle<T> find(AssetId id) const {
        return find(id).as<T>();
    }

    /// Owner. Call it once a frame. Finishes loads and reloads until `update_allowance` has passed, and evicts unheld
    /// assets, least recently used (LRU) first, while the total is over budget. With `hot_reload` it also starts
    /// polling for changed files. When idle, its cost does not depend on the number of assets.
    void update();
    /// Owner. Does the work of `update`, with no time limit, and blocks until nothing is loading.
    void wait();
    /// Owner. Blocks until this asset has no load or reload in progress, and helps with the work as `load_now` does. A
    /// handle from another `Assets` stops the program.
    void wait(const AnyHandle& handle);

    /// Owner. Checks every asset's files now, with or without `hot_reload`, and starts reloading those that have
    /// changed. The new values appear in a later `update` or `wait`.
    void reload_changed();

    /// Owner. Frees every asset that has no handle, whatever the budget, and then the dependencies that only those
    /// held. Unheld loads are cancelled, and unheld failures are forgotten. Returns the number of bytes freed.
    std::size_t free_unused();

    /// Changes `AssetOptions::budget_bytes`. Nothing is evicted until the next `update` or `wait`.
    void set_budget_bytes(std::size_t budget_bytes);
    [[nodiscard]] std::size_t budget_bytes() const;

    /// Calls `subscriber` on the owning thread for each event, until the returned hook is destroyed. It must not throw.
    [[nodiscard]] AssetHook subscribe(std::function<void(const AssetEvent&)> subscriber);

    /// Calls `hook` on the owning thread at the start of `update`, `wait()` and `free_unused`, until the returned hook
    /// is destroyed. The same call can then free the assets whose handles it drops. It must not throw.
    [[nodiscard]] AssetHook on_update(std::function<void()> hook);

    /// Makes the calling thread the owning thread. The previous one must not be inside an "Owner" call.
    void become_owner();

    [[nodiscard]] AssetStats stats() const;
    /// Describes every asset that is loading, ready or failed, sorted by path.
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

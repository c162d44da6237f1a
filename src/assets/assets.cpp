#include <cstdint>
#include <memory>
#include <utility>

#include <kitloft/assets/assets.hpp>
#include <kitloft/assets/detail/erased.hpp>
#include <kitloft/assets/detail/tape.hpp>

#include "assets/cache/cache.hpp"

namespace kitloft {
namespace {

/// What an `AssetHook` calls to remove the subscription `number`. It may outlive the cache.
auto unsubscriber(std::weak_ptr<detail::AssetCache> weak, std::uint64_t number) {
    return [weak = std::move(weak), number] {
        if (const auto cache = weak.lock()) cache->unsubscribe(number);
    };
}

}  // namespace

Assets::Assets(AssetOptions options) : cache_(std::make_shared<detail::AssetCache>(std::move(options))) {}

Assets::~Assets() {
    cache_->shut_down();
}

Result<void> Assets::mount(std::string_view folder) {
    return mount(folder_source(folder));
}

Result<void> Assets::mount(Result<std::shared_ptr<Source>> source) {
    if (!source) {
        cache_->mount_failed(source.error());
        return source.error();
    }
    if (*source == nullptr) detail::stop({"Assets::mount: the source is null."});
    cache_->mount(std::move(*source));
    return {};
}

bool Assets::unmount(const std::shared_ptr<Source>& source) {
    return cache_->unmount(cache_->mounts().find(source.get()));
}

bool Assets::unmount(std::string_view path) {
    return cache_->unmount(cache_->mounts().find(path));
}

Result<std::vector<std::string>> Assets::files(std::string_view folder) const {
    std::vector<Error> skipped;
    Result<std::vector<std::string>> paths =
        detail::FileFinder{cache_->mounts()}.files_below(cache_->mounts().from_root(folder), skipped);
    for (Error& problem : skipped) cache_->warn(std::move(problem.message));
    return paths;
}

std::vector<std::string> Assets::files_for(TypeId type, std::string_view folder) const {
    const detail::LoaderSet& loaders = cache_->loaders();
    Result<std::vector<std::string>> paths = files(folder);
    if (!paths || !loaders.has_any(type)) return {std::string{folder}};
    std::erase_if(*paths, [&](const std::string& path) {
        const auto loader = loaders.choose(type, path, false);
        return !loader || loader->last_resort;
    });
    return std::move(*paths);
}

AnyHandle Assets::request(TypeId type, std::string_view path, const LoadOptions* options, std::source_location where) {
    const bool plain = options == nullptr || options->settings.empty();
    AnyHandle handle = plain ? cache_->index().find(type, path) : AnyHandle{};
    if (handle.empty()) handle = cache_->request(type, path, options != nullptr ? *options : LoadOptions{}, where);
    return handle;
}

void Assets::add_erased(detail::ErasedLoader loader, const LoaderOptions& options) {
    cache_->add_loader(std::move(loader), options);
}

void Assets::remove_erased(TypeId type) {
    cache_->remove_loaders(type);
}

AssetHook Assets::guard_erased(TypeId type) {
    return AssetHook{[weak = std::weak_ptr{cache_}, type, number = cache_->add_guard(type)] {
        if (const auto cache = weak.lock(); cache && cache->is_newest_guard(type, number)) cache->remove_loaders(type);
    }};
}

AnyHandle Assets::insert_erased(TypeId type, std::string_view name, detail::Erased value, void (*replace)(void*, void*),
                                std::size_t size_bytes, std::source_location where) {
    return cache_->insert(type, name, std::move(value), replace, size_bytes, where);
}

void Assets::set_erased_fallback(TypeId type, detail::Erased value) {
    cache_->set_fallback(type, std::move(value));
}

AnyHandle Assets::find(AssetId id) const {
    return cache_->find(id);
}

void Assets::set_priority(const AnyHandle& handle, int priority) {
    if (handle.state() == AssetState::loading) cache_->set_priority(handle, priority);
}

void Assets::update() {
    cache_->update();
}

void Assets::wait() {
    cache_->wait();
}

void Assets::wait(const AnyHandle& handle) {
    cache_->wait(handle);
}

void Assets::mark_changed(const AnyHandle& handle, std::optional<std::size_t> size_bytes) {
    cache_->mark_changed(handle, size_bytes);
}

void Assets::reload_changed() {
    cache_->reload_changed();
}

std::size_t Assets::free_unused() {
    return cache_->free_unused();
}

void Assets::set_budget_bytes(std::size_t budget_bytes) {
    cache_->set_budget_bytes(budget_bytes);
}

std::size_t Assets::budget_bytes() const {
    return cache_->budget_bytes();
}

AssetHook Assets::subscribe(std::function<void(const AssetEvent&)> subscriber) {
    if (!subscriber) return {};
    return AssetHook{unsubscriber(cache_, cache_->subscribe(std::move(subscriber)))};
}

AssetHook Assets::on_update(std::function<void()> hook) {
    if (!hook) return {};
    return AssetHook{unsubscriber(cache_, cache_->on_update(std::move(hook)))};
}

void Assets::become_owner() {
    cache_->become_owner();
}

AssetStats Assets::stats() const {
    return cache_->stats();
}

std::vector<AssetInfo> Assets::list() const {
    return cache_->list();
}

namespace detail {

TypeId ErasedAssets::make_type(Assets& assets, std::string_view name) {
    return assets.cache_->index().make_type(name);
}

void ErasedAssets::add_loader(Assets& assets, ErasedLoader loader, const LoaderOptions& options) {
    assets.add_erased(std::move(loader), options);
}

void ErasedAssets::remove_loaders(Assets& assets, TypeId type) {
    assets.remove_erased(type);
}

AssetHook ErasedAssets::add_device_check(Assets& assets, std::function<void()> hook) {
    return AssetHook{unsubscriber(assets.cache_, assets.cache_->add_device_check(std::move(hook)))};
}

void ErasedAssets::warn(Assets& assets, std::string message) {
    assets.cache_->warn(std::move(message));
}

void ErasedAssets::retry_device_failures(Assets& assets, TypeId type) {
    assets.cache_->retry_device_failures(type);
}

AnyHandle ErasedAssets::load(Assets& assets, TypeId type, std::string_view path, const LoadOptions& options,
                             std::source_location where) {
    return assets.request(type, path, &options, where);
}

AnyHandle ErasedAssets::load(LoadContext& in, TypeId type, std::string_view reference, const LoadOptions& options,
                             bool required, std::source_location where) {
    return in.depend(type, reference, options, required, where);
}

void* ErasedAssets::address(const AnyHandle& handle) noexcept {
    return HandleAccess::address(handle);
}

bool ErasedAssets::may_own(const Assets& assets) {
    return assets.cache_->may_own();
}

void AssetTape::record(Assets& assets) {
    const OwningThread::Call call = assets.cache_->lock_as_owner("record");
    assets.cache_->tape().record();
}

std::vector<TapeEvent> AssetTape::take(Assets& assets) {
    const OwningThread::Call call = assets.cache_->lock_as_owner("record");
    return assets.cache_->tape().take();
}

void AssetTape::cue(Assets& assets, std::vector<TapeEvent> events) {
    OwningThread::Call call = assets.cache_->lock_as_owner("replay");
    assets.cache_->tape().cue(call, std::move(events));
}

AssetTape::Mismatches AssetTape::mismatches(Assets& assets) {
    const CacheLock lock = assets.cache_->lock();
    return assets.cache_->tape().mismatches();
}

void AssetTape::stop(Assets& assets) {
    OwningThread::Call call = assets.cache_->lock_as_owner("replay");
    assets.cache_->tape().stop(call);
}

}  // namespace detail
}  // namespace kitloft

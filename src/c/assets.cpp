// The calls on the cache and on handles.

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "c/context.hpp"

#if KITLOFT_HAS_PACK
#include <kitloft/pack.hpp>
#endif

namespace kitloft::detail {
namespace {

constexpr std::size_t first_options_size = offsetof(KitloftOptions, user) + sizeof(void*);
constexpr std::size_t first_stats_size = offsetof(KitloftStats, reloads) + sizeof(std::size_t);

std::uint64_t number_of_this_thread() noexcept {
    static std::atomic<std::uint64_t> numbered{0};
    thread_local const std::uint64_t number = ++numbered;
    return number;
}

AssetOptions asset_options(const KitloftOptions& given) {
    AssetOptions options{.budget_bytes = given.budget_bytes, .hot_reload = given.hot_reload};
    if (given.workers >= 0) options.workers = static_cast<unsigned>(given.workers);
    if (given.log == nullptr) return options;
    options.log.sink = [log = given.log, user = given.user](LogLevel level, std::string_view message) {
        catch_all([&] { log(std::string{message}.c_str(), level == LogLevel::error, user); }, [](const char*) {});
    };
    return options;
}

Outcome outcome_of(const Result<void>& result) {
    if (result) return {};
    const Error& error = result.error();
    return {error.code == ErrorCode::not_found ? KITLOFT_NOT_FOUND : KITLOFT_FAILED, error.message};
}

Outcome handle_outcome(const char* problem) {
    return problem == nullptr ? Outcome{} : Outcome{KITLOFT_BAD_HANDLE, problem};
}

/// What `reader` gives for the asset, or `otherwise` if the handle is bad.
template <class Value, class Reader>
Value read_handle(KitloftAssets* context, std::string_view call, KitloftHandle handle, Value otherwise,
                  const Reader& reader) noexcept {
    Value value = otherwise;
    c_call(context, call, [&] {
        return handle_outcome(context->handles.read(handle, [&](const AnyHandle& asset) { value = reader(asset); }));
    });
    return value;
}

Outcome request(KitloftAssets& context, const char* type, const char* path, bool now, KitloftHandle& handle) {
    NamedType* named = nullptr;
    if (Outcome found = context.find_type(type, named); found.failed()) return found;
    if (path == nullptr) return null_argument("the path");
    AnyHandle asset = ErasedAssets::load(context.assets, named->id, path);
    if (now) context.assets.wait(asset);
    handle = context.handles.hold(std::move(asset), Holder::program);
    return {};
}

/// An "Owner" call that is one call of `Assets`.
template <class Returned>
KitloftResult forward_owner_call(KitloftAssets* context, std::string_view call, Returned (Assets::*member)()) noexcept {
    return c_owner_call(context, call, [&] {
        (context->assets.*member)();
        return Outcome{};
    });
}

}  // namespace
}  // namespace kitloft::detail

using namespace kitloft;
using namespace kitloft::detail;

void KitloftAssets::set_last_error(std::string_view call, std::string_view message) {
    std::string text = std::string{call}.append(": ").append(message);
    const std::lock_guard lock(mutex);
    last_errors[std::this_thread::get_id()] = {number_of_this_thread(), std::move(text)};
}

const char* KitloftAssets::last_error() {
    const std::lock_guard lock(mutex);
    const auto found = last_errors.find(std::this_thread::get_id());
    const bool own = found != last_errors.end() && found->second.thread == number_of_this_thread();
    return own ? found->second.message.c_str() : "";
}

Outcome KitloftAssets::find_type(const char* name, NamedType*& found) {
    if (name == nullptr) return null_argument("the type");
    const std::lock_guard lock(mutex);
    if (const auto entry = types.find(std::string_view{name}); entry != types.end() && entry->second.has_loader) {
        found = &entry->second;
        return {};
    }
    std::string others;
    for (const auto& [other, type] : types) {
        if (type.has_loader) others.append(others.empty() ? ". There are loaders of " : ", ").append(other);
    }
    const char* adder = std::string_view{name} == KITLOFT_MESH ? "kitloft_add_mesh_loader" : "kitloft_add_loader";
    return {KITLOFT_BAD_ARGUMENT,
            "the type \"" + std::string{name} + "\" has no loader. Add one with " + adder + others};
}

Outcome KitloftAssets::enter_as_owner() {
    const std::thread::id caller = std::this_thread::get_id();
    std::thread::id present{};
    // The exchange settles a race between two threads for the first such call.
    const bool owns =
        ErasedAssets::may_own(assets) && (owner.compare_exchange_strong(present, caller) || present == caller);
    if (owns && !std::exchange(in_owner_call, true)) return {};
    return {KITLOFT_NOT_OWNER,
            "call it outside any callback, on the owning thread, which is the first to update, wait or free. "
            "Elsewhere use kitloft_load, or in a loader kitloft_file_load"};
}

KitloftAssets* kitloft_create(const KitloftOptions* options) {
    KitloftAssets* context = nullptr;
    const auto refuse = [](std::string_view why) {
        Log{}.write(LogLevel::error, std::string{"kitloft_create: "}.append(why));
    };
    catch_all(
        [&] {
            KitloftOptions known = KITLOFT_DEFAULT_OPTIONS;
            const Outcome read = options != nullptr ? read_sized(*options, first_options_size, known) : Outcome{};
            if (read.failed()) {
                refuse(read.message);
            } else {
                context = new KitloftAssets{asset_options(known)};
            }
        },
        refuse);
    return context;
}

KitloftResult kitloft_destroy(KitloftAssets* assets) {
    if (assets == nullptr) return KITLOFT_OK;
    const KitloftResult result = c_call(assets, __func__, [&] { return assets->enter_as_owner(); });
    if (result == KITLOFT_OK) delete assets;
    return result;
}

const char* kitloft_last_error(KitloftAssets* assets) {
    return assets != nullptr ? assets->last_error() : "the KitloftAssets is NULL. Test what kitloft_create returns";
}

KitloftResult kitloft_mount(KitloftAssets* assets, const char* folder) {
    return c_call(assets, __func__, [&] {
        return folder != nullptr ? outcome_of(assets->assets.mount(folder)) : null_argument("the folder");
    });
}

KitloftResult kitloft_mount_zip(KitloftAssets* assets, const char* file) {
    return c_call(assets, __func__, [&]() -> Outcome {
        if (file == nullptr) return null_argument("the file");
#if KITLOFT_HAS_PACK
        return outcome_of(assets->assets.mount(zip_source(file)));
#else
        return {KITLOFT_UNSUPPORTED, "Kitloft was built without kitloft::pack. Build it with that module and libzip"};
#endif
    });
}

KitloftResult kitloft_unmount(KitloftAssets* assets, const char* path) {
    return c_call(assets, __func__, [&]() -> Outcome {
        if (path == nullptr) return null_argument("the path");
        if (assets->assets.unmount(std::string_view{path})) return {};
        return {KITLOFT_NOT_FOUND, '"' + std::string{path} + "\" is not mounted"};
    });
}

KitloftResult kitloft_update(KitloftAssets* assets) {
    return forward_owner_call(assets, __func__, &Assets::update);
}

KitloftResult kitloft_wait(KitloftAssets* assets) {
    return forward_owner_call<void>(assets, __func__, &Assets::wait);
}

KitloftResult kitloft_reload_changed(KitloftAssets* assets) {
    return forward_owner_call(assets, __func__, &Assets::reload_changed);
}

KitloftResult kitloft_free_unused(KitloftAssets* assets) {
    return forward_owner_call(assets, __func__, &Assets::free_unused);
}

KitloftResult kitloft_free_all(KitloftAssets* assets) {
    return c_owner_call(assets, __func__, [&] {
        assets->handles.release_all_of_program();
        assets->assets.free_unused();
        // A load that was cancelled on a worker holds its dependencies, and what it made, until its step returns.
        assets->assets.wait();
        assets->assets.free_unused();
        return Outcome{};
    });
}

KitloftResult kitloft_stats(KitloftAssets* assets, KitloftStats* stats) {
    return c_call(assets, __func__, [&]() -> Outcome {
        if (stats == nullptr) return null_argument("stats");
        const std::size_t size = stats->struct_size;
        if (size < first_stats_size) return no_struct_size();
        const AssetStats now = assets->assets.stats();
        const KitloftStats known{size,        now.hits,   now.misses, now.loaded, now.resident_bytes,
                                 now.loading, now.failed, now.reloads};
        std::memset(stats, 0, size);
        std::memcpy(stats, &known, std::min(size, sizeof known));
        return {};
    });
}

size_t kitloft_count(KitloftAssets* assets, const char* type) {
    NamedType* named = nullptr;
    c_call(assets, __func__, [&] { return assets->find_type(type, named); });
    return named != nullptr ? named->in_memory.load() : 0;
}

KitloftHandle kitloft_load(KitloftAssets* assets, const char* type, const char* path) {
    KitloftHandle handle{};
    c_call(assets, __func__, [&] { return request(*assets, type, path, false, handle); });
    return handle;
}

KitloftHandle kitloft_load_now(KitloftAssets* assets, const char* type, const char* path) {
    KitloftHandle handle{};
    c_owner_call(assets, __func__, [&] { return request(*assets, type, path, true, handle); });
    return handle;
}

KitloftResult kitloft_set_priority(KitloftAssets* assets, KitloftHandle handle, int priority) {
    return c_call(assets, __func__, [&] {
        AnyHandle asset;
        Outcome found = handle_outcome(assets->handles.read(handle, [&](const AnyHandle& held) { asset = held; }));
        assets->assets.set_priority(asset, priority);
        return found;
    });
}

KitloftResult kitloft_retain(KitloftAssets* assets, KitloftHandle handle) {
    return c_call(assets, __func__, [&] { return handle_outcome(assets->handles.retain(handle)); });
}

KitloftResult kitloft_release(KitloftAssets* assets, KitloftHandle handle) {
    return c_call(assets, __func__, [&] { return handle_outcome(assets->handles.release(handle, Holder::program)); });
}

KitloftState kitloft_state(KitloftAssets* assets, KitloftHandle handle) {
    return read_handle(assets, __func__, handle, KITLOFT_STATE_INVALID, [](const AnyHandle& asset) {
        if (asset.ready()) return KITLOFT_STATE_READY;
        return asset.failed() ? KITLOFT_STATE_FAILED : KITLOFT_STATE_LOADING;
    });
}

void* kitloft_get(KitloftAssets* assets, KitloftHandle handle) {
    return read_handle<void*>(assets, __func__, handle, nullptr,
                              [](const AnyHandle& asset) { return asset_of_value(ErasedAssets::address(asset)); });
}

const char* kitloft_error(KitloftAssets* assets, KitloftHandle handle) {
    const char* message = nullptr;
    const bool valid = read_handle(assets, __func__, handle, false, [&](const AnyHandle& asset) {
        if (const Error* error = asset.error()) message = error->message.c_str();
        return true;
    });
    return valid ? message : kitloft_last_error(assets);
}

uint32_t kitloft_version(KitloftAssets* assets, KitloftHandle handle) {
    return read_handle(assets, __func__, handle, uint32_t{0}, [](const AnyHandle& asset) { return asset.version(); });
}

bool kitloft_same(KitloftHandle a, KitloftHandle b) {
    return a.generation == b.generation && a.index == b.index;
}

#pragma once

#include <functional>
#include <string_view>
#include <utility>

#include <kitloft/assets/asset_id.hpp>
#include <kitloft/core/error.hpp>
#include <kitloft/core/type_id.hpp>

namespace kitloft {

/// Later releases may add kinds.
enum class AssetEventKind {
    loaded,    ///< It has become ready.
    reloaded,  ///< A new value is at the same address.
    failed,    ///< A load or a reload has failed.
    freed,     ///< Its value has been destroyed: by the budget, with its loaders, or at shutdown.
};

/// `path` and `error` are good only during the call.
struct AssetEvent {
    AssetEventKind kind = AssetEventKind::loaded;
    AssetId id{};
    TypeId type{};
    std::string_view path{};
    const Error* error = nullptr;  ///< Set for `failed`.
};

/// Undoes something registered with an `Assets` when it is destroyed or reset, which must be on the owning thread.
/// Either of the two may be destroyed first. Empty by default.
class AssetHook {
public:
    AssetHook() noexcept = default;
    AssetHook(AssetHook&& other) noexcept : undo_(std::exchange(other.undo_, nullptr)) {}
    AssetHook& operator=(AssetHook&& other) noexcept {
        if (this != &other) {
            reset();
            undo_ = std::exchange(other.undo_, nullptr);
        }
        return *this;
    }
    ~AssetHook() { reset(); }

    void reset() noexcept {
        if (undo_) std::exchange(undo_, nullptr)();
    }

private:
    friend class Assets;

    explicit AssetHook(std::function<void()> undo) noexcept : undo_(std::move(undo)) {}

    std::function<void()> undo_;
};

}  // namespace kitloft

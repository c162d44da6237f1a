#pragma once

#include <compare>
#include <cstdint>
#include <string_view>
#include <utility>

#include <kitloft/assets/asset_id.hpp>
#include <kitloft/assets/detail/slot.hpp>
#include <kitloft/core/error.hpp>
#include <kitloft/core/type_id.hpp>

namespace kitloft {

enum class AssetState {
    empty,    ///< The handle names no asset.
    loading,  ///< The first load has not ended.
    ready,    ///< There is a value, even if a later reload is under way or has failed.
    failed,   ///< There is no value, and `error()` says why.
};

class AssetSettings;
template <class T>
class Handle;

/// Holds an asset of any type, which is not freed while a handle to it exists. One pointer; empty by default.
/// Copying and dropping are safe on any thread, and after the `Assets` has gone. What a handle reads changes only
/// inside the calls that `Assets` reserves for its owning thread; between those, any thread may read.
class AnyHandle {
public:
    AnyHandle() noexcept = default;
    AnyHandle(const AnyHandle& other) noexcept : slot_(other.slot_) {
        if (slot_ != nullptr) slot_->handles.fetch_add(1, std::memory_order_relaxed);
    }
    AnyHandle(AnyHandle&& other) noexcept : slot_(std::exchange(other.slot_, nullptr)) {}
    AnyHandle& operator=(AnyHandle other) noexcept {
        std::swap(slot_, other.slot_);
        return *this;
    }
    ~AnyHandle() {
        if (slot_ != nullptr) detail::release_asset(*slot_);
    }

    /// Whether it names no asset. There is no conversion to `bool`, which could mean this or `ready()`.
    [[nodiscard]] bool empty() const noexcept { return slot_ == nullptr; }
    [[nodiscard]] bool ready() const noexcept { return address() != nullptr; }
    [[nodiscard]] bool failed() const noexcept { return state() == AssetState::failed; }
    [[nodiscard]] AssetState state() const noexcept;

    /// The last load or reload, if it failed; otherwise null. Good until the owning thread next updates.
    [[nodiscard]] const Error* error() const noexcept;

    /// 0 until ready, then one more for every load that succeeds.
    [[nodiscard]] std::uint32_t version() const noexcept {
        return slot_ != nullptr ? slot_->version.load(std::memory_order_acquire) : 0;
    }

    /// From the root of the mounts, normalised, in the letter case first asked for, with its label if it has one.
    /// Good while the handle is held.
    [[nodiscard]] std::string_view path() const noexcept;
    /// Those it was asked for with. Good while the handle is held.
    [[nodiscard]] const AssetSettings& settings() const noexcept;
    [[nodiscard]] AssetId id() const noexcept { return slot_ != nullptr ? slot_->id : AssetId{}; }
    [[nodiscard]] TypeId type() const noexcept { return slot_ != nullptr ? slot_->type : TypeId{}; }

    /// Another handle to the asset if it is a `T`; otherwise an empty one.
    template <class T>
    [[nodiscard]] Handle<T> as() const noexcept {
        return type() == type_id<T>() ? Handle<T>{AnyHandle{*this}} : Handle<T>{};
    }

    /// Lets go, and is empty.
    void reset() noexcept { *this = AnyHandle{}; }

    friend bool operator==(const AnyHandle& a, const AnyHandle& b) noexcept { return a.slot_ == b.slot_; }
    /// An order for sorted containers. It may differ from run to run.
    friend std::strong_ordering operator<=>(const AnyHandle& a, const AnyHandle& b) noexcept {
        return std::compare_three_way{}(a.slot_, b.slot_);
    }

private:
    template <class T>
    friend class Handle;
    friend struct detail::HandleAccess;

    [[nodiscard]] void* address() const noexcept {
        return slot_ != nullptr ? slot_->value.load(std::memory_order_acquire) : nullptr;
    }

    detail::AssetSlot* slot_ = nullptr;
};

/// Holds an asset of type `T`, which may be incomplete.
template <class T>
class Handle : public AnyHandle {
public:
    Handle() noexcept = default;

    /// Null until ready, and after the `Assets` or the type's loaders have gone. A reload keeps the address.
    [[nodiscard]] T* get() const noexcept { return static_cast<T*>(address()); }

    /// The asset if it is ready, or else the value given to `Assets::set_fallback`. Null if there is neither, or if
    /// the handle is empty.
    [[nodiscard]] T* get_or_fallback() const noexcept {
        T* value = get();
        return value != nullptr || empty() ? value : static_cast<T*>(detail::asset_fallback(*slot_));
    }

    /// Being ready is a precondition: otherwise the program stops, naming the asset.
    T* operator->() const noexcept {
        T* value = get();
        if (value == nullptr) detail::stop_asset_not_ready(slot_, type_id<T>());
        return value;
    }
    T& operator*() const noexcept { return *operator->(); }

private:
    friend class AnyHandle;
    friend class Assets;
    friend class LoadContext;

    explicit Handle(AnyHandle&& handle) noexcept : AnyHandle(std::move(handle)) {}
};

}  // namespace kitloft

template <>
struct std::hash<kitloft::AnyHandle> {
    std::size_t operator()(const kitloft::AnyHandle& handle) const noexcept {
        return std::hash<kitloft::AssetId>{}(handle.id());
    }
};

template <class T>
struct std::hash<kitloft::Handle<T>> : std::hash<kitloft::AnyHandle> {};

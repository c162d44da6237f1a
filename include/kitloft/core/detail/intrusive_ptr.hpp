#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

namespace kitloft::detail {

/// The base of what an `IntrusivePtr` owns.
class RefCounted {
public:
    RefCounted() noexcept = default;
    /// A copy has owners of its own.
    RefCounted(const RefCounted& /*other*/) noexcept {}
    RefCounted& operator=(const RefCounted&) = delete;
    virtual ~RefCounted() = default;

private:
    template <class T>
    friend class IntrusivePtr;
    std::atomic<std::uint32_t> owners_{1};
};

/// A `std::shared_ptr` of half the size, for components that every sprite has. Only `make` and `get` need a complete
/// `T`.
template <class T>
class IntrusivePtr {
public:
    template <class... Arguments>
    [[nodiscard]] static IntrusivePtr make(Arguments&&... arguments) {
        IntrusivePtr made;
        made.object_ = new T(std::forward<Arguments>(arguments)...);
        return made;
    }

    IntrusivePtr() noexcept = default;
    IntrusivePtr(const IntrusivePtr& other) noexcept : object_(other.object_) {
        if (object_ != nullptr) object_->owners_.fetch_add(1, std::memory_order_relaxed);
    }
    IntrusivePtr(IntrusivePtr&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
    IntrusivePtr& operator=(IntrusivePtr other) noexcept {
        std::swap(object_, other.object_);
        return *this;
    }
    ~IntrusivePtr() {
        if (object_ != nullptr && object_->owners_.fetch_sub(1, std::memory_order_acq_rel) == 1) delete object_;
    }

    explicit operator bool() const noexcept { return object_ != nullptr; }
    [[nodiscard]] T* get() const noexcept { return static_cast<T*>(object_); }
    T* operator->() const noexcept { return get(); }
    /// Whether it is the only owner, and so may change the object unseen.
    [[nodiscard]] bool unique() const noexcept {
        return object_ != nullptr && object_->owners_.load(std::memory_order_acquire) == 1;
    }

    friend bool operator==(const IntrusivePtr&, const IntrusivePtr&) noexcept = default;

private:
    RefCounted* object_ = nullptr;
};

}  // namespace kitloft::detail

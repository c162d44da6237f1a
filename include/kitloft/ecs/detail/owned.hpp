#pragma once

#include <utility>

namespace kitloft::detail {

/// Owns a callable of any type, move-only ones too. It stands in for `std::function`, whose header is slow to compile.
class Owned {
public:
    Owned() = default;
    Owned(Owned&& other) noexcept : object_(std::exchange(other.object_, nullptr)), destroy_(other.destroy_) {}
    Owned& operator=(Owned&& other) noexcept {
        std::swap(object_, other.object_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Owned() {
        if (object_) destroy_(object_);
    }

    /// It must be empty.
    template <class T>
    void emplace(T value) {
        object_ = static_cast<void*>(new T(std::move(value)));
        destroy_ = [](void* object) { delete static_cast<T*>(object); };
    }

    [[nodiscard]] void* get() const noexcept { return object_; }

private:
    void* object_ = nullptr;
    void (*destroy_)(void*) = nullptr;
};

}  // namespace kitloft::detail

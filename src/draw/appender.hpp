#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace kitloft::detail::inline drawing {

/// An array to append to. Unlike a vector's, its elements are not set to anything until they are written, and it starts
/// on a cache line.
template <class T>
class Appender {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    /// Returns room for so many more, which `append` then takes as they were written. It may move the elements.
    T* room_for(std::size_t count) {
        if (count > capacity_ - size_) grow(size_ + count);
        return data() + size_;
    }
    T* append(std::size_t count) {
        T* const first = room_for(count);
        size_ += count;
        return first;
    }
    void push_back(const T& value) { *append(1) = value; }
    void clear() noexcept { size_ = 0; }

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] T* data() const noexcept { return storage_.get(); }
    [[nodiscard]] std::span<T> all() const noexcept { return {data(), size_}; }

private:
    static constexpr std::align_val_t cache_line{64};
    struct Free {
        void operator()(T* storage) const noexcept { ::operator delete(storage, cache_line); }
    };

    void grow(std::size_t needed) {
        const std::size_t capacity = std::max(needed + needed / 8, capacity_ + capacity_ / 2);
        std::unique_ptr<T, Free> larger{static_cast<T*>(::operator new(capacity * sizeof(T), cache_line))};
        if (size_ != 0) std::memcpy(larger.get(), data(), size_ * sizeof(T));
        storage_ = std::move(larger);
        capacity_ = capacity;
    }

    std::unique_ptr<T, Free> storage_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace kitloft::detail::inline drawing

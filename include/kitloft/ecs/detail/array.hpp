#pragma once

#include <cstddef>
#include <cstdlib>
#include <type_traits>

#include <kitloft/core/detail/compiler.hpp>

namespace kitloft::detail {

/// `realloc` that stops the program when memory runs out, so that no change to a world can fail half-way.
[[nodiscard]] void* reallocate(void* memory, std::size_t count, std::size_t item_bytes) noexcept;

/// The capacity that follows `capacity` and holds `needed`.
[[nodiscard]] std::size_t grown_capacity(std::size_t capacity, std::size_t needed) noexcept;

/// A vector of plain data for the hot paths: it grows by `realloc`, leaves new items uninitialised, and its fields can
/// be read without a call in unoptimised builds.
template <class T>
struct Array {
    T* data = nullptr;
    std::size_t size = 0;
    std::size_t capacity = 0;

    Array() = default;
    Array(const Array&) = delete;
    Array& operator=(const Array&) = delete;
    ~Array() { std::free(static_cast<void*>(data)); }

    T& operator[](std::size_t at) const noexcept { return data[at]; }
    [[nodiscard]] T* begin() const noexcept { return data; }
    [[nodiscard]] T* end() const noexcept { return data + size; }

    void reserve(std::size_t needed) noexcept {
        if (needed > capacity) grow(needed);
    }
    T& push(T item) noexcept {
        reserve(size + 1);
        return data[size++] = item;
    }
    /// Never shrinks.
    void extend(std::size_t new_size, T fill) noexcept {
        reserve(new_size);
        for (std::size_t at = size; at < new_size; ++at) data[at] = fill;
        if (new_size > size) size = new_size;
    }
    void shrink_to_fit() noexcept {
        if (size == 0) return release();
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers.
        data = static_cast<T*>(reallocate(static_cast<void*>(data), capacity = size, sizeof(T)));
    }
    /// Empties it and frees its memory.
    void release() noexcept {
        std::free(static_cast<void*>(data));
        data = nullptr;
        size = capacity = 0;
    }

private:
    KITLOFT_NOINLINE void grow(std::size_t needed) noexcept {
        static_assert(std::is_trivially_copyable_v<T>);
        capacity = grown_capacity(capacity, needed);
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers.
        data = static_cast<T*>(reallocate(static_cast<void*>(data), capacity, sizeof(T)));
    }
};

}  // namespace kitloft::detail

#pragma once

#include <cstddef>
#include <cstring>

#include <kitloft/ecs/detail/array.hpp>
#include <kitloft/ecs/detail/component_type.hpp>

namespace kitloft::detail {

/// Raw memory for `count` cells. Never null, even for a tag.
[[nodiscard]] std::byte* allocate_cells(const ComponentType& type, std::size_t count) noexcept;
void free_cells(const ComponentType& type, void* cells) noexcept;
/// Moves `used` cells to a block that holds `capacity`. `cells` may be null.
[[nodiscard]] std::byte* resize_cells(const ComponentType& type, std::byte* cells, std::size_t used,
                                      std::size_t capacity) noexcept;

inline constexpr std::size_t largest_small_cell = 64;

/// Copies the first and the last `word` bytes, which may overlap.
template <std::size_t word>
KITLOFT_ALWAYS_INLINE void copy_both_ends(std::byte* to, const std::byte* from, std::size_t size) noexcept {
    std::byte head[word];
    std::byte tail[word];
    std::memcpy(head, from, word);
    std::memcpy(tail, from + size - word, word);
    std::memcpy(to, head, word);
    std::memcpy(to + size - word, tail, word);
}

/// A `memcpy` of 1 to `largest_small_cell` bytes that makes no call. The two may be the same cell.
KITLOFT_ALWAYS_INLINE void copy_small_cell(std::byte* to, const std::byte* from, std::size_t size) noexcept {
    // A store that misses the cache is the main cost here, so the commonest sizes get just one.
    if (size == 8) {
        copy_both_ends<8>(to, from, 8);
    } else if (size == 4) {
        copy_both_ends<4>(to, from, 4);
    } else if (size > 32) {
        copy_both_ends<16>(to, from, 32);
        copy_both_ends<16>(to + size - 32, from + size - 32, 32);
    } else if (size >= 16) {
        copy_both_ends<16>(to, from, size);
    } else if (size > 8) {
        copy_both_ends<8>(to, from, size);
    } else if (size > 4) {
        copy_both_ends<4>(to, from, size);
    } else {
        copy_both_ends<1>(to, from, size);
        to[size / 2] = from[size / 2];
    }
}

inline void relocate(const ComponentType& type, void* to, void* from, std::size_t count) noexcept {
    if (type.relocate) {
        type.relocate(to, from, count);
    } else if (count == 1 && type.size != 0 && type.size <= largest_small_cell) {
        copy_small_cell(static_cast<std::byte*>(to), static_cast<const std::byte*>(from), type.size);
    } else if (count != 0) {
        std::memcpy(to, from, count * type.size);
    }
}

inline void destroy(const ComponentType& type, void* cells, std::size_t count) noexcept {
    if (type.destroy) type.destroy(cells, count);
}

/// The address of a cell's value. Null if the cell is.
inline void* value_in_cell(const ComponentType& type, void* cell) noexcept {
    if (cell && type.boxed) std::memcpy(static_cast<void*>(&cell), cell, sizeof cell);
    return cell;
}

template <class T>
void assign(Array<T>& to, const T* from, std::size_t count) noexcept {
    to.size = 0;
    to.reserve(count);
    to.size = count;
    if (count != 0) std::memcpy(to.data, from, count * sizeof(T));
}

template <class T>
void assign(Array<T>& to, const Array<T>& from) noexcept {
    assign(to, from.data, from.size);
}

/// An owned run of values of one type.
class Cells {
public:
    Cells() = default;
    Cells(Cells&& other) noexcept;
    Cells& operator=(Cells&&) = delete;
    ~Cells();

    /// Destroys the values, and makes room for `capacity` of `type`.
    void reset(const ComponentType& type, std::size_t capacity) noexcept;
    /// Adds copies, made with `type().copy` if there is one.
    void append_copies(const void* from, std::size_t count);
    /// Adds a value by moving it out of its cell, which is left uninitialised.
    void append_moved(void* from) noexcept;
    /// Says that a value has been made by hand at `at(size())`.
    void count_in() noexcept { ++size_; }
    /// Says that the values have been moved out or destroyed by hand.
    void forget() noexcept { size_ = 0; }

    [[nodiscard]] const ComponentType& type() const noexcept { return type_; }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] std::size_t size_bytes() const noexcept { return capacity_ * type_.size; }
    [[nodiscard]] std::byte* at(std::size_t row) const noexcept { return data_ + row * type_.size; }

private:
    ComponentType type_;
    std::byte* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

/// Runs an action when it goes out of scope, by an exception too.
template <class Action>
class OnExit {
public:
    explicit OnExit(Action action) : action_(action) {}
    OnExit(const OnExit&) = delete;
    OnExit& operator=(const OnExit&) = delete;
    ~OnExit() { action_(); }

private:
    Action action_;
};

}  // namespace kitloft::detail

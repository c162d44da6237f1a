#include "memory.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <utility>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/ecs/detail/arena.hpp>

namespace kitloft::detail {
namespace {

[[noreturn]] void stop_out_of_memory() noexcept {
    stop({"World: out of memory."});
}

std::size_t bytes_for(std::size_t count, std::size_t item_bytes) noexcept {
    if (item_bytes != 0 && count > PTRDIFF_MAX / item_bytes) stop_out_of_memory();
    return std::max<std::size_t>(count * item_bytes, 1);
}

bool over_aligned(const ComponentType& type) noexcept {
    return type.alignment > alignof(std::max_align_t);
}

}  // namespace

void* reallocate(void* memory, std::size_t count, std::size_t item_bytes) noexcept {
    void* moved = std::realloc(memory, bytes_for(count, item_bytes));
    if (!moved) stop_out_of_memory();
    return moved;
}

std::size_t grown_capacity(std::size_t capacity, std::size_t needed) noexcept {
    // Large arrays grow by a quarter: slack matters there, and realloc can often extend them without copying.
    constexpr std::size_t large = 32768;
    return std::max({needed, capacity < large ? 2 * capacity : capacity + capacity / 4, std::size_t{4}});
}

std::byte* allocate_cells(const ComponentType& type, std::size_t count) noexcept {
    if (!over_aligned(type)) return static_cast<std::byte*>(reallocate(nullptr, count, type.size));
    void* cells = ::operator new(bytes_for(count, type.size), std::align_val_t{type.alignment}, std::nothrow);
    if (!cells) stop_out_of_memory();
    return static_cast<std::byte*>(cells);
}

// Inlined, g++ cannot see that the type which chose the allocator also chooses here, and warns.
KITLOFT_NOINLINE void free_cells(const ComponentType& type, void* cells) noexcept {
    if (over_aligned(type)) {
        ::operator delete(cells, std::align_val_t{type.alignment});
    } else {
        std::free(cells);
    }
}

std::byte* resize_cells(const ComponentType& type, std::byte* cells, std::size_t used, std::size_t capacity) noexcept {
    if (!type.relocate && !over_aligned(type)) return static_cast<std::byte*>(reallocate(cells, capacity, type.size));
    std::byte* moved = allocate_cells(type, capacity);
    if (cells) relocate(type, moved, cells, used);
    free_cells(type, cells);
    return moved;
}

Cells::Cells(Cells&& other) noexcept
    : type_(other.type_),
      data_(std::exchange(other.data_, nullptr)),
      size_(std::exchange(other.size_, 0)),
      capacity_(std::exchange(other.capacity_, 0)) {}

Cells::~Cells() {
    destroy(type_, data_, size_);
    free_cells(type_, data_);
}

void Cells::reset(const ComponentType& type, std::size_t capacity) noexcept {
    destroy(type_, data_, std::exchange(size_, 0));
    if (!data_ || type.size != type_.size || type.alignment != type_.alignment || capacity > capacity_) {
        free_cells(type_, data_);
        // A reused snapshot of a growing world should not have to allocate every time.
        capacity_ = capacity > capacity_ && capacity_ != 0 ? capacity + capacity / 8 : capacity;
        data_ = allocate_cells(type, capacity_);
    }
    type_ = type;
}

void Cells::append_copies(const void* from, std::size_t count) {
    if (type_.copy && type_.relocate) {
        type_.copy(at(size_), from, count, size_);
    } else if (count != 0) {
        std::memcpy(at(size_), from, count * type_.size);
        size_ += count;
    }
}

void Cells::append_moved(void* from) noexcept {
    relocate(type_, at(size_++), from, 1);
}

struct Arena::Block {
    Block* older;
    std::size_t size;
};

Arena::~Arena() {
    while (newest_) std::free(std::exchange(newest_, newest_->older));
}

KITLOFT_NOINLINE void* Arena::allocate_in_new_block(std::size_t size, std::size_t alignment) noexcept {
    const std::size_t block_size = std::max(newest_ ? 2 * newest_->size : 512, size + alignment);
    newest_ = ::new (reallocate(nullptr, sizeof(Block) + block_size, 1)) Block{newest_, block_size};
    next_ = reinterpret_cast<std::byte*>(newest_ + 1);
    end_ = next_ + block_size;
    void* start = next_;
    std::size_t left = block_size;
    std::align(alignment, size, start, left);
    next_ = static_cast<std::byte*>(start) + std::max<std::size_t>(size, 1);
    return start;
}

void Arena::reset() noexcept {
    if (!newest_) return;
    while (newest_->older) std::free(std::exchange(newest_->older, newest_->older->older));
    next_ = reinterpret_cast<std::byte*>(newest_ + 1);
}

void Arena::swap(Arena& other) noexcept {
    std::swap(newest_, other.newest_);
    std::swap(next_, other.next_);
    std::swap(end_, other.end_);
}

void Arena::adopt(Arena& other) noexcept {
    if (!newest_) swap(other);
    while (Block* block = other.newest_) {
        other.newest_ = block->older;
        block->older = std::exchange(newest_->older, block);
    }
    other.next_ = other.end_ = nullptr;
}

}  // namespace kitloft::detail

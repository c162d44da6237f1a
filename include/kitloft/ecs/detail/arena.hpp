#pragma once

#include <cstddef>
#include <cstdint>

#include <kitloft/core/detail/compiler.hpp>

namespace kitloft::detail {

/// A bump allocator. Its memory does not move until `reset`, which keeps the largest block for next time.
class Arena {
public:
    Arena() noexcept = default;
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena();

    /// Each allocation has an address of its own, even one of no bytes.
    [[nodiscard]] KITLOFT_ALWAYS_INLINE void* allocate(std::size_t size, std::size_t alignment) noexcept {
        const std::size_t padding = (0 - reinterpret_cast<std::uintptr_t>(next_)) & (alignment - 1);
        const std::size_t taken = padding + (size == 0 ? 1 : size);
        if (taken > static_cast<std::size_t>(end_ - next_)) return allocate_in_new_block(size, alignment);
        std::byte* const start = next_ + padding;
        next_ += taken;
        return start;
    }
    void reset() noexcept;
    void swap(Arena& other) noexcept;
    /// Takes over what `other` has handed out.
    void adopt(Arena& other) noexcept;

private:
    struct Block;
    void* allocate_in_new_block(std::size_t size, std::size_t alignment) noexcept;

    Block* newest_ = nullptr;
    std::byte* next_ = nullptr;  ///< What is free in the newest block.
    std::byte* end_ = nullptr;
};

}  // namespace kitloft::detail

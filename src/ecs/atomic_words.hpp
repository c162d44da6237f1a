#pragma once

// Atomic updates of plain numbers in a `Store`, which a thread that has the world to itself reads and writes as usual.
// They order nothing else: whatever lets a thread write after others have read does that.

#include <kitloft/ecs/detail/store.hpp>

#if !defined(__GNUC__) && !defined(__clang__)
#include <atomic>
#endif

namespace kitloft::detail {

/// Returns the value before.
template <class Word>
KITLOFT_ALWAYS_INLINE Word add_relaxed(Word& word, Word amount) noexcept {
#if defined(__GNUC__) || defined(__clang__)
    return __atomic_fetch_add(&word, amount, __ATOMIC_RELAXED);
#else
    return std::atomic_ref{word}.fetch_add(amount, std::memory_order_relaxed);
#endif
}

/// Returns the value before.
template <class Word>
KITLOFT_ALWAYS_INLINE Word subtract_relaxed(Word& word, Word amount) noexcept {
    return add_relaxed<Word>(word, ~amount + 1);
}

/// Moves a change's stamp forward. Threads that stamp together use ticks that no filter tells apart, so any may win.
KITLOFT_ALWAYS_INLINE void raise_stamp(Tick& stamp, Tick tick) noexcept {
    if (load_relaxed(stamp) < tick) store_relaxed(stamp, tick);
}

}  // namespace kitloft::detail

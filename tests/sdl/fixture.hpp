#pragma once

#include <atomic>
#include <thread>

#include <gmock/gmock.h>

#include <kitloft/assets.hpp>
#include <kitloft/sdl.hpp>

#include "sdl/window.hpp"
#include "support/adapter_files.hpp"

namespace sdl_test {

using namespace kitloft;
using support::message_of;
using support::project_file;
using testing::AllOf;
using testing::HasSubstr;

/// Sees SDL free one of its objects. One at a time.
class FreeWatch {
public:
    explicit FreeWatch(const void* object) {
        watched = object;
        seen = false;
        SDL_GetMemoryFunctions(&allocate_, &allocate_zeroed_, &reallocate_, &real_free);
        SDL_SetMemoryFunctions(allocate_, allocate_zeroed_, reallocate_, [](void* memory) {
            if (memory == watched && !seen.exchange(true)) freed_on = std::this_thread::get_id();
            real_free(memory);
        });
    }
    FreeWatch(const FreeWatch&) = delete;
    FreeWatch& operator=(const FreeWatch&) = delete;
    ~FreeWatch() { SDL_SetMemoryFunctions(allocate_, allocate_zeroed_, reallocate_, real_free); }

    /// Whether it has been freed, and on this thread.
    [[nodiscard]] bool freed() const { return seen && freed_on == std::this_thread::get_id(); }

private:
    static inline std::atomic<const void*> watched;
    static inline std::atomic<bool> seen;
    static inline std::thread::id freed_on;
    static inline SDL_free_func real_free;
    SDL_malloc_func allocate_ = nullptr;
    SDL_calloc_func allocate_zeroed_ = nullptr;
    SDL_realloc_func reallocate_ = nullptr;
};

class SdlAssets : public testing::Test, protected support::GameFiles {
protected:
    Window window{"software"};
    sdl::Loaders loaders = sdl::add_loaders(assets, window.renderer);
};

}  // namespace sdl_test

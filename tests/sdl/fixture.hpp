#pragma once

#include <atomic>
#include <cstdint>
#include <fstream>
#include <initializer_list>
#include <memory>
#include <sstream>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

#include <gmock/gmock.h>

#include <kitloft/assets.hpp>
#include <kitloft/sdl.hpp>

#include "sdl/window.hpp"

namespace sdl_test {

using namespace kitloft;
using testing::AllOf;
using testing::HasSubstr;

inline std::string project_file(const std::string& path) {
    std::ostringstream contents;
    contents << std::ifstream{KITLOFT_SOURCE_DIR "/" + path, std::ios::binary}.rdbuf();
    return contents.str();
}

/// Numbers of `size` bytes each, lowest byte first.
inline std::string little_endian(int size, std::initializer_list<int> numbers) {
    std::string bytes;
    for (const int number : numbers) {
        for (int at = 0; at < size; ++at) bytes += static_cast<char>(number >> (8 * at));
    }
    return bytes;
}

inline std::string message_of(const AnyHandle& handle) {
    return handle.error() != nullptr ? handle.error()->message : "no error";
}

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

/// Assets that load on workers, and are freed as soon as they are unheld.
class SdlAssets : public testing::Test {
protected:
    SdlAssets() { EXPECT_TRUE(assets->mount(std::shared_ptr<Source>{files})); }

    template <class T>
    Handle<T> load(std::string_view path, std::string_view contents, const LoadOptions& options = {}) {
        files->write(path, contents);
        return assets->load_now<T>(path, options);
    }

    void save(std::string_view path, std::string_view contents) {
        files->write(path, contents);
        assets->reload_changed();
        assets->wait();
    }

    Window window{"software"};
    std::shared_ptr<MemorySource> files = std::make_shared<MemorySource>();
    std::unique_ptr<Assets> assets =
        std::make_unique<Assets>(AssetOptions{.budget_bytes = 0, .workers = 2, .log = {.level = LogLevel::off}});
    sdl::Loaders loaders = sdl::add_loaders(*assets, window.renderer);
};

}  // namespace sdl_test

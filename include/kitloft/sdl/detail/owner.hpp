#pragma once

#include <functional>
#include <memory>
#include <utility>

#include <kitloft/sdl/detail/library.hpp>

namespace kitloft::sdl::detail {

/// Stands for the type of a library that the program is built without.
struct Absent;

#if !KITLOFT_SDL_MIXER
using NativeSound = Absent;
using NativeMusic = Absent;
#elif KITLOFT_SDL_VERSION == 2
using NativeSound = Mix_Chunk;
using NativeMusic = Mix_Music;
#else
using NativeSound = MIX_Audio;
using NativeMusic = MIX_Audio;
#endif

#if KITLOFT_SDL_TTF
using NativeFont = TTF_Font;
#else
using NativeFont = Absent;
#endif

/// The deleter also holds whatever the object reads from, which therefore goes after it.
template <class Native>
using Owned = std::unique_ptr<Native, std::function<void(Native*)>>;

template <class Native>
class Owner {
public:
    explicit Owner(Owned<Native> native) noexcept : native_(std::move(native)) {}

    [[nodiscard]] Native* get() const noexcept { return native_.get(); }
    operator Native*() const noexcept { return get(); }

private:
    Owned<Native> native_;
};

}  // namespace kitloft::sdl::detail

#pragma once

#include <memory>
#include <string>
#include <utility>

#include <kitloft/sdl/detail/files.hpp>
#include <kitloft/sdl/types.hpp>

namespace kitloft::sdl::detail {

#if KITLOFT_SDL_TTF

/// On the owning thread, because all of SDL_ttf's fonts share one FreeType library.
inline Result<std::unique_ptr<Font>> open_font(LoadContext& in, NotDecoded& /*nothing*/) {
    const int size = in.settings<FontSettings>().size;
    if (size < 1 || size > 4096) {
        return Error{"a font cannot have the size " + std::to_string(size) +
                     ". Give sdl::FontSettings::size a value from 1 to 4096."};
    }
    // SDL_ttf counts these calls, so a font can still be closed after the program's own TTF_Quit.
    if (!worked(TTF_Init())) return last_error("SDL_ttf cannot start", "Check its installation.", ErrorCode::device);
    const std::shared_ptr<void> started{nullptr, [](void*) { TTF_Quit(); }};

    const Result<Stream*> stream = open_stream(in);
    if (!stream) return stream.error();
#if KITLOFT_SDL_VERSION == 2
    TTF_Font* font = TTF_OpenFontRW(*stream, yes, size);
#else
    TTF_Font* font = TTF_OpenFontIO(*stream, yes, static_cast<float>(size));
#endif
    if (font == nullptr) return last_error("SDL_ttf cannot read it", "Use a TrueType or OpenType font.");
    return std::make_unique<Font>(
        Owned<TTF_Font>{font, [started, bytes = in.share_bytes()](TTF_Font* opened) { TTF_CloseFont(opened); }});
}

inline Result<void> reload_font(LoadContext& in, NotDecoded& nothing, Font& old) {
    const Result<std::unique_ptr<Font>> opened = open_font(in, nothing);
    if (!opened) return opened.error();
    Font& font = **opened;
    TTF_SetFontStyle(font, TTF_GetFontStyle(old));
    TTF_SetFontOutline(font, TTF_GetFontOutline(old));
    TTF_SetFontHinting(font, TTF_GetFontHinting(old));
    TTF_SetFontKerning(font, TTF_GetFontKerning(old));
    old = std::move(font);
    return {};
}

inline void add_font_loader(Assets& assets) {
    assets.add_in_place_loader<Font>(leave_undecoded, open_font, reload_font);
}

#else

inline void add_font_loader(Assets& assets) {
    add_refusing_loader<Font>(assets, missing_library("a font", "ttf"));
}

#endif

}  // namespace kitloft::sdl::detail

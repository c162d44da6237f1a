#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <raylib.h>

#include <kitloft/raylib/detail/graphics.hpp>
#include <kitloft/raylib/detail/owned.hpp>
#include <kitloft/raylib/options.hpp>

namespace kitloft::raylib::detail {

/// raylib follows a font's offsets without knowing its size, so one that is half saved must not reach it.
inline bool has_all_its_tables(const RawFile& file) {
    const auto number = [&](std::uint64_t at, unsigned length) {
        std::uint64_t value = 0;
        for (unsigned i = 0; i < length; ++i) value = value << 8U | file.data[at + i];
        return value;
    };
    const auto size = static_cast<std::uint64_t>(file.size);
    const std::uint64_t end = 12 + 16 * number(4, 2);
    if (end > size) return false;
    for (std::uint64_t entry = 12; entry < end; entry += 16) {
        if (number(entry + 8, 4) + number(entry + 12, 4) > size) return false;
    }
    return true;
}

struct FontSource {
    Owned<::Font> font;
    Owned<::Image> atlas;
    bool smooth = false;
};

/// Gives each glyph its part of the atlas, which `ImageDrawText` draws from.
inline FontSource with_atlas(LoadContext& in, const Owned<::Font>& font, Owned<::Image> atlas, bool smooth) {
    std::size_t size_bytes = picture_bytes(*atlas);
    for (int i = 0; i < font->glyphCount; ++i) {
        UnloadImage(std::exchange(font->glyphs[i].image, ImageFromImage(*atlas, font->recs[i])));
        size_bytes += picture_bytes(font->glyphs[i].image);
    }
    in.set_size_bytes(size_bytes);
    return {font, std::move(atlas), smooth};
}

/// `LoadFontFromMemory` would draw the glyphs on the thread that uploads them.
inline Result<FontSource> decode_font(LoadContext& in) {
    FontSettings settings = in.settings<FontSettings>();
    if (settings.size < 1 || settings.size > 1024) {
        return Error{"raylib::FontSettings::size must be from 1 to 1024", ErrorCode::over_limit};
    }
    const Result<RawFile> file = raw_file(in);
    if (!file) return file.error();
    if (!has_all_its_tables(*file)) return Error{"it is not a whole TrueType or OpenType font. Save it again"};
    std::vector<int>& wanted = settings.codepoints;
    if (wanted.empty()) {
        wanted.resize('~' - ' ' + 1);
        std::iota(wanted.begin(), wanted.end(), int{' '});
    }

    const Owned<::Font> font = own(::Font{});
    font->baseSize = settings.size;
    font->glyphPadding = 4;
    const auto count = static_cast<int>(wanted.size());
#if RAYLIB_VERSION_MAJOR >= 6
    font->glyphs =
        LoadFontData(file->data, file->size, settings.size, wanted.data(), count, FONT_DEFAULT, &font->glyphCount);
#else
    font->glyphs = LoadFontData(file->data, file->size, settings.size, wanted.data(), count, FONT_DEFAULT);
    font->glyphCount = font->glyphs != nullptr ? count : 0;
#endif
    if (font->glyphs == nullptr) return unreadable(*file);
    const std::span glyphs{font->glyphs, static_cast<std::size_t>(font->glyphCount)};
    if (std::ranges::none_of(glyphs, [](const GlyphInfo& glyph) { return glyph.image.data != nullptr; })) {
        return Error{"the font has none of the characters in raylib::FontSettings::codepoints"};
    }

    Owned<::Image> atlas =
        own(GenImageFontAtlas(font->glyphs, &font->recs, font->glyphCount, settings.size, font->glyphPadding, 0));
    return with_atlas(in, font, std::move(atlas), settings.smooth);
}

inline Result<Owned<::Font>> build_font(LoadContext&, FontSource& source) {
    const Result<::Texture2D> texture = upload(*source.atlas, {.smooth = source.smooth});
    if (!texture) return texture.error();
    source.font->texture = *texture;
    return std::move(source.font);
}

}  // namespace kitloft::raylib::detail

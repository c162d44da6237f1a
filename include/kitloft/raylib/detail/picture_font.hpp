#pragma once

// A picture of glyphs between lines of a key colour. `LoadFontFromImage` needs the window's thread, overruns its arrays
// on a picture of any other shape or of over 256 glyphs, and fails by returning the default font, which is raylib's.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <raylib.h>

#include <kitloft/raylib/detail/font.hpp>

namespace kitloft::raylib::detail {

struct IsKeyColor {
    std::uint32_t rgb;

    bool operator()(::Color color) const noexcept {
        return color.a == 255 && (std::uint32_t{color.r} << 16U | std::uint32_t{color.g} << 8U | color.b) == rgb;
    }
};

/// The margins before the first glyph are also the gaps between glyphs and between rows, and all have its height.
inline Result<std::vector<::Rectangle>> find_glyphs(std::span<const ::Color> pixels, std::size_t width,
                                                    IsKeyColor is_key) {
    constexpr std::size_t glyph_limit = 65536;
    const std::size_t height = pixels.size() / width;
    const auto first = static_cast<std::size_t>(std::ranges::find_if_not(pixels, is_key) - pixels.begin());
    if (first == pixels.size()) return Error{"the picture is all the key colour. Draw the glyphs on it"};
    const std::size_t gap_x = first % width;
    const std::size_t gap_y = first / width;
    if (gap_x == 0 || gap_y == 0) {
        return Error{
            "the picture has no margin of the key colour at its top and left. Surround each glyph with opaque "
            "magenta, or set raylib::FontSettings::color_key"};
    }
    const auto in_glyph = [&](std::size_t x, std::size_t y) {
        return x < width && y < height && !is_key(pixels[y * width + x]);
    };
    std::size_t glyph_height = 1;
    while (in_glyph(gap_x, gap_y + glyph_height)) ++glyph_height;

    std::vector<::Rectangle> places;
    for (std::size_t top = gap_y; top < height; top += glyph_height + gap_y) {
        for (std::size_t left = gap_x, right = 0; in_glyph(left, top); left = right + gap_x) {
            if (top + glyph_height > height) {
                return Error{"the row of glyphs at y=" + std::to_string(top) +
                             " is cut off. Make every row as tall as the first"};
            }
            if (places.size() == glyph_limit) {
                return Error{"the picture has over 65536 glyphs. Split the font", ErrorCode::over_limit};
            }
            right = left + 1;
            while (in_glyph(right, top)) ++right;
            places.push_back({static_cast<float>(left), static_cast<float>(top), static_cast<float>(right - left),
                              static_cast<float>(glyph_height)});
        }
    }
    return places;
}

inline Result<FontSource> decode_picture_font(LoadContext& in) {
    const auto settings = in.settings<FontSettings>();
    Result<Owned<::Image>> picture = image_of(in);
    if (!picture) return picture.error();
    ::Image& image = **picture;
    if (image.format >= PIXELFORMAT_COMPRESSED_DXT1_RGB) return Error{"the picture is compressed. Save it as a PNG"};
    ImageFormat(&image, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8);
    const auto width = static_cast<std::size_t>(image.width);
    const std::span pixels{static_cast<::Color*>(image.data), width * static_cast<std::size_t>(image.height)};
    const IsKeyColor is_key{settings.color_key};
    const Result<std::vector<::Rectangle>> places = find_glyphs(pixels, width, is_key);
    if (!places) return places.error();
    if (!settings.codepoints.empty() && settings.codepoints.size() != places->size()) {
        return Error{"the picture has " + std::to_string(places->size()) +
                     " glyphs, but raylib::FontSettings::codepoints has " + std::to_string(settings.codepoints.size()) +
                     ". Give one for each glyph"};
    }
    // Filtering would otherwise bleed the key colour into the glyphs' edges.
    std::ranges::replace_if(pixels, is_key, ::Color{0, 0, 0, 0});

    std::vector<GlyphInfo> glyphs(places->size());
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
        glyphs[i].value = settings.codepoints.empty() ? ' ' + static_cast<int>(i) : settings.codepoints[i];
    }
    const Owned<::Font> font = own(::Font{});
    font->baseSize = static_cast<int>(places->front().height);
    font->glyphCount = static_cast<int>(glyphs.size());
    font->glyphs = copy_for_raylib<GlyphInfo>(glyphs);
    font->recs = copy_for_raylib<::Rectangle>(*places);
    return with_atlas(in, font, std::move(*picture), settings.smooth);
}

}  // namespace kitloft::raylib::detail

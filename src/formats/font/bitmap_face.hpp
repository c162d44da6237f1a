#pragma once

#include <map>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/formats/loaders.hpp>
#include <kitloft/media/font.hpp>

#include "formats/font/bmfont.hpp"

namespace kitloft::detail {

/// A bitmap font whose pages are loading.
struct BitmapFontDraft {
    BmFont font;
    FontSettings settings;
    int largest_side = 0;  ///< Of a glyph that is drawn from a distance field.
    std::map<int, Handle<Image>> pages{};
};

/// Reads the file, and starts loading its pages as optional dependencies.
Result<BitmapFontDraft> start_bitmap_font(LoadContext& in, const FormatLimits& limits);

/// The second step. Sets the font's size in the budget.
Font finish_bitmap_font(LoadContext& in, BitmapFontDraft& draft);

}  // namespace kitloft::detail

#include "formats/font/loaders.hpp"

#include <utility>
#include <variant>

#include <kitloft/assets/assets.hpp>

#include "formats/file_kind.hpp"
#include "formats/font/bitmap_face.hpp"
#include "formats/font/open_font.hpp"

namespace kitloft::detail {
namespace {

using FontDraft = std::variant<Font, BitmapFontDraft>;

template <class Kind>
Result<FontDraft> as_font_draft(Result<Kind> read) {
    if (!read) return read.error();
    return FontDraft{std::move(*read)};
}

Result<Font> finish_font(LoadContext& in, FontDraft& draft) {
    if (auto* bitmap = std::get_if<BitmapFontDraft>(&draft)) return finish_bitmap_font(in, *bitmap);
    return std::get<Font>(draft);
}

}  // namespace

void add_font_loader(Assets& assets, const FormatLimits& limits) {
    const auto start = [limits](LoadContext& in) {
        return is_bmfont(in) ? as_font_draft(start_bitmap_font(in, limits)) : as_font_draft(load_font(in, limits));
    };
    for (const LoaderOptions& options : first_and_later({extensions_of(FileKind::font)})) {
        assets.add_loader<Font>(start, finish_font, options);
    }
    // Few files with these extensions are fonts, so `load_folder` must pass them over.
    assets.add_loader<Font>(start, finish_font, {.extensions = {"xml", "json"}, .last_resort = true, .yields = true});
}

}  // namespace kitloft::detail

#include "formats/font/loaders.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <kitloft/assets/assets.hpp>

#include "formats/file_kind.hpp"
#include "formats/font/bitmap_face.hpp"
#include "formats/font/open_font.hpp"

namespace kitloft::detail {
namespace {

constexpr std::size_t most_fallback_fonts = 64;

struct FontDraft {
    std::variant<Font, BitmapFontDraft> own;
    std::vector<Handle<Font>> fallbacks{};  ///< An empty one is the built-in font.
    bool built_in_first = false;
};

template <class Kind>
Result<FontDraft> as_font_draft(Result<Kind> read) {
    if (!read) return read.error();
    return FontDraft{std::move(*read)};
}

Handle<Font> load_fallback_font(LoadContext& in, const FallbackFont& fallback, float size) {
    if (fallback.path.empty()) return {};
    std::string to_root;
    for (auto depth = std::ranges::count(in.path(), '/'); depth > 0; --depth) to_root += "../";
    const FontSettings settings{fallback.size != 0 ? fallback.size : size, fallback.smooth, fallback.face};
    return in.load_optional<Font>(to_root + fallback.path, {.settings = settings});
}

Result<FontDraft> start_font(LoadContext& in, const FormatLimits& limits) {
    const auto settings = in.settings<FontSettings>();
    if (settings.fallbacks.size() > most_fallback_fonts) {
        return Error{"FontSettings::fallbacks has " + std::to_string(settings.fallbacks.size()) + " fonts. Give " +
                         std::to_string(most_fallback_fonts) + " at most.",
                     ErrorCode::over_limit};
    }
    Result<FontDraft> draft =
        is_bmfont(in) ? as_font_draft(start_bitmap_font(in, limits)) : as_font_draft(load_font(in, limits));
    if (!draft) return draft;
    draft->built_in_first = settings.built_in_first;
    for (const FallbackFont& fallback : settings.fallbacks) {
        draft->fallbacks.push_back(load_fallback_font(in, fallback, settings.size));
    }
    return draft;
}

Result<Font> finish_font(LoadContext& in, FontDraft& draft) {
    std::vector<Font> chain(draft.built_in_first ? 1 : 0);
    auto* bitmap = std::get_if<BitmapFontDraft>(&draft.own);
    chain.push_back(bitmap != nullptr ? finish_bitmap_font(in, *bitmap) : std::get<Font>(draft.own));
    for (const Handle<Font>& fallback : draft.fallbacks) {
        if (fallback.empty()) chain.emplace_back();
        if (fallback.ready()) chain.push_back(*fallback);
    }
    return chain.front().with_fallbacks(std::span{chain}.subspan(1));
}

}  // namespace

void add_font_loader(Assets& assets, const FormatLimits& limits) {
    const auto start = [limits](LoadContext& in) { return start_font(in, limits); };
    for (const LoaderOptions& options : first_and_later({extensions_of(FileKind::font)})) {
        assets.add_loader<Font>(start, finish_font, options);
    }
    // Few files with these extensions are fonts, so `load_folder` must pass them over.
    assets.add_loader<Font>(start, finish_font, {.extensions = {"xml", "json"}, .last_resort = true, .yields = true});
}

}  // namespace kitloft::detail

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <kitloft/media/text_carets.hpp>
#include <kitloft/media/text_markup.hpp>

#include "core/utf8.hpp"
#include "fuzz/library.hpp"

namespace fuzz {
namespace {

Outcome image(std::string_view input) {
    Library library;
    library.write("input.tga", input);
    return library.load<Image>("input.tga", [](const Image& loaded) {
        const bool whole =
            loaded.width > 0 && std::ssize(loaded.pixels) == std::ptrdiff_t{loaded.width} * loaded.height;
        return std::string{whole ? "" : "the pixels do not fill the picture"};
    });
}

std::string glyph_fault(const Font& font, GlyphId id) {
    const GlyphBitmap bitmap = font.bitmap(id);
    const Image& image = bitmap.image;
    if (std::ssize(image.pixels) != std::ptrdiff_t{image.width} * image.height) return "the pixels do not fill a glyph";
    if (!std::isfinite(font.advance(id) + font.kerning(id, 1))) return "a distance is not a number";
    const Rect box{static_cast<float>(bitmap.left), static_cast<float>(bitmap.top), static_cast<float>(image.width),
                   static_cast<float>(image.height)};
    return image.pixels.empty() || font.bitmap_bounds(id) == box ? "" : "a glyph is not where its bounds are";
}

Outcome bmfont(std::string_view input) {
    Library library;
    const Handle<Image> opaque_page = library.assets().insert("b.png", Image::filled(16, 16, {200, 100, 0}));
    library.write("input.fnt", input);
    return library.load<Font>("input.fnt", [](const Font& font) {
        const glm::vec2 size = measure_text(font, "AV ?\tz\n\xC3\xA9", {.wrap_width = 20});
        std::string fault = std::isfinite(size.x + size.y) ? "" : "a text has no size";
        for (GlyphId id = 0; id < 16 && fault.empty(); ++id) fault = glyph_fault(font, id);
        return fault;
    });
}

/// As a stream, since a song of a few bytes can last for hours.
Outcome tracker(std::string_view input) {
    Library library;
    library.write("input.mod", input);
    return library.load<AudioStream>("input.mod", [](const AudioStream& stream) -> std::string {
        if (stream.loop_start_frame != 0 && stream.loop_start_frame >= stream.frames)
            return "a loop lies outside its song";
        const Result<std::unique_ptr<AudioDecoder>> decoder = stream.open();
        if (!decoder) return "a stream that loaded cannot be opened";
        std::vector<std::int16_t> samples(2048);
        if ((*decoder)->seek(stream.loop_start_frame)) (*decoder)->read(samples);
        return {};
    });
}

std::string catalog_fault(const TranslationCatalog& catalog) {
    for (const TranslationCatalog::Message& message : catalog.messages()) {
        if (catalog.find(message.context, message.source) != &message) return "a message is not found by its source";
    }
    for (const std::uint64_t number : {std::uint64_t{0}, std::uint64_t{1001}, std::uint64_t{1000000}, UINT64_MAX}) {
        if (catalog.plural_forms().form_for(number) >= catalog.plural_forms().count()) return "a number has no form";
    }
    return {};
}

Outcome po(std::string_view input) {
    Library library;
    library.write("input.po", input);
    const auto handle = library.assets().load_now<TranslationCatalog>("input.po");
    return library.load<TranslationCatalog>("input.po", [&](const TranslationCatalog& catalog) -> std::string {
        for (const TranslationCatalog::Message& message : catalog.messages()) {
            const std::string text = translate_plural_in(handle, message.context, message.source, message.plural_source,
                                                         -3, {{"name", "{count}"}});
            if (!detail::is_valid_utf8(text)) return "a translation is not UTF-8";
        }
        return catalog_fault(catalog);
    });
}

Outcome marked_up_text(std::string_view input) {
    if (parse_text_markup(escape_text_markup(input)).text != input) return {true, "escaped text comes back changed"};
    Library library;
    const std::vector<TextMarkupTag> tags{{"icon", {.icon = library.assets().insert("i.png", Image::filled(8, 8))}}};
    const auto [text, spans] = parse_text_markup(input, tags);
    const TextFormat format{.wrap_width = 60, .align = TextAlign::justify};
    const TextLayout layout = layout_text(Font{}, text, format, spans);
    if (layout.glyphs.size() != layout_text(Font{}, text, {}, spans).glyphs.size())
        return {true, "wrapping loses a glyph"};
    if (!std::ranges::is_sorted(layout.glyphs, {}, &PlacedGlyph::offset)) return {true, "glyphs are out of order"};
    const TextCarets carets{Font{}, text, format, spans};
    const Rect caret = carets.caret(previous_grapheme(text, text.size() / 2));
    const bool found = carets.caret(carets.offset_at({caret.x, caret.y + 1})) == caret;
    return {true, found ? "" : "a caret is not found where it is"};
}

}  // namespace

std::vector<Target> media_targets() {
    return {{"image", image}, {"bmfont", bmfont}, {"tracker", tracker}, {"po", po}, {"text", marked_up_text}};
}

}  // namespace fuzz

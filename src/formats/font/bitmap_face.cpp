#include "formats/font/bitmap_face.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <glm/common.hpp>

#include "assets/paths.hpp"
#include "core/quote.hpp"
#include "core/utf8.hpp"
#include "formats/font/font_page.hpp"
#include "formats/font/open_font.hpp"

namespace kitloft::detail {
namespace {

/// Sorted by key, for binary search. Of entries with one key, the last in the file counts.
template <class Key, class Value>
class SortedTable {
public:
    using Entry = std::pair<Key, Value>;

    SortedTable() = default;
    explicit SortedTable(std::vector<Entry> entries) : entries_(std::move(entries)) {
        std::ranges::stable_sort(entries_, {}, &Entry::first);
        entries_.shrink_to_fit();
    }

    /// Zero if there is none.
    [[nodiscard]] Value operator[](Key key) const {
        const auto after = std::ranges::upper_bound(entries_, key, {}, &Entry::first);
        return after != entries_.begin() && after[-1].first == key ? after[-1].second : Value{};
    }

    [[nodiscard]] std::size_t size_bytes() const noexcept { return std::span{entries_}.size_bytes(); }

private:
    std::vector<Entry> entries_;
};

constexpr int missing_page = -1;

bool has_pixels(const BmChar& glyph) {
    return glyph.width > 0 && glyph.height > 0;
}

/// Cuts the glyph's rectangle to that size of page. False if it had to.
bool clip_to_page(BmChar& glyph, glm::ivec2 page_size) {
    const glm::ivec2 corner{glyph.x, glyph.y};
    const glm::ivec2 size{glyph.width, glyph.height};
    const glm::ivec2 from = glm::clamp(corner, glm::ivec2{0}, page_size);
    const glm::ivec2 kept = glm::clamp(corner + size, glm::ivec2{0}, page_size) - from;
    glyph.x_offset += static_cast<float>(from.x - corner.x);
    glyph.y_offset += static_cast<float>(from.y - corner.y);
    glyph.x = from.x;
    glyph.y = from.y;
    glyph.width = kept.x;
    glyph.height = kept.y;
    return kept == size;
}

/// Copies what the glyphs cover of each picture, once however many pages name it. Each glyph's `page` then indexes the
/// result, or is `missing_page`.
std::vector<FontPage> copy_font_pages(LoadContext& in, BitmapFontDraft& draft) {
    struct Used {
        const Image* picture;
        glm::ivec2 from{INT_MAX};
        glm::ivec2 to{0};
    };
    std::vector<Used> used;
    std::map<const Image*, int> indices;
    bool warned = false;
    for (BmChar& glyph : draft.font.chars) {
        const int page = std::exchange(glyph.page, missing_page);
        const Image* picture = has_pixels(glyph) ? draft.pages.at(page).get() : nullptr;
        if (picture == nullptr) continue;
        if (!clip_to_page(glyph, {picture->width, picture->height}) && !std::exchange(warned, true)) {
            in.warn("glyph " + std::to_string(static_cast<std::int32_t>(glyph.id)) + " reaches outside " +
                    in_quotes(draft.font.pages.at(page)) + ", which is " + std::to_string(picture->width) + " x " +
                    std::to_string(picture->height) + ". Export the font and its pages together.");
        }
        if (!has_pixels(glyph)) continue;
        const auto [entry, added] = indices.try_emplace(picture, static_cast<int>(used.size()));
        if (added) used.push_back({picture});
        glyph.page = entry->second;
        Used& area = used[glyph.page];
        area.from = glm::min(area.from, {glyph.x, glyph.y});
        area.to = glm::max(area.to, {glyph.x + glyph.width, glyph.y + glyph.height});
    }
    std::vector<FontPage> pages;
    pages.reserve(used.size());
    for (const Used& area : used) pages.emplace_back(draft.font, *area.picture, area.from, area.to);
    return pages;
}

class BitmapFace final : public FontFace {
public:
    BitmapFace(const BitmapFontDraft& draft, std::vector<FontPage> pages)
        : pages_(std::move(pages)),
          base_(draft.font.base),
          is_field_(draft.font.field != DistanceField::none),
          smooth_(draft.settings.smooth),
          largest_side_(draft.largest_side) {
        measure(draft.font, draft.settings.size);
        index_glyphs(draft.font);
    }

    [[nodiscard]] std::size_t size_bytes() const noexcept {
        std::size_t bytes = sizeof(*this) + std::span{glyphs_}.size_bytes() + ids_.size_bytes() + pairs_.size_bytes();
        for (const FontPage& page : pages_) bytes += sizeof(page) + page.size_bytes();
        return bytes;
    }

    [[nodiscard]] FontMetrics metrics() const override { return metrics_; }
    [[nodiscard]] GlyphId glyph(char32_t code_point) const override { return ids_[code_point]; }
    [[nodiscard]] float advance(GlyphId id) const override {
        return id < glyphs_.size() ? glyphs_[id].advance * scale_ : 0;
    }
    [[nodiscard]] float kerning(GlyphId left, GlyphId right) const override { return pairs_[pair_key(left, right)]; }

    [[nodiscard]] Rect bitmap_bounds(GlyphId id) const override { return bounds_at(id, scale_, 0); }
    [[nodiscard]] GlyphBitmap bitmap(GlyphId id) const override { return bitmap_at(id, scale_, 0); }

    [[nodiscard]] bool is_scalable() const override { return is_field_ && smooth_; }
    [[nodiscard]] GlyphBitmap scaled_bitmap(GlyphId id, float scale, float shift) const override {
        if (!is_scalable()) return bitmap(id);
        return scale > 0 ? bitmap_at(id, scale_ * scale, shift > 0 && shift < 1 ? shift : 0) : GlyphBitmap{};
    }

private:
    [[nodiscard]] Rect bounds_at(GlyphId id, float scale, float shift) const {
        if (id >= glyphs_.size() || !has_pixels(glyphs_[id])) return {};
        const BmChar& found = glyphs_[id];
        const glm::vec2 corner = corner_of(found) * scale + glm::vec2{shift, 0};
        const glm::vec2 from = glm::floor(is_field_ ? corner : corner + 0.5F);
        glm::vec2 size{found.width, found.height};
        if (is_field_) size = glm::ceil(corner + size * scale) - from;
        // No picture vouches for the size of a glyph whose page is missing.
        if (found.page == missing_page) size = glm::min(size, glm::vec2{256});
        if (std::max(size.x, size.y) > static_cast<float>(largest_side_)) return {};
        return {from.x, from.y, size.x, size.y};
    }

    [[nodiscard]] GlyphBitmap bitmap_at(GlyphId id, float scale, float shift) const {
        constexpr float farthest = 1 << 24;
        const Rect box = bounds_at(id, scale, shift);
        if (box.empty() || std::max(std::abs(box.x), std::abs(box.y)) > farthest) return {};
        const BmChar& found = glyphs_[id];
        const glm::ivec2 size{box.width, box.height};
        GlyphBitmap made{{}, static_cast<int>(box.x), static_cast<int>(box.y)};
        if (found.page == missing_page) {
            made.image = Image::filled(size.x, size.y, {255, 0, 255});
        } else if (is_field_) {
            const glm::vec2 corner = glm::vec2{box.x - shift, box.y} / scale - corner_of(found);
            made.image = pages_[found.page].trace(found, corner, size, scale, smooth_);
        } else {
            made.image = pages_[found.page].cut_out(found);
        }
        return made;
    }

    static std::uint64_t pair_key(GlyphId left, GlyphId right) { return std::uint64_t{left} << 32U | right; }

    /// Of its rectangle, from the pen, in the page's pixels.
    [[nodiscard]] glm::vec2 corner_of(const BmChar& found) const { return {found.x_offset, found.y_offset - base_}; }

    void measure(const BmFont& font, float wanted_size) {
        float line_height = font.line_height;
        if (line_height < 1) line_height = static_cast<float>(std::ranges::max(font.chars, {}, &BmChar::height).height);
        const float size = std::max(font.size >= 1 ? font.size : line_height, 1.F);
        if (is_field_) {
            scale_ = wanted_size / size;
        } else {
            base_ = std::round(base_);
        }
        const float ascent = std::round(base_ * scale_);
        line_height = std::round(line_height * scale_);
        metrics_ = {.size = is_field_ ? wanted_size : size,
                    .ascent = ascent,
                    .descent = std::max(line_height - ascent, 0.F),
                    .line_height = line_height,
                    .glyph_count = static_cast<int>(font.chars.size()),
                    .units_per_em = static_cast<int>(std::lround(size)),
                    .pixel_art = !smooth_ || (!is_field_ && std::ranges::all_of(pages_, &FontPage::has_hard_edges))};
    }

    void index_glyphs(const BmFont& font) {
        glyphs_.reserve(font.chars.size() + 1);
        glyphs_.push_back({.advance = std::ceil(static_cast<float>(metrics_.units_per_em) / 4)});
        std::vector<std::pair<std::uint32_t, GlyphId>> ids;
        for (const BmChar& found : font.chars) {
            ids.emplace_back(found.id, static_cast<GlyphId>(glyphs_.size()));
            glyphs_.push_back(found);
        }
        ids_ = SortedTable{std::move(ids)};

        // Hiero's fallback is character 0, which in other tools' files is a blank pixel.
        for (const std::uint32_t id :
             {bmfont_fallback_id, 0U, std::uint32_t{replacement_character}, std::uint32_t{'?'}}) {
            const BmChar& found = glyphs_[ids_[id]];
            if (ids_[id] == 0 || (id == 0 && (found.width < 2 || found.height < 2 || found.advance <= 0))) continue;
            glyphs_.front() = found;
            break;
        }

        std::vector<std::pair<std::uint64_t, float>> pairs;
        for (const BmKerning& pair : font.kernings) {
            const GlyphId left = ids_[pair.first];
            const GlyphId right = ids_[pair.second];
            if (left != 0 && right != 0) pairs.emplace_back(pair_key(left, right), pair.amount * scale_);
        }
        pairs_ = SortedTable{std::move(pairs)};
    }

    std::vector<FontPage> pages_;
    std::vector<BmChar> glyphs_;  ///< The fallback, and then those of the file.
    SortedTable<std::uint32_t, GlyphId> ids_;
    SortedTable<std::uint64_t, float> pairs_;
    FontMetrics metrics_;
    float base_;
    float scale_ = 1;  ///< Other than 1 only for a distance field.
    bool is_field_;
    bool smooth_;
    int largest_side_;
};

/// Some tools write where the page was on the artist's disk.
std::string page_reference(LoadContext& in, const std::string& file) {
    const std::string path = normalise(file);
    std::string name{name_of(path)};
    if (!is_absolute(path) || !in.exists(name)) return file;
    in.warn("a page has the absolute path " + in_quotes(file) +
            ", so the file of that name beside the font is used. Leave out its folder.");
    return name;
}

}  // namespace

Result<BitmapFontDraft> start_bitmap_font(LoadContext& in, const FormatLimits& limits) {
    const auto settings = in.settings<FontSettings>();
    Result<BmFont> font = read_bmfont(in, limits);
    if (!font) return font.error();
    if (font->field != DistanceField::none) {
        if (const Result<void> fits = check_font_size(settings, limits); !fits) return fits.error();
    }
    for (Error& warning : font->warnings) in.warn(std::move(warning));
    BitmapFontDraft draft{std::move(*font), settings, limits.image_side_pixels};
    for (const auto& [id, file] : draft.font.pages) {
        if (!file.empty()) draft.pages.emplace(id, in.load_optional<Image>(page_reference(in, file)));
    }
    return draft;
}

Font finish_bitmap_font(LoadContext& in, BitmapFontDraft& draft) {
    std::vector<FontPage> pages = copy_font_pages(in, draft);
    auto face = std::make_shared<BitmapFace>(draft, std::move(pages));
    in.set_size_bytes(face->size_bytes());
    return Font{std::move(face)};
}

}  // namespace kitloft::detail

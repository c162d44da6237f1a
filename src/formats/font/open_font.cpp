#include "formats/font/open_font.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "formats/bytes.hpp"
#include "formats/errors.hpp"
#include "media/text/shaper.hpp"

#if KITLOFT_HAS_FREETYPE
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H
#endif

namespace kitloft::detail {

Result<void> check_font_size(const FontSettings& settings, const FormatLimits& limits) {
    if (!(settings.size >= 1)) return Error{"FontSettings::size must be at least 1 pixel."};
    if (settings.size > static_cast<float>(limits.image_side_pixels)) {
        return past_limit("FontSettings::size is too many pixels", "image_side_pixels", limits.image_side_pixels);
    }
    return {};
}

#if KITLOFT_HAS_FREETYPE

namespace {

/// FreeType skips the tables that reach past the end, and then draws nothing.
bool sfnt_is_cut(std::string_view file) {
    if (!file.starts_with({"\0\1\0\0", 4}) && !file.starts_with("OTTO") && !file.starts_with("true")) return false;
    const auto number = [&](std::size_t at, std::size_t bytes) {
        std::uint64_t value = 0;
        for (const char byte : file.substr(at, bytes)) value = value << 8U | static_cast<unsigned char>(byte);
        return value;
    };
    const std::uint64_t directory_end = 12 + 16 * number(4, 2);
    if (directory_end > file.size()) return true;
    for (std::size_t record = 12; record < directory_end; record += 16) {
        // Some tools count a last table's padding in its length without writing it.
        if (number(record + 8, 4) + number(record + 12, 4) > file.size() + 3) return true;
    }
    return false;
}

/// Has a FreeType library of its own, so fonts share nothing and load in parallel.
class FreeTypeFace final : public FontFace {
public:
    FreeTypeFace(SharedBytes bytes, const FontSettings& settings, const FormatLimits& limits)
        : bytes_(std::move(bytes)),
          settings_{settings.size, settings.smooth, settings.face},
          largest_side_(limits.image_side_pixels) {}

    Result<void> open() {
        FT_Library library = nullptr;
        FT_Error status = FT_Init_FreeType(&library);
        library_.reset(library);
        if (status == 0) status = open_face(0);
        if (status == 0 && settings_.face != 0) {
            if (settings_.face < 0 || settings_.face >= face_->num_faces) {
                return Error{"FontSettings::face is " + std::to_string(settings_.face) +
                             ", but the last in this file is " + std::to_string(face_->num_faces - 1) +
                             ". Faces are numbered from 0."};
            }
            FT_Done_Face(face_);
            status = open_face(settings_.face);
            if (status != 0) return broken_file("a font", "FreeType gave error " + std::to_string(status));
        }
        if (status != 0 && !as_text(bytes_.bytes()).starts_with({"\0\1\0\0", 4})) {
            return unknown_contents(as_text(bytes_.bytes()), "a TrueType or OpenType font");
        }
        if (status == 0 && !FT_IS_SCALABLE(face_)) {
            return Error{"this font has only bitmaps. Use one with outlines.", ErrorCode::unsupported};
        }
        if (status == 0) status = use_scale(1);
        if (status != 0) return broken_file("a font", "FreeType gave error " + std::to_string(status));

        symbols_ = face_->charmap == nullptr && FT_Select_Charmap(face_, FT_ENCODING_MS_SYMBOL) == 0;
        // For an old font with no Unicode table, FreeType makes one from the glyphs' names, which HarfBuzz cannot use.
        if (FT_Get_CMap_Format(face_->charmap) >= 0) {
            shaper_ = TextShaper::open(bytes_.bytes(), settings_.face, static_cast<std::size_t>(face_->num_glyphs),
                                       settings_.size);
        }
        advances_.assign(face_->num_glyphs, unknown_advance);
        return {};
    }

    /// The libraries' share is an estimate: FreeType's hinter, HarfBuzz's indices, and what they keep for each glyph.
    [[nodiscard]] std::size_t size_bytes() const noexcept {
        constexpr std::size_t library_bytes = std::size_t{128} << 10U;
        constexpr std::size_t glyph_bytes = 16;
        return bytes_.size() + library_bytes + advances_.size() * glyph_bytes;
    }

    [[nodiscard]] FontMetrics metrics() const override {
        const float ascent = std::ceil(pixels(face_->ascender));
        const float descent = std::ceil(pixels(std::abs(face_->descender)));
        return {.size = settings_.size,
                .ascent = ascent,
                .descent = descent,
                .line_height = std::max(ascent + descent, std::round(pixels(face_->height))),
                .glyph_count = static_cast<int>(face_->num_glyphs),
                .units_per_em = face_->units_per_EM,
                .pixel_art = !settings_.smooth};
    }

    [[nodiscard]] GlyphId glyph(char32_t code_point) const override {
        const std::lock_guard lock{mutex_};
        const GlyphId found = FT_Get_Char_Index(face_, code_point);
        // Symbol fonts keep their first 256 characters in a private block.
        return found == 0 && symbols_ && code_point < 256 ? FT_Get_Char_Index(face_, 0xF000 + code_point) : found;
    }

    // Distances are whole pixels, so that every glyph lands on the grid that it was drawn for.

    [[nodiscard]] float advance(GlyphId id) const override {
        if (id >= advances_.size()) return 0;
        const std::lock_guard lock{mutex_};
        if (advances_[id] == unknown_advance) {
            FT_Fixed units = 0;
            FT_Get_Advance(face_, id, FT_LOAD_NO_SCALE, &units);
            advances_[id] = std::round(pixels(units));
        }
        return advances_[id];
    }

    [[nodiscard]] float kerning(GlyphId left, GlyphId right) const override {
        if (shaper_) return std::round(shaper_->kerning(left, right));
        const std::lock_guard lock{mutex_};
        FT_Vector units{};
        FT_Get_Kerning(face_, left, right, FT_KERNING_UNSCALED, &units);
        return std::round(pixels(units.x));
    }

    [[nodiscard]] GlyphBitmap bitmap(GlyphId id) const override { return scaled_bitmap(id, 1, 0); }

    [[nodiscard]] bool is_scalable() const override { return settings_.smooth; }

    [[nodiscard]] GlyphBitmap scaled_bitmap(GlyphId id, float scale, float shift) const override {
        if (!is_scalable()) scale = 1;
        if (!(scale > 0 && scale * settings_.size <= static_cast<float>(largest_side_))) return {};
        const std::lock_guard lock{mutex_};
        if (!load_outline(id, scale)) return {};
        FT_GlyphSlot slot = face_->glyph;
        if (is_scalable() && shift > 0 && shift < 1) FT_Outline_Translate(&slot->outline, std::lround(shift * 64), 0);
        if (std::max(slot->metrics.width, slot->metrics.height) / 64 > largest_side_) return {};
        if (FT_Render_Glyph(slot, settings_.smooth ? FT_RENDER_MODE_NORMAL : FT_RENDER_MODE_MONO) != 0) return {};

        const FT_Bitmap& drawn = slot->bitmap;
        if (slot->outline.n_points == 0 || drawn.buffer == nullptr) return {};
        Image image = Image::filled(static_cast<int>(drawn.width), static_cast<int>(drawn.rows), Color{});
        for (int y = 0; y < image.height; ++y) {
            const unsigned char* row = drawn.buffer + static_cast<std::ptrdiff_t>(y) * drawn.pitch;
            for (int x = 0; x < image.width; ++x) {
                const int alpha = settings_.smooth ? row[x] : (row[x / 8] >> (7 - x % 8) & 1) * 255;
                image.at(x, y).a = static_cast<std::uint8_t>(alpha);
            }
        }
        GlyphBitmap made{std::move(image), slot->bitmap_left, -slot->bitmap_top};
        // FreeType keeps its bitmap until it next loads a glyph.
        constexpr std::size_t most_kept_pixels = 128 * std::size_t{128};
        if (made.image.pixels.size() > most_kept_pixels) FT_Load_Glyph(face_, id, FT_LOAD_NO_SCALE);
        return made;
    }

    [[nodiscard]] Rect bitmap_bounds(GlyphId id) const override {
        const std::lock_guard lock{mutex_};
        if (!load_outline(id, 1) || face_->glyph->outline.n_points == 0) return {};
        FT_BBox box{};
        FT_Outline_Get_CBox(&face_->glyph->outline, &box);
        // A bitmap is rounded outwards, and is never less than a pixel wide.
        constexpr float spare = 2;
        const auto whole = [](FT_Pos sixty_fourths) { return std::round(static_cast<float>(sixty_fourths) / 64); };
        const float left = whole(box.xMin) - spare;
        const float top = -whole(box.yMax) - spare;
        return {left, top, whole(box.xMax) + spare - left, -whole(box.yMin) + spare - top};
    }

private:
    static constexpr float unknown_advance = -1;

    [[nodiscard]] const TextShaper* text_shaper() const override { return shaper_.get(); }

    FT_Error open_face(int index) {
        return FT_New_Memory_Face(library_.get(), reinterpret_cast<const FT_Byte*>(bytes_.data()),
                                  static_cast<FT_Long>(bytes_.size()), index, &face_);
    }

    FT_Error use_scale(float scale) const {
        if (scale == scale_) return 0;
        const FT_Error status = FT_Set_Char_Size(face_, 0, std::lround(settings_.size * scale * 64), 72, 72);
        scale_ = status == 0 ? scale : 0;
        return status;
    }

    [[nodiscard]] bool load_outline(GlyphId id, float scale) const {
        // Light hinting sharpens a glyph without changing its width.
        const FT_Int32 target = settings_.smooth ? FT_LOAD_TARGET_LIGHT : FT_LOAD_TARGET_MONO;
        return use_scale(scale) == 0 && FT_Load_Glyph(face_, id, FT_LOAD_NO_BITMAP | target) == 0;
    }

    [[nodiscard]] float pixels(FT_Long units) const {
        return static_cast<float>(units) * settings_.size / static_cast<float>(face_->units_per_EM);
    }

    SharedBytes bytes_;
    FontSettings settings_;
    int largest_side_;
    std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
    FT_Face face_ = nullptr;  // Goes with the library.
    bool symbols_ = false;
    std::unique_ptr<const TextShaper> shaper_;
    mutable std::mutex mutex_;
    mutable float scale_ = 0;  // Of the size that the face is set to.
    mutable std::vector<float> advances_;
};

}  // namespace

Result<Font> load_font(LoadContext& in, const FormatLimits& limits) {
    const auto settings = in.settings<FontSettings>();
    if (const Result<void> fits = check_font_size(settings, limits); !fits) return fits.error();
    if (sfnt_is_cut(as_text(in.bytes()))) return broken_file("a font", cut_short);
    auto face = std::make_shared<FreeTypeFace>(in.share_bytes(), settings, limits);
    if (auto opened = face->open(); !opened) return opened.error();
    in.set_size_bytes(face->size_bytes());
    return Font{std::move(face)};
}

#else

Result<Font> load_font(LoadContext& /*in*/, const FormatLimits& /*limits*/) {
    return missing_library("reading fonts", "FreeType");
}

#endif

}  // namespace kitloft::detail

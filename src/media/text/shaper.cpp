#include "media/text/shaper.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <utility>

#if KITLOFT_HAS_HARFBUZZ
#include <hb.h>
#endif

namespace kitloft::detail {

#if KITLOFT_HAS_HARFBUZZ

namespace {

template <class T, void (*destroy)(T*)>
struct HbDestroy {
    void operator()(T* object) const noexcept { destroy(object); }
};
template <class T, void (*destroy)(T*)>
using HbOwned = std::unique_ptr<T, HbDestroy<T, destroy>>;
using HbFont = HbOwned<hb_font_t, hb_font_destroy>;
using HbBuffer = HbOwned<hb_buffer_t, hb_buffer_destroy>;

/// No font has so many glyphs.
constexpr hb_codepoint_t invisible_glyph = 0x10000;
/// HarfBuzz takes only characters, so to ask about a glyph, it is given as one of the private use planes.
constexpr hb_codepoint_t first_private_character = 0xF0000;

constexpr hb_feature_t feature_off(std::string_view name) noexcept {
    return {HB_TAG(name[0], name[1], name[2], name[3]), 0, 0, UINT_MAX};
}

/// All that HarfBuzz would apply to Latin text, but for "kern".
constexpr std::array all_but_kerning{feature_off("abvm"), feature_off("blwm"), feature_off("calt"), feature_off("ccmp"),
                                     feature_off("clig"), feature_off("curs"), feature_off("dist"), feature_off("liga"),
                                     feature_off("locl"), feature_off("mark"), feature_off("mkmk"), feature_off("rclt"),
                                     feature_off("rlig"), feature_off("rvrn")};

HbFont font_of_private_characters(hb_font_t* parent) {
    const auto to_glyph = [](hb_font_t*, void*, hb_codepoint_t character, hb_codepoint_t* glyph, void*) -> hb_bool_t {
        *glyph = character >= first_private_character ? character - first_private_character : 0;
        return character >= first_private_character ? 1 : 0;
    };
    const HbOwned<hb_font_funcs_t, hb_font_funcs_destroy> functions{hb_font_funcs_create()};
    hb_font_funcs_set_nominal_glyph_func(functions.get(), to_glyph, nullptr, nullptr);
    HbFont font{hb_font_create_sub_font(parent)};
    hb_font_set_funcs(font.get(), functions.get(), nullptr, nullptr);
    hb_font_make_immutable(font.get());
    return font;
}

class HarfBuzzShaper final : public TextShaper {
public:
    /// A new font's scale is the face's own units.
    HarfBuzzShaper(hb_face_t* face, float size)
        : font_(hb_font_create(face)),
          by_glyph_(font_of_private_characters(font_.get())),
          size_(size),
          units_per_em_(static_cast<float>(hb_face_get_upem(face))) {
        hb_font_make_immutable(font_.get());
    }

    void shape(const ShapingRun& run, std::vector<ShapedGlyph>& glyphs) const override {
        const HbBuffer buffer = buffer_for(run);
        std::array<hb_feature_t, 3> features{};
        unsigned feature_count = 0;
        if (!run.kerning) features[feature_count++] = feature_off("kern");
        if (!run.optional_ligatures) {
            features[feature_count++] = feature_off("liga");
            features[feature_count++] = feature_off("clig");
        }
        hb_shape(font_.get(), buffer.get(), features.data(), feature_count);

        unsigned count = 0;
        const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
        glyphs.clear();
        glyphs.reserve(count);
        for (unsigned at = 0; at < count; ++at) {
            const GlyphId id = infos[at].codepoint;
            const hb_glyph_position_t& place = places[at];
            const bool invisible = id == invisible_glyph;
            const hb_position_t own = place.x_advance != 0 ? hb_font_get_glyph_h_advance(font_.get(), id) : 0;
            glyphs.push_back({id, infos[at].cluster, place.x_advance, invisible ? 0 : own, place.x_offset,
                              place.y_offset, invisible});
        }
    }

    [[nodiscard]] float kerning(GlyphId left, GlyphId right) const override {
        if (std::max(left, right) >= invisible_glyph) return 0;
        const std::array<hb_codepoint_t, 2> pair{first_private_character + left, first_private_character + right};
        const HbBuffer buffer{hb_buffer_create()};
        hb_buffer_add_codepoints(buffer.get(), pair.data(), 2, 0, 2);
        hb_buffer_set_direction(buffer.get(), HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer.get(), HB_SCRIPT_LATIN);
        hb_shape(by_glyph_.get(), buffer.get(), all_but_kerning.data(), unsigned{all_but_kerning.size()});

        unsigned count = 0;
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), &count);
        // A mark's advance is taken away, which is not kerning.
        if (count != 2 || places[0].x_advance == 0 || places[1].x_advance == 0) return 0;
        return pixels(std::int64_t{places[0].x_advance} + places[1].x_advance -
                      hb_font_get_glyph_h_advance(font_.get(), left) - hb_font_get_glyph_h_advance(font_.get(), right));
    }

    [[nodiscard]] float pixels(std::int64_t units) const noexcept override {
        return static_cast<float>(units) * size_ / units_per_em_;
    }

private:
    /// Nothing is left for HarfBuzz to guess, since it would ask the system's locale.
    static HbBuffer buffer_for(const ShapingRun& run) {
        HbBuffer buffer{hb_buffer_create()};
        hb_buffer_add_codepoints(buffer.get(), run.paragraph.data(), static_cast<int>(run.paragraph.size()),
                                 static_cast<unsigned>(run.begin), static_cast<int>(run.end - run.begin));
        unsigned count = 0;
        hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
        for (hb_glyph_info_t& info : std::span{infos, count}) info.cluster = run.graphemes[info.cluster];

        hb_buffer_set_direction(buffer.get(), run.leftwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer.get(),
                             run.script != 0 ? hb_script_from_iso15924_tag(run.script) : HB_SCRIPT_COMMON);
        hb_buffer_set_language(buffer.get(),
                               hb_language_from_string(run.language.data(), static_cast<int>(run.language.size())));
        hb_buffer_set_invisible_glyph(buffer.get(), invisible_glyph);
        return buffer;
    }

    HbFont font_;
    HbFont by_glyph_;
    float size_;
    float units_per_em_;
};

}  // namespace

std::unique_ptr<const TextShaper> TextShaper::open(std::span<const std::byte> file, int face, std::size_t glyph_count,
                                                   float size) {
    const HbOwned<hb_blob_t, hb_blob_destroy> blob{hb_blob_create(reinterpret_cast<const char*>(file.data()),
                                                                  static_cast<unsigned>(file.size()),
                                                                  HB_MEMORY_MODE_READONLY, nullptr, nullptr)};
    const HbOwned<hb_face_t, hb_face_destroy> tables{hb_face_create(blob.get(), static_cast<unsigned>(face))};
    if (hb_face_get_glyph_count(tables.get()) != glyph_count) return nullptr;
    return std::make_unique<HarfBuzzShaper>(tables.get(), size);
}

#else

std::unique_ptr<const TextShaper> TextShaper::open(std::span<const std::byte> /*file*/, int /*face*/,
                                                   std::size_t /*glyph_count*/, float /*size*/) {
    return nullptr;
}

#endif

}  // namespace kitloft::detail

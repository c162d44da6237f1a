#include "media/text/unicode.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#if KITLOFT_HAS_HARFBUZZ
#include <hb.h>
#endif

namespace kitloft::detail {

bool is_invisible(char32_t code_point) noexcept {
    static constexpr auto ranges = std::to_array<CodeRange>(
        {{0, 8},           {0xA, 0x1F},      {0x7F, 0x9F},       {0xAD, 0xAD},       {0x34F, 0x34F},
         {0x61C, 0x61C},   {0x115F, 0x1160}, {0x17B4, 0x17B5},   {0x180B, 0x180F},   {0x200B, 0x200F},
         {0x2028, 0x202E}, {0x2060, 0x206F}, {0x3164, 0x3164},   {0xFE00, 0xFE0F},   {0xFEFF, 0xFEFF},
         {0xFFA0, 0xFFA0}, {0xFFF0, 0xFFFB}, {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A}, {0xE0000, 0xE0FFF}});
    return is_in(ranges, code_point);
}

bool is_blank(char32_t code_point) noexcept {
    static constexpr auto ranges = std::to_array<CodeRange>({{'\t', '\t'},
                                                             {' ', ' '},
                                                             {0xA0, 0xA0},
                                                             {0x2000, 0x200A},
                                                             {0x202F, 0x202F},
                                                             {0x205F, 0x205F},
                                                             {0x3000, 0x3000}});
    return is_in(ranges, code_point);
}

bool letters_connect(ScriptTag script) noexcept {
    constexpr auto tag = [](std::string_view name) {
        ScriptTag packed = 0;
        for (const char letter : name) packed = packed << 8U | static_cast<ScriptTag>(letter);
        return packed;
    };
    static constexpr std::array scripts{tag("Adlm"), tag("Arab"), tag("Beng"), tag("Deva"), tag("Guru"), tag("Mand"),
                                        tag("Mong"), tag("Nkoo"), tag("Phag"), tag("Rohg"), tag("Syrc")};
    return std::ranges::binary_search(scripts, script);
}

#if KITLOFT_HAS_HARFBUZZ

MarkKind mark_kind(char32_t code_point) noexcept {
    if (code_point < 0x300) return MarkKind::none;
    switch (hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point)) {
        case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
        case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
            return MarkKind::nonspacing;
        case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK:
            return MarkKind::spacing;
        default:
            return MarkKind::none;
    }
}

char32_t composed(char32_t letter, char32_t mark) noexcept {
    hb_codepoint_t both = 0;
    return hb_unicode_compose(hb_unicode_funcs_get_default(), letter, mark, &both) != 0 ? both : 0;
}

ScriptTag script_of(char32_t code_point) noexcept {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code_point);
    if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN) return any_script;
    // OpenType has one script for both kinds of kana.
    return hb_script_to_iso15924_tag(script == HB_SCRIPT_KATAKANA ? HB_SCRIPT_HIRAGANA : script);
}

#else

MarkKind mark_kind(char32_t code_point) noexcept {
    static constexpr auto accents = std::to_array<CodeRange>({{0x300, 0x36F},
                                                              {0x483, 0x489},
                                                              {0x1AB0, 0x1AFF},
                                                              {0x1DC0, 0x1DFF},
                                                              {0x20D0, 0x20FF},
                                                              {0x3099, 0x309A},
                                                              {0xFE00, 0xFE0F},
                                                              {0xFE20, 0xFE2F},
                                                              {0xE0100, 0xE01EF}});
    return is_in(accents, code_point) ? MarkKind::nonspacing : MarkKind::none;
}

char32_t composed(char32_t /*letter*/, char32_t /*mark*/) noexcept {
    return 0;
}

ScriptTag script_of(char32_t /*code_point*/) noexcept {
    return any_script;
}

#endif

}  // namespace kitloft::detail

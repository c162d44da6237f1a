#include <memory>
#include <string>
#include <string_view>

#include <fontconfig/fontconfig.h>

#include "core/word_list.hpp"
#include "formats/system_fonts/finder.hpp"

namespace kitloft::detail {
namespace {

const FcChar8* fontconfig_text(const char* text) noexcept {
    return reinterpret_cast<const FcChar8*>(text);
}

std::string text_property(const FcPattern* font, const char* property) {
    FcChar8* text = nullptr;
    return FcPatternGetString(font, property, 0, &text) == FcResultMatch ? reinterpret_cast<const char*>(text) : "";
}

/// fontconfig knows few of the languages of this script, so the others go by one with much the same letters.
std::string arabic_script_language(const std::string& language) {
    if (lists_word("ar fa ks ps sd ug ur", language)) return language;
    if (lists_word("pa pnb skr", language)) return "pa-pk";
    if (lists_word("ckb ku sdh", language)) return "ku-iq";
    return lists_word("az azb uz", language) ? "az-ir" : "fa";
}

/// fontconfig tells scripts apart by region.
std::string fontconfig_language(const LanguageTag& language) {
    const std::string_view script = language.likely_script();
    if (script == "Hans") return "zh-cn";
    if (script == "Hant") return language.region == "HK" || language.language == "yue" ? "zh-hk" : "zh-tw";
    if (script == "Arab") return arabic_script_language(language.language);
    if (script == "Hebr") return lists_word("yi ji", language.language) ? "yi" : "he";
    if (script == "Latn" && language.language == "az") return "az-az";
    return language.language;
}

/// A variable font's named instances have numbers above those of faces. Its default instance is listed too.
bool is_readable_face(const FcPattern* font, int face) {
    const std::string file = text_property(font, FC_FILE);
    return face >= 0 && face <= 0xFFFF && lists_word("ttf otf ttc otc", file.substr(file.rfind('.') + 1)) &&
           lists_word("truetype cff", text_property(font, FC_FONTFORMAT));
}

Result<InstalledFont> find_with_fontconfig(FcConfig* config, const LanguageTag& language) {
    const std::string name = fontconfig_language(language);
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted{FcPatternCreate(), FcPatternDestroy};
    if (config == nullptr || !wanted) return no_font_for(language);
    FcPatternAddString(wanted.get(), FC_FAMILY, fontconfig_text("sans-serif"));
    FcPatternAddString(wanted.get(), FC_LANG, fontconfig_text(name.c_str()));
    FcConfigSubstitute(config, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult outcome = FcResultNoMatch;
    const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> sorted{
        FcFontSort(config, wanted.get(), FcFalse, nullptr, &outcome), FcFontSetDestroy};

    // Every font is in the list, best first, whether it has the language or not.
    const FcLangResult furthest = name.find('-') != std::string::npos ? FcLangEqual : FcLangDifferentTerritory;
    for (int index = 0; sorted && index < sorted->nfont; ++index) {
        const FcPattern* font = sorted->fonts[index];
        FcLangSet* covered = nullptr;
        int face = 0;
        FcPatternGetInteger(font, FC_INDEX, 0, &face);
        if (FcPatternGetLangSet(font, FC_LANG, 0, &covered) == FcResultMatch &&
            FcLangSetHasLang(covered, fontconfig_text(name.c_str())) <= furthest && is_readable_face(font, face)) {
            return InstalledFont{text_property(font, FC_FILE), static_cast<unsigned>(face),
                                 text_property(font, FC_FAMILY)};
        }
    }
    return no_font_for(language);
}

}  // namespace

FontFinder system_font_finder() {
    // A configuration of its own leaves the process's default one alone.
    return [config = std::shared_ptr<FcConfig>{}](const LanguageTag& language) mutable {
        if (FcConfig* loaded = config ? nullptr : FcInitLoadConfigAndFonts()) config.reset(loaded, FcConfigDestroy);
        return find_with_fontconfig(config.get(), language);
    };
}

}  // namespace kitloft::detail

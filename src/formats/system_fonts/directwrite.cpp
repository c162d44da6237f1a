#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <dwrite_2.h>
#include <windows.h>
#include <wrl/client.h>

#include "core/files.hpp"
#include "formats/system_fonts/finder.hpp"

namespace kitloft::detail {
namespace {

using Microsoft::WRL::ComPtr;

constexpr int name_capacity = 256;

/// Windows chooses fonts for a text, not for a language, so it is asked about the language's name for itself.
class LanguageSample final : public IDWriteTextAnalysisSource {
public:
    explicit LanguageSample(const LanguageTag& language) {
        const std::string script = language.language == "zh" ? std::string{language.likely_script()} : language.script;
        const std::string tag = LanguageTag{language.language, script, language.region}.text();
        locale_.assign(tag.begin(), tag.end());
        std::array<wchar_t, name_capacity> name{};
        for (const std::wstring& locale : {locale_, locale_.substr(0, locale_.find(L'-'))}) {
            if (GetLocaleInfoEx(locale.c_str(), LOCALE_SNATIVELANGUAGENAME, name.data(), name_capacity) != 0) break;
        }
        // Japanese names itself in characters that a Chinese font has too, so a kana goes first.
        text_ = std::wstring{language.language == "ja" ? L"\u306E" : L""} + name.data();
        // A font that has the letters beyond ASCII decides.
        const auto is_ascii = [](wchar_t letter) { return letter < 0x80; };
        if (!std::ranges::all_of(text_, is_ascii)) std::erase_if(text_, is_ascii);
    }
    virtual ~LanguageSample() = default;

    /// Empty if Windows does not know the language.
    [[nodiscard]] const std::wstring& text() const noexcept { return text_; }

    // It lives on the stack, so references are not counted.
    ULONG STDMETHODCALLTYPE AddRef() noexcept override { return 1; }
    ULONG STDMETHODCALLTYPE Release() noexcept override { return 1; }
    HRESULT STDMETHODCALLTYPE QueryInterface(REFIID id, void** object) noexcept override {
        const bool known = id == __uuidof(IUnknown) || id == __uuidof(IDWriteTextAnalysisSource);
        *object = known ? this : nullptr;
        return known ? S_OK : E_NOINTERFACE;
    }

    HRESULT STDMETHODCALLTYPE GetTextAtPosition(UINT32 at, const WCHAR** text, UINT32* length) noexcept override {
        *length = left_from(at);
        *text = *length > 0 ? text_.data() + at : nullptr;
        return S_OK;
    }
    HRESULT STDMETHODCALLTYPE GetTextBeforePosition(UINT32 at, const WCHAR** text, UINT32* length) noexcept override {
        *length = at <= text_.size() ? at : 0;
        *text = *length > 0 ? text_.data() : nullptr;
        return S_OK;
    }
    DWRITE_READING_DIRECTION STDMETHODCALLTYPE GetParagraphReadingDirection() noexcept override {
        return DWRITE_READING_DIRECTION_LEFT_TO_RIGHT;
    }
    HRESULT STDMETHODCALLTYPE GetLocaleName(UINT32 at, UINT32* length, const WCHAR** name) noexcept override {
        *length = left_from(at);
        *name = locale_.c_str();
        return S_OK;
    }
    HRESULT STDMETHODCALLTYPE GetNumberSubstitution(UINT32 at, UINT32* length,
                                                    IDWriteNumberSubstitution** none) noexcept override {
        *length = left_from(at);
        *none = nullptr;
        return S_OK;
    }

private:
    [[nodiscard]] UINT32 left_from(UINT32 at) const noexcept {
        return at < text_.size() ? static_cast<UINT32>(text_.size()) - at : 0;
    }

    std::wstring locale_;
    std::wstring text_;
};

bool has_characters(IDWriteFont& font, const std::wstring& text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        UINT32 code_point = text[at];
        if (IS_SURROGATE_PAIR(text[at], text[at + 1]))
            code_point = 0x10000 + ((code_point & 0x3FFU) << 10U | (text[++at] & 0x3FFU));
        BOOL exists = FALSE;
        if (FAILED(font.HasCharacter(code_point, &exists)) || exists == FALSE) return false;
    }
    return true;
}

std::string family_name(IDWriteFont& font) {
    ComPtr<IDWriteFontFamily> family;
    ComPtr<IDWriteLocalizedStrings> names;
    std::array<wchar_t, name_capacity> name{};
    if (SUCCEEDED(font.GetFontFamily(&family)) && SUCCEEDED(family->GetFamilyNames(&names)))
        names->GetString(0, name.data(), name_capacity);
    return path_to_utf8(name.data());
}

/// Nothing if it lacks some of the text, or is not a file on this machine.
std::optional<InstalledFont> as_installed(IDWriteFont* font, const std::wstring& text) {
    ComPtr<IDWriteFontFace> face;
    ComPtr<IDWriteFontFile> file;
    ComPtr<IDWriteFontFileLoader> loader;
    ComPtr<IDWriteLocalFontFileLoader> local;
    UINT32 files = 1;
    const void* key = nullptr;
    UINT32 key_size = 0;
    UINT32 length = 0;
    if (font == nullptr || !has_characters(*font, text) || FAILED(font->CreateFontFace(&face)) ||
        FAILED(face->GetFiles(&files, &file)) || FAILED(file->GetReferenceKey(&key, &key_size)) ||
        FAILED(file->GetLoader(&loader)) || FAILED(loader.As(&local)) ||
        FAILED(local->GetFilePathLengthFromKey(key, key_size, &length)))
        return std::nullopt;
    std::wstring path(length, L'\0');
    if (FAILED(local->GetFilePathFromKey(key, key_size, path.data(), length + 1))) return std::nullopt;
    return InstalledFont{path_to_utf8(path), face->GetIndex(), family_name(*font)};
}

/// Null before Windows 8.1, or if the system's list of fallbacks has none.
ComPtr<IDWriteFont> recommended_font(IDWriteFactory& factory, IDWriteFontCollection& fonts, LanguageSample& sample) {
    ComPtr<IDWriteFactory2> newer;
    ComPtr<IDWriteFontFallback> fallback;
    ComPtr<IDWriteFont> font;
    UINT32 mapped = 0;
    FLOAT scale = 1;
    if (SUCCEEDED(factory.QueryInterface(IID_PPV_ARGS(&newer))) && SUCCEEDED(newer->GetSystemFontFallback(&fallback))) {
        fallback->MapCharacters(&sample, 0, static_cast<UINT32>(sample.text().size()), &fonts, L"Segoe UI",
                                DWRITE_FONT_WEIGHT_NORMAL, DWRITE_FONT_STYLE_NORMAL, DWRITE_FONT_STRETCH_NORMAL,
                                &mapped, &font, &scale);
    }
    return font;
}

Result<InstalledFont> find_with_directwrite(const LanguageTag& language) {
    LanguageSample sample{language};
    ComPtr<IDWriteFactory> factory;
    ComPtr<IDWriteFontCollection> fonts;
    if (sample.text().empty() ||
        FAILED(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                                   reinterpret_cast<IUnknown**>(factory.GetAddressOf()))) ||
        FAILED(factory->GetSystemFontCollection(&fonts, FALSE)))
        return no_font_for(language);

    std::optional<InstalledFont> found =
        as_installed(recommended_font(*factory.Get(), *fonts.Get(), sample).Get(), sample.text());
    // The recommendations name only fonts that come with the system, and the player may have installed another.
    for (UINT32 index = 0; !found && index < fonts->GetFontFamilyCount(); ++index) {
        ComPtr<IDWriteFontFamily> family;
        ComPtr<IDWriteFont> font;
        if (SUCCEEDED(fonts->GetFontFamily(index, &family)))
            family->GetFirstMatchingFont(DWRITE_FONT_WEIGHT_NORMAL, DWRITE_FONT_STRETCH_NORMAL,
                                         DWRITE_FONT_STYLE_NORMAL, &font);
        found = as_installed(font.Get(), sample.text());
    }
    if (!found) return no_font_for(language);
    return std::move(*found);
}

}  // namespace

FontFinder system_font_finder() {
    return find_with_directwrite;
}

}  // namespace kitloft::detail

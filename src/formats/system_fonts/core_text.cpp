#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <CoreFoundation/CoreFoundation.h>
#include <CoreText/CoreText.h>

#include "formats/system_fonts/finder.hpp"

namespace kitloft::detail {
namespace {

template <class Reference>
using Owned = std::unique_ptr<std::remove_pointer_t<Reference>, decltype(&CFRelease)>;

template <class Reference>
Owned<Reference> owned(Reference reference) {
    return {reference, CFRelease};
}

template <class Reference>
Owned<Reference> attribute(CTFontDescriptorRef font, CFStringRef name) {
    return owned(static_cast<Reference>(CTFontDescriptorCopyAttribute(font, name)));
}

CTFontDescriptorRef descriptor_at(CFArrayRef descriptors, CFIndex index) {
    return static_cast<CTFontDescriptorRef>(CFArrayGetValueAtIndex(descriptors, index));
}

/// Core Text lists fonts for a text, so they are tried on the language's name for itself. Empty if that is not known.
std::vector<UniChar> own_name_of(CFStringRef language) {
    const auto locale = owned(CFLocaleCreate(nullptr, language));
    if (!locale) return {};
    const auto name = owned(CFLocaleCopyDisplayNameForPropertyValue(locale.get(), kCFLocaleLanguageCode, language));
    if (!name) return {};
    const CFIndex length = CFStringGetLength(name.get());
    std::vector<UniChar> text(static_cast<std::size_t>(length));
    CFStringGetCharacters(name.get(), CFRangeMake(0, length), text.data());
    return text;
}

/// Some of Apple's fonts keep their outlines in a private format, and have neither of these tables.
bool can_draw(CTFontDescriptorRef descriptor, const std::vector<UniChar>& text) {
    const auto font = owned(CTFontCreateWithFontDescriptor(descriptor, 12, nullptr));
    const auto has_table = [&](CTFontTableTag tag) {
        return owned(CTFontCopyTable(font.get(), tag, kCTFontTableOptionNoOptions)) != nullptr;
    };
    std::vector<CGGlyph> glyphs(text.size());
    return font &&
           CTFontGetGlyphsForCharacters(font.get(), text.data(), glyphs.data(), static_cast<CFIndex>(text.size())) &&
           (has_table(kCTFontTableGlyf) || has_table(kCTFontTableCFF));
}

unsigned face_in_file(CFURLRef file, CFStringRef name) {
    const auto faces = owned(CTFontManagerCreateFontDescriptorsFromURL(file));
    for (CFIndex index = 0; faces && index < CFArrayGetCount(faces.get()); ++index) {
        const auto other = attribute<CFStringRef>(descriptor_at(faces.get(), index), kCTFontNameAttribute);
        if (other && CFEqual(other.get(), name)) return static_cast<unsigned>(index);
    }
    return 0;
}

std::optional<InstalledFont> as_installed(CTFontDescriptorRef wanted, const std::vector<UniChar>& text) {
    const auto font = owned(CTFontDescriptorCreateMatchingFontDescriptor(wanted, nullptr));
    if (!font) return std::nullopt;
    const auto file = attribute<CFURLRef>(font.get(), kCTFontURLAttribute);
    const auto name = attribute<CFStringRef>(font.get(), kCTFontNameAttribute);
    std::array<char, 4096> path{};
    std::array<char, 256> family{};
    if (!file || !name || !can_draw(font.get(), text) ||
        !CFURLGetFileSystemRepresentation(file.get(), true, reinterpret_cast<UInt8*>(path.data()), path.size()))
        return std::nullopt;
    CFStringGetCString(name.get(), family.data(), family.size() - 1, kCFStringEncodingUTF8);
    return InstalledFont{path.data(), face_in_file(file.get(), name.get()), family.data()};
}

Result<InstalledFont> find_with_core_text(const LanguageTag& language) {
    const auto tag = owned(CFStringCreateWithCString(nullptr, language.text().c_str(), kCFStringEncodingUTF8));
    const std::vector<UniChar> text = own_name_of(tag.get());
    if (text.empty()) return no_font_for(language);
    const auto base = owned(CTFontDescriptorCreateWithNameAndSize(CFSTR("Helvetica"), 12));
    const auto base_font = owned(CTFontCreateWithFontDescriptor(base.get(), 12, nullptr));
    const void* only_language = tag.get();
    const auto languages = owned(CFArrayCreate(nullptr, &only_language, 1, &kCFTypeArrayCallBacks));
    const auto cascade = owned(CTFontCopyDefaultCascadeListForLanguages(base_font.get(), languages.get()));

    std::optional<InstalledFont> found = as_installed(base.get(), text);
    for (CFIndex index = 0; !found && cascade && index < CFArrayGetCount(cascade.get()); ++index)
        found = as_installed(descriptor_at(cascade.get(), index), text);
    if (!found) return no_font_for(language);
    return std::move(*found);
}

}  // namespace

FontFinder system_font_finder() {
    return find_with_core_text;
}

}  // namespace kitloft::detail

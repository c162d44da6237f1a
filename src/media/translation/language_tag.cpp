#include "media/translation/language_tag.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/word_list.hpp"

namespace kitloft::detail {
namespace {

constexpr std::string_view tag_letters = "abcdefghijklmnopqrstuvwxyz";
constexpr std::string_view tag_digits = "0123456789";

bool has_only(std::string_view text, std::string_view allowed) noexcept {
    return text.find_first_not_of(allowed) == std::string_view::npos;
}

std::string with_capitals(std::string_view subtag, std::size_t count) {
    std::string text{subtag};
    for (std::size_t i = 0; i < count; ++i) text[i] = static_cast<char>(text[i] - 'a' + 'A');
    return text;
}

/// False if it is no subtag.
bool add_subtag(LanguageTag& tag, std::string_view subtag) {
    const bool letters = has_only(subtag, tag_letters);
    const bool last = tag.variants.empty();
    if (tag.language.empty()) {
        tag.language = subtag;
        return letters && (subtag.size() == 2 || subtag.size() == 3);
    }
    if (subtag == "euro") return true;  // In "de_DE@euro" it names a charset, and would be taken for a script.
    if (subtag == "latin" || subtag == "cyrillic" || subtag == "devanagari") {
        tag.script = subtag == "latin" ? "Latn" : (subtag == "cyrillic" ? "Cyrl" : "Deva");
    } else if (last && letters && subtag.size() == 4 && tag.script.empty()) {
        tag.script = with_capitals(subtag, 1);
    } else if (last && tag.region.empty() && (letters ? subtag.size() == 2 : subtag.size() == 3) &&
               (letters || has_only(subtag, tag_digits))) {
        tag.region = with_capitals(subtag, letters ? 2 : 0);
    } else {
        tag.variants.append("-").append(subtag);
    }
    return !subtag.empty() && has_only(subtag, "abcdefghijklmnopqrstuvwxyz0123456789");
}

struct UsualScript {
    std::string_view script;
    std::string_view languages;
    std::string_view regions{};  ///< Empty for any.
};

// The first match wins.
constexpr auto usual_scripts = std::to_array<UsualScript>({
    {"Hant", "zh", "tw hk mo"},
    {"Hant", "yue"},
    {"Hans", "zh"},
    {"Arab", "az ku", "ir iq"},
    {"Arab", "pa", "pk"},
    {"Arab", "uz", "af"},
    {"Arab", "ar fa ur ps sd ug ks acm aeb apc arq ars ary arz azb bal bqi ckb glk lrc mzn pes pnb prs sdh skr"},
    {"Hebr", "he iw yi ji"},
    {"Thaa", "dv"},
    {"Syrc", "syr aii"},
    {"Nkoo", "nqo"},
    {"Rohg", "rhg"},
    {"Cyrl", "sr be kk mn"},
    {"Latn", "az bs ku uz"},
    {"Guru", "pa"},
});

}  // namespace

LanguageTag LanguageTag::parse(std::string_view text) {
    constexpr std::size_t longest = 64;
    if (text.size() > longest) return {};
    std::string name{text};
    if (const std::size_t charset = name.find('.'); charset != std::string::npos)
        name.erase(charset, name.find('@', charset) - charset);
    for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;

    LanguageTag tag;
    for (std::size_t start = 0; start <= name.size();) {
        const std::size_t end = std::min(name.find_first_of("-_@", start), name.size());
        if (!add_subtag(tag, std::string_view{name}.substr(start, end - start))) return {};
        start = end + 1;
    }
    return tag;
}

std::string LanguageTag::text() const {
    return language + (script.empty() ? "" : "-") + script + (region.empty() ? "" : "-") + region + variants;
}

std::string_view LanguageTag::likely_script() const noexcept {
    if (!script.empty()) return script;
    for (const UsualScript& usual : usual_scripts) {
        if (lists_word(usual.languages, language) && (usual.regions.empty() || lists_word(usual.regions, region)))
            return usual.script;
    }
    return {};
}

bool LanguageTag::right_to_left() const noexcept {
    return lists_word("arab aran hebr thaa syrc nkoo adlm rohg mand samr", likely_script());
}

}  // namespace kitloft::detail

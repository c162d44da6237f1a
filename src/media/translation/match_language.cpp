#include <string_view>

#include <kitloft/media/language.hpp>

#include "core/word_list.hpp"
#include "media/translation/language_tag.hpp"

namespace kitloft {
namespace {

/// Systems and translators differ in which code they use for these.
bool is_same_language(const std::string& a, const std::string& b) {
    for (const std::string_view codes : {"no nb", "he iw", "id in", "yi ji", "fil tl"}) {
        if (detail::lists_word(codes, a) && detail::lists_word(codes, b)) return true;
    }
    return !a.empty() && a == b;
}

bool is_american_spanish(const detail::LanguageTag& tag) noexcept {
    return tag.language == "es" && !tag.region.empty() && !detail::lists_word("es ea ic gq ph", tag.region);
}

int region_closeness(const detail::LanguageTag& wanted, const detail::LanguageTag& offered) noexcept {
    if (wanted.region == offered.region) return 4;
    if (is_american_spanish(wanted) && is_american_spanish(offered)) return 3;
    return offered.region.empty() ? 2 : 1;
}

/// Higher is better, and 0 is unreadable.
int language_closeness(const detail::LanguageTag& wanted, const detail::LanguageTag& offered) {
    if (!is_same_language(wanted.language, offered.language)) return 0;
    const std::string_view wanted_script = wanted.likely_script();
    const std::string_view offered_script = offered.likely_script();
    if (!wanted_script.empty() && !offered_script.empty() && wanted_script != offered_script) return 0;
    const bool same_spelling = wanted.variants == offered.variants && wanted_script == offered_script;
    return 2 * region_closeness(wanted, offered) + (same_spelling ? 1 : 0);
}

}  // namespace

std::optional<std::size_t> match_language(const std::vector<std::string>& preferred,
                                          const std::vector<std::string>& available) {
    for (const std::string& name : preferred) {
        const detail::LanguageTag wanted = detail::LanguageTag::parse(name);
        std::optional<std::size_t> best;
        int best_closeness = 0;
        for (std::size_t index = 0; index < available.size(); ++index) {
            const int closeness = language_closeness(wanted, detail::LanguageTag::parse(available[index]));
            if (closeness <= best_closeness) continue;
            best = index;
            best_closeness = closeness;
        }
        if (best) return best;
    }
    return std::nullopt;
}

}  // namespace kitloft

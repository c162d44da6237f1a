#include "app/settings/language_settings.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <kitloft/media/language.hpp>

namespace kitloft::detail {

bool lacks_font(App& app, const SettingsOptions::Language& language) {
    return language.system_font && language.font.empty() && !app.system_font(language.tag);
}

const SettingsOptions::Language& LanguageSettings::suggest(std::span<const Language> languages,
                                                           std::string_view saved) const {
    std::vector<std::string> tags;
    tags.reserve(languages.size());
    for (const Language& language : languages) tags.push_back(language.tag);
    // Asking for a font takes time, so only the best that is left is asked for.
    while (!tags.empty()) {
        auto best = std::ranges::find(tags, saved);
        if (best == tags.end()) {
            best = tags.begin() +
                   static_cast<std::ptrdiff_t>(match_language(app_.preferred_languages(), tags).value_or(0));
        }
        const Language& language = *std::ranges::find(languages, *best, &Language::tag);
        if (!lacks_font(app_, language)) return language;
        tags.erase(best);
    }
    return languages.front();
}

Handle<Font> LanguageSettings::load_font(const Language& language) const {
    std::string path = language.font;
    FontSettings settings = language.font_settings;
    if (language.system_font) {
        const Result<FallbackFont> found = app_.system_font(language.tag);
        if (!found) {
            app_.options().log.write(LogLevel::warning, found.error().message);
        } else if (!path.empty()) {
            settings.fallbacks.push_back(*found);
        } else {
            path = found->path;
            settings.face = found->face;
            // A font for one script may have no Latin letters, which the names of keys need.
            const Result<FallbackFont> latin = app_.system_font("en");
            settings.fallbacks.push_back(latin ? *latin : FallbackFont{});
        }
    }
    return path.empty() ? Handle<Font>{} : app_.assets().load<Font>(path, {.settings = std::move(settings)});
}

void LanguageSettings::choose(const Language& language) {
    if (language.tag == tag_) return;
    LanguageAssets wanted{.tag = language.tag, .font = load_font(language)};
    if (!language.translations.empty()) {
        wanted.translations = app_.assets().load<TranslationCatalog>(language.translations);
    }
    if (std::exchange(tag_, language.tag).empty()) {
        in_use_ = std::move(wanted);
    } else {
        next_ = std::move(wanted);
    }
}

void LanguageSettings::step() {
    if (next_ && !next_->loading()) in_use_ = *std::exchange(next_, {});
}

}  // namespace kitloft::detail

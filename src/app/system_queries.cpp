#include "app/system_queries.hpp"

#include <SDL_locale.h>
#include <SDL_stdinc.h>

#include <kitloft/app/app.hpp>

#include "app/replay/player.hpp"
#include "app/replay/recorder.hpp"
#include "core/quote.hpp"
#include "core/word_list.hpp"
#include "formats/system_fonts/source.hpp"
#include "media/translation/language_tag.hpp"

namespace kitloft::detail {

std::vector<std::string> system_locales() {
    const std::unique_ptr<SDL_Locale, decltype(&SDL_free)> locales{SDL_GetPreferredLocales(), &SDL_free};
    std::vector<std::string> names;
    for (const SDL_Locale* locale = locales.get(); locale != nullptr && locale->language != nullptr; ++locale) {
        names.emplace_back(locale->language);
        if (locale->country != nullptr) names.back().append("_").append(locale->country);
    }
    return names;
}

const Result<std::string>& SystemQueries::settle(const std::string& question, const Result<std::string>& live) {
    if (const SystemAnswer* recorded = player_ != nullptr ? player_->find_answer(question) : nullptr) {
        if (!recorded->failure) return answers_.emplace(question, recorded->text).first->second;
        return answers_.emplace(question, Error{recorded->text, *recorded->failure}).first->second;
    }
    recorder_.record_answer(live ? SystemAnswer{question, *live}
                                 : SystemAnswer{question, live.error().message, live.error().code});
    return answers_.emplace(question, live).first->second;
}

std::vector<std::string> SystemQueries::preferred_languages() {
    const std::string question = "languages";
    if (!answers_.contains(question)) {
        std::string live;
        for (const std::string& locale : system_.locales()) {
            const std::string tag = LanguageTag::parse(locale).text() + ' ';
            if (tag != " " && (' ' + live).find(' ' + tag) == std::string::npos) live += tag;
        }
        settle(question, live);
    }
    const Result<std::string>& answer = answers_.at(question);
    std::vector<std::string> tags;
    for (std::string_view rest = answer ? *answer : std::string_view{}; !rest.empty();)
        tags.emplace_back(take_listed_word(rest));
    return tags;
}

Result<FallbackFont> SystemQueries::system_font(std::string_view language) {
    if (!fonts_) {
        fonts_ = std::make_shared<SystemFontSource>(system_.find_font);
        app_.assets().mount(std::shared_ptr<Source>{fonts_});
    }
    const std::string question = "font " + std::string{language};
    if (!answers_.contains(question)) {
        const Result<std::string> live = fonts_->add(language);
        const Result<std::string>& family = settle(question, live);
        if (family && !live) fonts_->add_blank(language);
        if (family && (!live || *live != *family)) {
            app_.options().log.write(LogLevel::warning,
                                     app_.options().replay + ": its font for " + in_quotes(language) + " was " +
                                         in_quotes(*family) + ", and this system has " +
                                         (live ? in_quotes(*live) : "none") + ", so text may have other sizes.");
        }
    }
    if (const Result<std::string>& family = answers_.at(question); !family) return family.error();
    return FallbackFont{SystemFontSource::path_for(language)};
}

}  // namespace kitloft::detail

#include <memory>
#include <string>
#include <vector>

#include "app/app_access.hpp"
#include "replay_rig.hpp"

namespace kitloft {
namespace {

/// A machine that has `file` as its font for Japanese, or no font if that is empty.
detail::AppPlatform machine_with(const std::vector<std::string>& locales, const std::string& file) {
    const auto find_font = [file](const detail::LanguageTag& language) -> Result<detail::InstalledFont> {
        if (file.empty() || language.language != "ja") return detail::no_font_for(language);
        return detail::InstalledFont{KITLOFT_SOURCE_DIR "/tests/formats/data/" + file, 0, file};
    };
    return {.system = {[locales] { return locales; }, find_font}};
}

class PlayersMachine : public Replay {
protected:
    /// Returns all that a game which asks about its system could see.
    static std::string play(const AppOptions& options, const detail::AppPlatform& machine) {
        std::string seen;
        const std::unique_ptr<App> app = *detail::AppAccess::create(options, machine);
        for (const std::string& language : app->preferred_languages()) seen += language + ' ';
        Handle<Font> chain;
        app->on_step([&] {
            if (app->steps() == 2) {
                const Result<FallbackFont> font = app->system_font("ja");
                seen += font ? font->path : font.error().message;
                const FontSettings settings{.size = 12, .fallbacks = {font ? *font : FallbackFont{}}};
                if (font) chain = app->assets().load<Font>(font->path, {.settings = settings});
            }
            seen += chain.ready() ? '+' : '-';
        });
        app->on_digest([&](Digest& digest) { digest.add(seen); });
        for (int frame = 0; frame < 6; ++frame) app->frame(one_step);
        EXPECT_TRUE(app->result()) << app->result().error().message;
        chain.reset();
        return seen;
    }
};

TEST_F(PlayersMachine, PreferredLanguagesAreTagsEachOnce) {
    const auto app = *detail::AppAccess::create(plain_options(), machine_with({"pt_BR", "POSIX", "pt", "pt_BR"}, ""));
    EXPECT_THAT(app->preferred_languages(), testing::ElementsAre("pt-BR", "pt"));
}

TEST_F(PlayersMachine, AReplayIsExactOnAMachineWithOtherLanguagesAndFontsOrNone) {
    const std::string recorded = play(to_record(), machine_with({"ja_JP", "en"}, "blocks.ttf"));
    EXPECT_THAT(recorded, testing::AllOf(testing::StartsWith("ja-JP en -"), testing::EndsWith("+")));
    EXPECT_EQ(play(to_replay(), machine_with({"ja"}, "blocks.ttf")), recorded);
    EXPECT_THAT(logged, testing::Not(testing::HasSubstr("font")));
    EXPECT_EQ(play(to_replay(), machine_with({"de"}, "blocks.otf")), recorded);
    EXPECT_THAT(logged, testing::HasSubstr(R"(was "blocks.ttf", and this system has "blocks.otf")"));
    EXPECT_EQ(play(to_replay(), machine_with({}, "")), recorded);
    EXPECT_THAT(logged, testing::HasSubstr("this system has none"));
}

TEST_F(PlayersMachine, AFontThatWasMissingIsMissingInTheReplay) {
    const std::string recorded = play(to_record(), machine_with({}, ""));
    EXPECT_THAT(recorded, testing::HasSubstr(R"(no font for the language "ja")"));
    EXPECT_EQ(play(to_replay(), machine_with({"ja"}, "blocks.ttf")), recorded);
}

}  // namespace
}  // namespace kitloft

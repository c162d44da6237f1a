#include <cstddef>
#include <cstdint>
#include <fstream>
#include <memory>
#include <sstream>
#include <string>
#include <utility>

#include <kitloft/media.hpp>

#include "formats/files.hpp"
#include "formats/system_fonts/source.hpp"
#include "support/temp_folder.hpp"

namespace kitloft::test {
namespace {

std::string blocks_ttf() {
    const std::ifstream file{KITLOFT_SOURCE_DIR "/tests/formats/data/blocks.ttf", std::ios::binary};
    return (std::ostringstream{} << file.rdbuf()).str();
}

/// A collection whose first face is at a wrong offset, and whose second is blocks.ttf.
std::string collection_with_second_face() {
    std::string bytes = blocks_ttf();
    bytes.resize((bytes.size() + 3) / 4 * 4);
    // The tables stay where they are, and their directory moves to the end.
    const std::string offset = little_endian(bytes.size(), 4);
    bytes += bytes.substr(0, 12 + std::size_t{16} * static_cast<unsigned char>(bytes[5]));
    const std::string header = std::string{"ttcf\0\1\0\0\0\0\0\2\0\0\0\4", 16}.append(offset.rbegin(), offset.rend());
    return bytes.replace(0, header.size(), header);
}

class FoundFonts : public testing::Test, public Files {
protected:
    FoundFonts() {
        folder.write("both.ttc", collection_with_second_face());
        EXPECT_TRUE(assets.mount(std::shared_ptr<Source>{fonts}));
    }

    support::TempFolder folder;
    int searches = 0;
    std::shared_ptr<detail::SystemFontSource> fonts =
        std::make_shared<detail::SystemFontSource>([this](const detail::LanguageTag& language) {
            ++searches;
            return detail::InstalledFont{folder.text_path(language.language == "ja" ? "both.ttc" : "gone.ttf"), 1, "B"};
        });
};

TEST_F(FoundFonts, TheFaceThatWasFoundLoadsByItsLanguageAlone) {
    EXPECT_EQ(*fonts->add("ja_JP.UTF-8"), "B");
    EXPECT_EQ(*fonts->add("JA-jp"), "B");
    EXPECT_EQ(searches, 1);
    const Handle<Font> font = assets.load_now<Font>("system-fonts/ja-JP.ttf");
    ASSERT_TRUE(font.ready()) << font.error()->message;
    EXPECT_EQ(font->metrics().glyph_count, 9);
    EXPECT_EQ(layout_text(*font, "Aé").glyphs.at(1).glyph, font->glyph(U'é'));
}

TEST_F(FoundFonts, SizesShareOneCopyOfTheFileAndTheLimitOnFilesHolds) {
    ASSERT_TRUE(fonts->add("ja"));
    EXPECT_EQ(fonts->read("system-fonts/ja.ttf", 100).error().code, ErrorCode::over_limit);
    const SharedBytes first = *fonts->read("system-fonts/ja.ttf", UINT64_MAX);
    EXPECT_EQ(fonts->read("system-fonts/ja.ttf", UINT64_MAX)->data(), first.data());
}

TEST_F(FoundFonts, FindingAnotherReloadsNone) {
    ASSERT_TRUE(fonts->add("ja"));
    const Handle<Font> font = assets.load_now<Font>("system-fonts/ja.ttf");
    ASSERT_TRUE(fonts->add("ja-JP"));
    assets.reload_changed();
    assets.wait();
    EXPECT_EQ(font.version(), 1U);
}

TEST_F(FoundFonts, AFileThatIsGoneAndATagThatIsNoneAreErrors) {
    EXPECT_EQ(fonts->add("ar").error().code, ErrorCode::not_found);
    EXPECT_THAT(fonts->add("../ja").error().message, HasSubstr("is not a language tag"));
    EXPECT_THAT(*assets.files(), IsEmpty());
}

// Needs a font with Arabic, such as DejaVu Sans.
TEST(SystemFonts, GiveAFallbackThatHasTheLanguagesLetters) {
    Files files;
    SystemFonts system{files.assets};
    EXPECT_EQ(system.find("qqq").error().code, ErrorCode::not_found);
    const Result<FallbackFont> arabic = system.find("ar_EG");
    ASSERT_TRUE(arabic) << arabic.error().message;
    const auto chain = files.attempt<Font>("a.ttf", blocks_ttf(), {.settings = FontSettings{.fallbacks = {*arabic}}});
    ASSERT_TRUE(chain.ready()) << chain.error()->message;
    EXPECT_NE(chain->glyph(U'ع'), 0U);
    EXPECT_THAT(files.warnings, IsEmpty());
}

#ifdef __linux__
TEST(SystemFonts, ALanguageThatFontconfigDoesNotKnowGetsAFontForItsScript) {
    Files files;
    SystemFonts system{files.assets};
    for (const auto& [language, letter] : {std::pair{"arz", U'\u0639'}, {"ms-Arab", U'\u0639'}, {"iw", U'\u05D0'}}) {
        const Result<FallbackFont> found = system.find(language);
        ASSERT_TRUE(found) << found.error().message;
        const Handle<Font> font = files.assets.load_now<Font>(found->path);
        ASSERT_TRUE(font.ready()) << font.error()->message;
        EXPECT_NE(font->glyph(letter), 0U) << language;
    }
}
#endif

}  // namespace
}  // namespace kitloft::test

// Shaping with real fonts, which are the system's: CMakeLists.txt finds them.

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include <kitloft/media/text_carets.hpp>

#include "formats/files.hpp"

namespace kitloft::test {
namespace {

struct Shaping : testing::Test, Files {
    Font installed(const char* path, float size) {
        const std::ifstream file{path, std::ios::binary};
        return *load<Font>("a.ttf", (std::ostringstream{} << file.rdbuf()).str(), {.settings = FontSettings{size}});
    }

    [[nodiscard]] std::vector<PlacedGlyph> placed(std::string_view text, const TextFormat& format = {}) const {
        return layout_text(font, text, format).glyphs;
    }

    [[nodiscard]] std::vector<GlyphId> shaped(std::string_view text, const TextFormat& format = {}) const {
        std::vector<GlyphId> ids;
        for (const PlacedGlyph& glyph : placed(text, format)) ids.push_back(glyph.glyph);
        return ids;
    }

    [[nodiscard]] std::vector<GlyphId> glyphs_of(std::u32string_view characters) const {
        std::vector<GlyphId> ids;
        for (const char32_t character : characters) ids.push_back(font.glyph(character));
        return ids;
    }

    /// With 2048 units to the em, a unit is a pixel, so distances are those that `hb-shape` prints.
    Font font = installed(KITLOFT_DEJAVU_SANS, 2048);
};

TEST_F(Shaping, ALigatureIsOneGlyphAtItsFirstByteUnlessLettersAreSpaced) {
    EXPECT_EQ(shaped("office"), glyphs_of(U"o\uFB03ce"));
    EXPECT_EQ(placed("office")[1].offset, 1U);
    EXPECT_THAT(placed("office")[2],
                testing::FieldsAre(font.glyph('c'), 1253 + 1980, font.metrics().ascent, 4U, std::nullopt));
    EXPECT_EQ(shaped("office", {.letter_spacing = 1}), glyphs_of(U"office"));
    EXPECT_EQ(shaped("f\u200Ci"), glyphs_of(U"fi"));
}

TEST_F(Shaping, TheCaretStopsInsideALigature) {
    const TextCarets carets{font, "ffi"};
    EXPECT_NEAR(carets.caret(1).x, 660, 0.01);
    EXPECT_EQ(carets.offset_at({1300, 0}), 2U);
}

TEST_F(Shaping, ArabicJoinsAndRunsLeftwardsInReadingOrder) {
    EXPECT_EQ(shaped("سلام"), glyphs_of(U"\uFEB3\uFEFC\u0645"));
    const std::vector<PlacedGlyph> word = placed("سلام");
    EXPECT_EQ(std::vector({word[0].x, word[1].x, word[2].x}), std::vector<float>({1268 + 1222, 1268, 0}));
    EXPECT_EQ(word[2].offset, 6U);
    EXPECT_EQ(shaped("ب\u200Cب"), glyphs_of(U"بب"));
    EXPECT_EQ(shaped("ب\u200D"), glyphs_of(U"\uFE91"));
    EXPECT_EQ(shaped("(ب)"), glyphs_of(U")ب("));
}

TEST_F(Shaping, AMarkIsPlacedOnItsLetterAndSharesItsOffset) {
    const std::vector<PlacedGlyph> latin = placed("q\u0301");
    EXPECT_EQ(latin.at(1).x, 1300 - 165);
    const std::vector<PlacedGlyph> arabic = placed("ب\u064Eيت");
    EXPECT_EQ(arabic.at(1).glyph, font.glyph(0x64E));
    EXPECT_EQ(arabic[1].offset, 0U);
    EXPECT_EQ(glm::vec2(arabic[1].x - arabic[0].x, arabic[1].y - arabic[0].y), glm::vec2(-213, 200));
}

TEST_F(Shaping, NeitherRoundingSpacingJustifyingNorColourTearsArabicApart) {
    const float joined = placed("بيت")[0].x - placed("بيت")[1].x;
    font = installed(KITLOFT_DEJAVU_SANS, 13);
    const std::vector<StyledSpan> spans{{2, 4, Color{255, 0, 0}}};
    const TextFormat format{.wrap_width = 70, .align = TextAlign::justify, .letter_spacing = 3};
    const TextLayout layout = layout_text(font, "بيت بيت بيتبيت", format, spans);
    ASSERT_EQ(layout.lines, 2);
    EXPECT_EQ(layout.glyphs[1].glyph, font.glyph(0xFEF4));
    for (const std::size_t word : {0, 3}) {
        EXPECT_NEAR(layout.glyphs[word].x - layout.glyphs[word + 1].x, joined * 13 / 2048, 1. / 64);
    }
    EXPECT_LT(layout.glyphs[5].x, 1);
    EXPECT_GT(layout.size.x, 69);
}

TEST_F(Shaping, TextFitsTheWidthThatItWasMeasuredAt) {
    font = installed(KITLOFT_DEJAVU_SANS, 13.7F);
    for (const char* text : {"مرحبا AVA 123 بالعالم", "To שלום, AV"}) {
        EXPECT_EQ(layout_text(font, text, {.wrap_width = measure_text(font, text).x}).lines, 1) << text;
    }
}

TEST_F(Shaping, LatinIsSpacedByWholeAdvancesAndKerningPairs) {
    font = installed(KITLOFT_DEJAVU_SANS, 17);
    const std::vector<PlacedGlyph> glyphs = placed("AVATARWaveToYonder");
    EXPECT_LT(font.kerning(font.glyph('T'), font.glyph('o')), 0);
    for (std::size_t at = 1; at < glyphs.size(); ++at) {
        const GlyphId left = glyphs[at - 1].glyph;
        EXPECT_EQ(glyphs[at].x - glyphs[at - 1].x, font.advance(left) + font.kerning(left, glyphs[at].glyph)) << at;
    }
    EXPECT_EQ(placed("To", {.kerning = false})[1].x, font.advance(font.glyph('T')));
}

TEST_F(Shaping, TheLanguagePicksItsOwnForms) {
    EXPECT_EQ(shaped("б", {.language = "ru"}), glyphs_of(U"б"));
    EXPECT_NE(shaped("б", {.language = "sr"}), glyphs_of(U"б"));
}

TEST_F(Shaping, InvisibleCharactersDrawNothingWhetherOrNotTheFontHasThem) {
    for (const std::string invisible : {"\u200B", "\u200D", "\u200E", "\u202A", "\u2066", "\u061C", "\u00AD", "\uFE0F",
                                        "\uFEFF", "\u3164", "\U000E0100", "\x01", "\r"}) {
        const std::string text = std::string{invisible}.append("n").append(invisible).append("n").append(invisible);
        EXPECT_EQ(shaped(text), glyphs_of(U"nn")) << invisible;
        EXPECT_EQ(placed(text).at(0).offset, invisible.size());
        EXPECT_EQ(measure_text(font, text), measure_text(font, "nn"));
    }
}

TEST_F(Shaping, DevanagariFromAFallbackPutsItsVowelBeforeItsConsonant) {
    const std::vector<Font> fallbacks{installed(KITLOFT_LOHIT_DEVANAGARI, 20)};
    font = Font{}.with_fallbacks(fallbacks);
    const std::vector<PlacedGlyph> glyphs = placed("aकिक्षा");
    ASSERT_EQ(glyphs.size(), 5U);
    EXPECT_EQ(glyphs[2].glyph, font.glyph(U'क'));
    EXPECT_LT(glyphs[1].x, glyphs[2].x);
    EXPECT_EQ(std::vector({glyphs[1].offset, glyphs[2].offset, glyphs[3].offset, glyphs[4].offset}),
              std::vector<std::size_t>({1, 1, 7, 7}));
}

TEST_F(Shaping, AnEndlessRowOfMarksKeepsEveryOne) {
    std::string text = "q";
    for (int mark = 0; mark < 1000; ++mark) text += "\u0301";
    EXPECT_EQ(placed(text).size(), 1001U);
}

}  // namespace
}  // namespace kitloft::test

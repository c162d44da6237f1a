#include <cstdint>
#include <string>

#include "draw/block_face.hpp"
#include "draw/renderer_suite.hpp"

namespace drawing_test {
namespace {

TEST_P(Pixels, TextHasItsOutlineAroundItAndItsShadowBehindThat) {
    const Handle<Font> font = assets->insert("blocks", block_font(1));
    list.text(font, "ab", Affine::move({1, 1}), {.outline = color('k'), .shadow = color('r')});
    EXPECT_EQ(shot(6, 4), "kkkkk. kwkwk. kkkkk. ...r.r");
}

TEST_P(Pixels, AGlyphsOwnColoursAreTintedButItsOutlineAndShadowAreNot) {
    const Handle<Font> font = assets->insert("blocks", block_font(1, color('y')));
    list.text(font, "ab", Affine::move({1, 1}));
    EXPECT_EQ(shot(4, 2), ".... .y.y");
    for (int frame = 0; frame < 2; ++frame) {
        list.text(font, "ab", Affine::move({1, 1}), {.color = color('r'), .outline = color('b'), .shadow = color('w')});
        EXPECT_EQ(shot(6, 4), "bbbbb. brbrb. bbbbb. ...w.w");
    }
    EXPECT_EQ(renderer->stats().glyph_uploads, 4U);
}

TEST_P(Pixels, FlattenedTextKeepsItsGlyphsOwnColours) {
    const Handle<Font> font = assets->insert("blocks", block_font(1, {200, 100, 0}));
    list.clear(color('k'));
    list.text(font, "a", Affine::move({1, 1}), {.color = {255, 255, 255, 128}, .outline = {0, 0, 255, 128}});
    const Image image = capture(3, 3);
    EXPECT_TRUE(close_to(image.at(1, 1), {100, 50, 0}));
    EXPECT_TRUE(close_to(image.at(0, 1), {0, 0, 128}));
}

TEST_P(Pixels, AdditiveTextAddsItsOutlineOnce) {
    const Handle<Font> font = assets->insert("blocks", block_font(2));
    list.clear(color('k'));
    list.text(font, "ab", Affine::move({1, 1}), {.color = color('b'), .blend = Blend::additive, .outline = {60, 0, 0}});
    const Image image = capture(7, 4);
    EXPECT_TRUE(close_to(image.at(3, 1), {60, 0, 0}));
    EXPECT_TRUE(close_to(image.at(1, 1), color('b')));
}

TEST_P(Pixels, AnEvenFadeUploadsItsTextOnceAndChangingTextLeavesNothingBehind) {
    restart({.atlas_size = 16});
    for (std::uint8_t alpha = 250; alpha > 0; alpha -= 25) {
        list.text("Fading", {}, {.color = {255, 255, 0, alpha}, .outline = {0, 0, 0, alpha}});
        capture(40, 10);
    }
    EXPECT_EQ(renderer->stats().glyph_uploads, 1U);
    for (int score = 100; score < 140; ++score) {
        list.text(std::to_string(score), {}, {.outline = {0, 0, 0, 100}});
        capture(40, 10);
    }
    EXPECT_LE(renderer->stats().textures, 16U);
}

TEST_P(Pixels, FlattenedTextIsMadeOnlyWhereItIsSeenAndFiltersAcrossItsTiles) {
    const Handle<Font> font = assets->insert("blocks", block_font(600));
    // The view is on the corner at which four tiles meet, inside the letter.
    const Affine placed = Affine::place({8.3F, 8.3F}, 0.3F, {3, 3}, {238, 238});
    list.clear(color('k'));
    list.text(font, "ab", placed, {.color = {255, 255, 255, 128}, .filter = Filter::linear, .outline = color('r')});
    for (const Color pixel : capture(16, 16).pixels) ASSERT_TRUE(close_to(pixel, {128, 128, 128}));
    EXPECT_EQ(renderer->stats().glyph_uploads, 4U);
}

}  // namespace
}  // namespace drawing_test

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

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

TEST_P(Pixels, ASpanColoursItsGlyphsAndATransparentOneHidesTheirOutlineToo) {
    const Handle<Font> font = assets->insert("blocks", block_font(1));
    const std::vector<StyledSpan> spans{{1, 2, color('r')}, {2, 3, color('.')}};
    list.text(font, "abc", Affine::move({1, 1}), {.color = color('g'), .outline = color('k')}, spans);
    EXPECT_EQ(shot(7, 3), "kkkkk.. kgkrk.. kkkkk..");
}

TEST_P(Pixels, SpansFadeWithTheirTextAndByThemselvesAsOneShape) {
    const Handle<Font> font = assets->insert("blocks", block_font(1));
    const std::vector<StyledSpan> spans{{1, 2, color('r')}, {3, 4, Color{0, 255, 0, 128}}};
    list.clear(color('k'));
    list.text(font, "ab c", Affine::move({1, 1}), {.color = {255, 255, 0, 128}, .outline = {0, 0, 255, 128}}, spans);
    const Image image = capture(9, 3);
    EXPECT_TRUE(close_to(image.at(1, 1), {128, 128, 0}));
    EXPECT_TRUE(close_to(image.at(3, 1), {128, 0, 0}));
    EXPECT_TRUE(close_to(image.at(7, 1), {0, 64, 0}));
    EXPECT_TRUE(close_to(image.at(8, 1), {0, 0, 64}));
}

TEST_P(Pixels, AnIconTakesItsRangesPlaceInItsOwnColoursAndFollowsItsFile) {
    const Handle<Font> font = assets->insert("blocks", block_font(1));
    files->write("icons", "rgb");
    const std::vector<StyledSpan> spans{
        {.begin = 1, .end = 5, .icon = assets->load_now<Image>("icons"), .source = {1, 0, 2, 1}}};
    list.text(font, "acoinb", {}, {.color = color('y')}, spans);
    EXPECT_EQ(shot(6, 1), "y.gby.");
    save("icons", "rmw");
    list.text(font, "acoinb", {}, {.color = color('y')}, spans);
    EXPECT_EQ(shot(6, 1), "y.mwy.");
}

TEST_P(Pixels, ATransparentSpanHidesTheIconsInIt) {
    const Handle<Font> font = assets->insert("blocks", block_font(1));
    const Handle<Image> dot = assets->insert("dot", Image::filled(1, 1, color('r')));
    const std::vector<StyledSpan> spans{{0, 1, {}, dot}, {1, 2, {}, dot}, {1, 3, color('.')}};
    list.text(font, "abc", {}, {}, spans);
    EXPECT_EQ(shot(4, 1), "r...");
}

TEST_P(Pixels, AScalableFontIsRasterisedAtTheSizeAtWhichItAppears) {
    const Handle<Font> font = assets->insert("frames", Font{std::make_shared<FrameFace>(1)});
    list.set_view({.transform = Affine::scale({3, 3})});
    list.text(font, "ab", Affine::move({0.1F, 0}));
    EXPECT_EQ(shot(9, 3), "www...www w.w...w.w www...www");
    list.text(font, "ab", Affine::scale({3, 3}), {.filter = Filter::nearest});
    EXPECT_EQ(shot(9, 3), "www...www www...www www...www");
}

TEST_P(Pixels, EachFontOfAChainIsScaledInItsOwnWay) {
    const std::vector<Font> fallbacks{Font{std::make_shared<FrameFace>(1)}};
    const Handle<Font> font = assets->insert("chain", Font{}.with_fallbacks(fallbacks));
    list.text(font, ".\u0416", Affine::move({0, -21}) * Affine::scale({3, 3}));
    EXPECT_EQ(shot(9, 3), "www...www www...w.w www...www");
}

TEST_P(Pixels, AnEnlargedOutlineIsOneUnitWideWhetherOrNotItIsFlattened) {
    const Handle<Font> font = assets->insert("frames", Font{std::make_shared<FrameFace>(2)});
    for (const Blend blend : {Blend::alpha, Blend::screen}) {
        list.text(font, "a", Affine::move({2, 2}) * Affine::scale({2, 2}), {.blend = blend, .outline = color('k')});
        EXPECT_EQ(shot(8, 8), ".kkkkkk. kkkkkkkk kkwwwwkk kkwkkwkk kkwkkwkk kkwwwwkk kkkkkkkk .kkkkkk.");
    }
}

}  // namespace
}  // namespace drawing_test

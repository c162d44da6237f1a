#include <algorithm>
#include <limits>
#include <string>

#include <gtest/gtest.h>

#include "draw/block_face.hpp"
#include "draw/pictures.hpp"
#include "support/memory_cap.hpp"

namespace drawing_test {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

class GlyphMemory : public testing::Test, protected Pictures {
protected:
    Handle<Font> keep(Font font) { return fonts.emplace_back(assets->insert(std::to_string(++made), std::move(font))); }

    RenderStats frame() {
        EXPECT_TRUE(renderer.render(list, {100, 100}));
        list.reset();
        return renderer.stats();
    }

    /// With pages this small, each large glyph is a texture of just its size.
    Renderer renderer = make_null_renderer({.atlas_size = 64, .log = log()});
    DrawList list;
    std::vector<Handle<Font>> fonts;
};

TEST_F(GlyphMemory, IsBoundedWhileAFontsSizeIsAnimatedAndWhatIsStillDrawnIsKept) {
    const auto steady = std::make_shared<BlockFace>(8);
    const Handle<Font> hud = keep(Font{steady});
    std::size_t most = 0;
    for (int size = 500; size < 524; ++size) {
        list.text(keep(block_font(size)), "A", {});
        list.text(hud, "B", {});
        const RenderStats stats = frame();
        EXPECT_EQ(stats.quads, 2U);
        most = std::max(most, stats.texture_bytes);
    }
    EXPECT_LE(most, 17 * mebibyte);
    EXPECT_EQ(steady->rasterised, 1);

    list.text(fonts[1], "A", {});
    EXPECT_EQ(frame().quads, 1U);
}

TEST_F(GlyphMemory, AZoomMeetsFewSizesAndRasterisesNoneTwice) {
    const auto face = std::make_shared<FrameFace>(16);
    const Handle<Font> font = keep(Font{face});
    const auto zoom = [&](float from) {
        for (int step = 0; step < 500; ++step) {
            list.text(font, "a", Affine::scale(glm::vec2{from + static_cast<float>(step) / 250}));
            ASSERT_EQ(frame().quads, 1U);
        }
    };
    zoom(2);
    EXPECT_EQ(face->rasterised, 65);
    zoom(2.001F);
    EXPECT_EQ(face->rasterised, 65);
}

TEST_F(GlyphMemory, IsBoundedAtAnyZoom) {
    const Handle<Font> font = keep(Font{std::make_shared<FrameFace>(100)});
    for (const float scale : {1e-30F, 0.001F, 1.F, 50.F, 1e6F, 1e30F, std::numeric_limits<float>::quiet_NaN()}) {
        list.text(font, "a", Affine::scale(glm::vec2{scale}), {.outline = color('k')});
        EXPECT_LE(frame().texture_bytes, 3 * mebibyte) << scale;
    }
}

TEST_F(GlyphMemory, IsBoundedWhileHugeLettersScrollPast) {
    const Handle<Font> font = keep(block_font(512));
    for (int letter = 0; letter < 24; ++letter) {
        list.text(font, "abcdefghijklmnopqrstuvwx", Affine::move({-513 * letter, 0}));
        const RenderStats stats = frame();
        EXPECT_EQ(stats.quads, 1U);
        EXPECT_LE(stats.texture_bytes, 17 * mebibyte);
    }
    EXPECT_EQ(renderer.stats().glyph_uploads, 24U);
}

TEST_F(GlyphMemory, HoldsAllThatOneFrameShowsHoweverMuchThatIs) {
    const Handle<Font> font = keep(block_font(512));
    for (int round = 0; round < 3; ++round) {
        list.text(font, "abcdefghijklmnopqr", Affine::scale({0.01F, 0.01F}));
        EXPECT_EQ(frame().quads, 18U);
    }
    EXPECT_EQ(renderer.stats().glyph_uploads, 18U);
}

TEST_F(GlyphMemory, IsNotSpentOnHugeLettersOutOfSight) {
    const auto face = std::make_shared<BlockFace>(8000);
    const Handle<Font> font = keep(Font{face});
    const support::MemoryCap cap{32};
    list.text(font, "ab", Affine::move({20'000, 0}));
    list.text(font, "cd", Affine::move({0, -20'000}));
    list.text(font, "ef", Affine::scale({0, 0}));
    list.text(font, "gh", {}, {.color = {255, 255, 255, 0}});
    EXPECT_EQ(frame().texture_bytes, 0U);
    EXPECT_EQ(face->rasterised, 0);
}

TEST_F(GlyphMemory, IsNotSpentOnALetterJustPastTheEdgeWhichIsMeasuredOnlyOnce) {
    const auto face = std::make_shared<BlockFace>(20);
    const Handle<Font> font = keep(Font{face});
    for (int round = 0; round < 3; ++round) {
        list.text(font, "a", Affine::move({100, 0}));
        EXPECT_EQ(frame().glyph_uploads, 0U);
    }
    EXPECT_LE(face->rasterised, 1);
    list.text(font, "a", Affine::move({99, 0}));
    EXPECT_EQ(frame().quads, 1U);
}

}  // namespace
}  // namespace drawing_test

#include <cmath>

#include <glm/geometric.hpp>

#include "draw/renderer_suite.hpp"

namespace drawing_test {
namespace {

/// Every glyph is a bar two pixels high and `width` wide, standing on the baseline.
class BarFace final : public FontFace {
public:
    explicit BarFace(int width) : width_(width) {}
    [[nodiscard]] FontMetrics metrics() const override { return {.size = 2, .ascent = 2, .line_height = 3}; }
    [[nodiscard]] GlyphId glyph(char32_t code_point) const override { return code_point; }
    [[nodiscard]] float advance(GlyphId) const override { return static_cast<float>(width_) + 1.2F; }
    [[nodiscard]] float kerning(GlyphId, GlyphId) const override { return 0; }
    [[nodiscard]] GlyphBitmap bitmap(GlyphId) const override { return {Image::filled(width_, 2, {}), 0, -2}; }

private:
    int width_;
};

TEST_P(Pixels, EachViewHasItsOwnTransformAndViewport) {
    list.set_view({Affine::scale({2, 2}), {0, 0, 3, 2}});
    list.clear(color('b'));
    list.fill_rect({1, 0, 9, 9}, {color('r')});
    list.set_view({Affine::move({4, 1}), {4, 0, 2, 3}});
    list.clear(color('k'));
    list.fill_rect({-9, 0, 10, 1}, {color('g')});
    list.set_view({{}, {1, 1, 0, 5}});
    list.clear(color('w'));
    EXPECT_EQ(shot(6, 3), "bbr.kk bbr.gk ....kk");
}

TEST_P(Pixels, ClipsNestAndStayPutWhenTheViewChanges) {
    list.set_view({Affine::scale({2, 1})});
    list.push_clip({0.5F, 0, 2, 2});
    list.set_view({});
    list.fill_rect({0, 0, 9, 9}, {color('r')});
    list.push_clip({3, 1, 9, 9});
    list.fill_rect({0, 0, 9, 9}, {color('g')});
    list.push_clip({0, 0, 1, 1});
    list.clear(color('w'));
    list.pop_clip();
    list.pop_clip();
    list.fill_rect({0, 0, 2, 1}, {color('b')});
    list.pop_clip();
    list.fill_rect({0, 2, 1, 1}, {color('y')});
    EXPECT_EQ(shot(6, 3), ".brrr. .rrgg. y.....");
}

TEST_P(Pixels, ClearingReplacesWithoutBlending) {
    list.clear(color('r'));
    list.clear({0, 0, 255, 100});
    EXPECT_TRUE(close_to(capture(1, 1).at(0, 0), {0, 0, 255, 100}));
}

TEST_P(Pixels, RectanglesAndLinesCoverExactlyTheirPixels) {
    list.outline_rect({0, 0, 4, 4});
    list.fill_rect({5, 1, 1, 2}, {color('r')});
    EXPECT_EQ(shot(6, 4), "wwww.. w..w.r w..w.r wwww..");
    list.outline_rect({0, 0, 3, 2}, {.thickness = 50});
    EXPECT_EQ(shot(4, 3), "www. www. ....");
    list.line({1, 1}, {4, 1}, {.thickness = 2});
    list.line({0, 3}, {5, 3}, {color('g')});
    list.line({2, 2}, {2, 2});
    EXPECT_EQ(shot(5, 4), ".www. .www. ggggg .....");
}

TEST_P(Pixels, ATranslucentOutlineIsEvenAtItsCorners) {
    const LineStyle half{{255, 255, 255, 128}, 2};
    list.outline_rect({1, 1, 10, 8}, half);
    const Image frame = capture(12, 10);
    EXPECT_TRUE(close_to(frame.at(1, 1), half.color));
    EXPECT_EQ(frame.at(3, 3), color('.'));
    list.outline_polygon(std::array<glm::vec2, 5>{{{2, 2}, {10, 2}, {10, 8}, {2, 8}, {2, 2}}}, half);
    EXPECT_TRUE(capture(12, 10) == frame);
}

TEST_P(Pixels, ASharpCornerIsCutOffNotDrawnOutToASpike) {
    for (const float side : {1.F, -1.F}) {
        list.polyline(std::array<glm::vec2, 3>{{{0, 8 - 5 * side}, {20, 8}, {0, 8 + 5 * side}}}, {.thickness = 8});
        const Image image = capture(40, 16);
        EXPECT_EQ(image.at(20, 8), color('w'));
        EXPECT_EQ(image.at(22, 8), color('.'));
    }
}

TEST_P(Pixels, CirclesAreRoundAtAnyZoom) {
    list.set_view({Affine::scale({100, 100})});
    list.fill_circle({0.32F, 0.32F}, 0.3F, {color('r')});
    list.outline_circle({0.32F, 0.32F}, 0.2F, {color('g'), 0.05F});
    const Image image = capture(64, 64);
    for (int at = 0; at < 64 * 64; ++at) {
        const float radius = glm::distance(glm::vec2{glm::ivec2{at % 64, at / 64}} + 0.5F, glm::vec2{32});
        if (std::abs(std::remainder(radius, 5.F)) < 0.2F) continue;
        const char inside = radius > 15 && radius < 20 ? 'g' : 'r';
        ASSERT_EQ(image.pixels[at], color(radius > 30 ? '.' : inside)) << at;
    }
}

TEST_P(Pixels, AConcavePolygonIsFilledInsideOnly) {
    list.fill_polygon(std::array<glm::vec2, 8>{{{0, 0}, {1, 0}, {1, 2}, {3, 2}, {3, 0}, {4, 0}, {4, 3}, {0, 3}}});
    EXPECT_EQ(shot(5, 3), "w..w. w..w. wwww.");
}

TEST_P(Pixels, RawTrianglesTakeColoursAndAnImage) {
    constexpr std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
    std::array<DrawVertex, 4> square{{{{0, 0}, {0, 0}}, {{4, 0}, {2, 0}}, {{4, 2}, {2, 1}}, {{0, 2}, {0, 1}}}};
    const Handle<Image> neighbour = add("mm mm");
    list.triangles(add("rg by"), square, indices);
    list.preload(neighbour);
    EXPECT_EQ(shot(4, 2), "rggg byyy");

    square[0].color = square[3].color = color('k');
    square[1].position.x = square[2].position.x = 64;
    list.triangles(square, indices, {.tint = color('r')});
    const Image ramp = capture(64, 2);
    EXPECT_TRUE(close_to(ramp.at(7, 1), {30, 0, 0, 255}));
    EXPECT_TRUE(close_to(ramp.at(55, 0), {221, 0, 0, 255}));

    list.triangles(std::array<DrawVertex, 3>{{{{0, 0}}, {{0, 2.2F}}, {{2.2F, 0}}}});
    EXPECT_EQ(shot(2, 2), "ww w.");
}

TEST_P(Pixels, TheBuiltInFontDrawsItsOwnBitmaps) {
    const Font font;
    Image wanted = Image::filled(40, 24);
    for (const PlacedGlyph& placed : layout_text(font, "Hi, jo\nKg").glyphs) {
        const auto [image, left, top] = font.bitmap(placed.glyph);
        for (int at = 0; at < image.width * image.height; ++at) {
            if (image.pixels[at].a == 0) continue;
            wanted.at(2 + static_cast<int>(placed.x) + left + at % image.width,
                      1 + static_cast<int>(placed.y) + top + at / image.width) = color('y');
        }
    }
    ASSERT_NE(text_of(wanted).find('y'), std::string::npos);
    list.text("Hi, jo\nKg", Affine::move({2, 1}), {color('y')});
    EXPECT_EQ(shot(40, 24), text_of(wanted));
    list.text(assets->load_now<Font>("missing.ttf"), "Hi, jo\nKg", Affine::move({2, 1}), {color('y')});
    EXPECT_EQ(shot(40, 24), text_of(wanted));
}

TEST_P(Pixels, AFailedFontDrawsAsTheFallbackOfTheMoment) {
    const Handle<Font> missing = assets->load_now<Font>("missing.ttf");
    for (const std::string bar : {"w..", "ww."}) {
        assets->set_fallback(Font{std::make_shared<BarFace>(static_cast<int>(bar.find('.')))});
        list.text(missing, "a", {});
        EXPECT_EQ(shot(3, 1), bar);
    }
}

TEST_P(Pixels, ALoadedFontIsSharpWrapsAndFollowsItsReload) {
    assets->add_loader<Font>([](LoadContext& in) -> Result<Font> {
        return Font{std::make_shared<BarFace>(static_cast<int>(in.text().size()))};
    });
    files->write("bars", "1");
    const Handle<Font> font = assets->load<Font>("bars");
    const auto drawn = [&] {
        list.text(font, "abc", {}, {.format = {.wrap_width = 7}});
        return shot(6, 4);
    };
    EXPECT_EQ(drawn(), "...... ...... ...... ......");
    assets->wait();
    EXPECT_EQ(drawn(), "w.w.w. w.w.w. ...... ......");
    save("bars", "22");
    EXPECT_EQ(drawn(), "ww.ww. ww.ww. ...... ww....");
}

}  // namespace
}  // namespace drawing_test

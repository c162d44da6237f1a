#include <algorithm>
#include <string>
#include <utility>

#include <kitloft/ecs.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/scene.hpp>

#include "draw/block_face.hpp"
#include "draw/renderer_suite.hpp"
#include "draw_sdl/any_renderer.hpp"

namespace drawing_test {
namespace {

class FadedText : public AnyRenderer {
protected:
    FadedText() {
        add_format_loaders(assets);
        EXPECT_TRUE(assets.mount(KITLOFT_SOURCE_DIR));
    }

    Image drawn(const Text& text, float scale = 1) {
        World world;
        world.spawn(Transform{.position = {4, 4}, .scale = {scale, scale}}, text);
        DrawList list;
        list.clear(backdrop);
        Painter{}.paint(world, list, {.pixels = size});
        return *renderer->capture(list, size);
    }

    /// Whether the text with all its colours at that alpha is its opaque picture, mixed with the backdrop.
    testing::AssertionResult fades_as_one(Text text, std::uint8_t alpha, float scale = 1) {
        const Image opaque = drawn(text, scale);
        if (opaque == Image::filled(size.x, size.y, backdrop)) return testing::AssertionFailure() << "nothing is drawn";
        for (Color* part : {&text.color, &text.outline, &text.shadow}) part->a = part->a != 0 ? alpha : 0;
        const Image faded = drawn(text, scale);
        const auto mix = [&](int below, int above) {
            return static_cast<std::uint8_t>(below + (above - below) * alpha / 255);
        };
        for (std::size_t at = 0; at < opaque.pixels.size(); ++at) {
            const Color full = opaque.pixels[at];
            const Color wanted{mix(backdrop.r, full.r), mix(backdrop.g, full.g), mix(backdrop.b, full.b)};
            Color got = faded.pixels[at];
            got.a = 255;
            if (got == wanted) continue;
            // The opaque picture is rounded after each of up to ten layers.
            if (auto same = close_to(got, wanted, 6); !same)
                return same << " at " << at % size.x << ", " << at / size.x;
        }
        return testing::AssertionSuccess();
    }

    static constexpr Color backdrop{60, 140, 220};
    glm::ivec2 size{120, 48};
    Assets assets{{.workers = 0}};
};

INSTANTIATE_TEST_SUITE_P(, FadedText, testing::Values("gl", "opengl", "software"));

TEST_P(FadedText, IsOneShapeWithItsOutlineAndShadow) {
    const Color none{0, 0, 0, 0};
    for (const auto& [shadow, outline] : {std::pair{none, color('k')}, {color('r'), none}, {color('r'), color('k')}}) {
        const Text text{.text = "Will 100%", .color = color('y'), .shadow = shadow, .outline = outline};
        EXPECT_TRUE(fades_as_one(text, 128));
        EXPECT_TRUE(fades_as_one(text, 40, 2));
    }
}

TEST_P(FadedText, IsOneShapeWhereSmoothLettersAndLinesOverlap) {
    const Handle<Font> font = assets.load_now<Font>("tests/formats/data/blocks.ttf", {.settings = FontSettings{15}});
    for (const float spacing : {0.F, -1.F, -4.F}) {
        EXPECT_TRUE(fades_as_one({.text = "AVATo\nTeY",
                                  .font = font,
                                  .outline = color('k'),
                                  .format = {.line_spacing = 0.6F, .letter_spacing = spacing}},
                                 150));
    }
}

TEST_P(FadedText, IsOneShapeWhenAnOutlineFontIsEnlarged) {
    const Handle<Font> font = assets.load_now<Font>("tests/formats/data/blocks.ttf", {.settings = FontSettings{20}});
    EXPECT_TRUE(fades_as_one({.text = "A T", .font = font, .shadow = color('r'), .outline = color('k')}, 128, 2));
}

TEST_P(FadedText, IsItsLayersOneOverAnotherWhileItIsOpaque) {
    const Handle<Font> smooth = assets.load_now<Font>("tests/formats/data/blocks.ttf", {.settings = FontSettings{11}});
    // An outline font that is enlarged has a border of its own instead of eight copies.
    const Handle<Font> bitmaps = assets.insert("bitmaps", block_font(6, {255, 255, 255, 200}));
    for (const auto& [font, scale] : {std::pair{smooth, 1.F}, {bitmaps, 1.25F}, {bitmaps, 3.F}}) {
        const Affine placed = Affine::place({4, 4}, 0, {scale, scale});
        DrawList list;
        list.clear(backdrop);
        list.text(font, "AVA", placed * Affine::move({2, 2}), {.color = color('r')});
        for (int around = 0; around < 9; ++around) {
            const glm::vec2 offset{glm::ivec2{around % 3, around / 3} - 1};
            if (around != 4) list.text(font, "AVA", placed * Affine::move(offset), {.color = color('k')});
        }
        list.text(font, "AVA", placed);
        const Image layers = *renderer->capture(list, size);
        EXPECT_EQ(drawn({.text = "AVA", .font = font, .shadow = color('r'), .outline = color('k')}, scale), layers);
    }
}

TEST_P(FadedText, IsEvenInsideWhenItIsEnlargedAndFiltered) {
    const Handle<Font> font = assets.load_now<Font>("tests/formats/data/blocks.ttf", {.settings = FontSettings{11}});
    constexpr Color half_black{0, 0, 0, 128};
    for (const float scale : {1.3F, 3.F}) {
        const Image image = drawn({.text = "AVA", .font = font, .color = half_black, .outline = half_black}, scale);
        EXPECT_TRUE(close_to(std::ranges::min(image.pixels, {}, &Color::b), {30, 70, 110}, 3));
    }
}

TEST_P(FadedText, HasNoSeamsHoweverLargeItIs) {
    size = {290, 290};
    std::string page;
    for (int word = 0; word < 300; ++word) page += word % 2 == 0 ? "MW#@ " : "H8&%$";
    const TextFormat format{.wrap_width = 400, .line_spacing = 0.9F};
    EXPECT_TRUE(fades_as_one({.text = page, .shadow = color('r'), .outline = color('k'), .format = format}, 128));
}

TEST_P(FadedText, ShowsWhatIsBehindThroughItsFillAndNotItsOutline) {
    Text text{.text = "Hollow", .color = color('y'), .outline = color('k')};
    Image wanted = drawn(text);
    std::ranges::replace(wanted.pixels, color('y'), backdrop);
    text.color.a = 0;
    EXPECT_EQ(drawn(text), wanted);
}

}  // namespace
}  // namespace drawing_test

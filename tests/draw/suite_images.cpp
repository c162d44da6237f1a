#include <numbers>
#include <random>

#include <gmock/gmock.h>

#include "draw/renderer_suite.hpp"

namespace drawing_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Image noise(int width, int height, std::mt19937& random, bool opaque = true) {
    Image image = Image::filled(width, height);
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    for (Color& pixel : image.pixels) pixel = {byte(), byte(), byte(), opaque ? std::uint8_t{255} : byte()};
    return image;
}

TEST_P(Pixels, AnImageGoesWhereItIsPlaced) {
    const Handle<Image> image = add("rg by");
    list.image(image, Affine::move({1, 1}));
    EXPECT_EQ(shot(4, 3), ".... .rg. .by.");
    list.image(image, Affine::place({2, 0}, std::numbers::pi_v<float> / 2));
    EXPECT_EQ(shot(2, 2), "br yg");
    list.image_in(image, {0, 0, 4, 2});
    EXPECT_EQ(shot(4, 2), "rrgg bbyy");
    list.image_quad(image, {{{2, 2}, {0, 2}, {0, 0}, {2, 0}}});
    EXPECT_EQ(shot(2, 2), "yb gr");
    list.image(image, Affine::scale({2, 1}), {.source = {1, 0, 1, 2}});
    EXPECT_EQ(shot(3, 2), "gg. yy.");
}

TEST_P(Pixels, MirrorsAreThoseOfTiled) {
    const Handle<Image> image = add("rgb ywk");
    const auto drawn = [&](Mirror mirror) {
        list.image(image, {}, {.mirror = mirror});
        return shot(3, 3);
    };
    EXPECT_EQ(drawn({.horizontal = true}), "bgr kwy ...");
    EXPECT_EQ(drawn({.vertical = true}), "ywk rgb ...");
    EXPECT_EQ(drawn({true, true, false}), "kwy bgr ...");
    EXPECT_EQ(drawn({.diagonal = true}), "ry. gw. bk.");
    EXPECT_EQ(drawn({true, false, true}), "yr. wg. kb.");  // a quarter turn clockwise
    EXPECT_EQ(drawn({false, true, true}), "bk. gw. ry.");
    EXPECT_EQ(drawn({true, true, true}), "kb. wg. yr.");
    list.image_parts(image, std::array{ImagePart{{0, 0, 2, 2}, {0, 0, 2, 2}, {true, false, true}}},
                     Affine::move({1, 0}));
    EXPECT_EQ(shot(3, 2), ".yr .wg");
}

TEST_P(Pixels, ASourcePastTheImagesEdgeIsTransparentThere) {
    const Handle<Image> neighbour = add("ww ww");
    const Handle<Image> image = add("rg by");
    list.preload(neighbour);
    list.image(image, {}, {.source = {-1, 1, 4, 2}});
    list.image(image, {}, {.source = {2, 0, 2, 2}});
    list.image(image, {}, {.source = {2, 2, -2, -2}});
    EXPECT_EQ(shot(4, 2), ".by. ....");
}

TEST_P(Pixels, EveryPixelIsKeptExactlyAtItsOwnSizeAndOnHalfPixels) {
    std::mt19937 random{1};
    restart({.atlas_size = 128});
    for (const int side : {37, 301}) {
        const Handle<Image> image = add(noise(side, side, random));
        list.image(image, {}, {.filter = Filter::linear});
        EXPECT_TRUE(capture(side, side) == *image);
        for (const float offset : {0.F, 0.25F, 0.5F}) {
            list.image(image, Affine::move({offset, offset}));
            EXPECT_TRUE(capture(side, side) == *image) << side << " at " << offset;
        }
    }
}

TEST_P(Pixels, TilesShowNeitherSeamsNorTheirNeighboursUnderAnyView) {
    const Handle<Image> tileset = add("rrrrrr rrrrrr rrggrr rrggrr rrrrrr rrrrrr");
    const Handle<Image> before = add("bb bb");
    const Handle<Image> whole = add("gg gg");
    const Handle<Image> after = add("bb bb");
    std::vector<ImagePart> tiles;
    for (int at = 0; at < 32 * 32; ++at) {
        const glm::vec2 corner{glm::ivec2{at % 32, at / 32} * 2 - 32};
        tiles.push_back({{2, 2, 2, 2}, {corner.x, corner.y, 2, 2}});
    }
    std::mt19937 random{2};
    std::uniform_real_distribution<float> share;
    for (int round = 0; round < 40; ++round) {
        const glm::vec2 position = round < 8 ? glm::vec2{16.5F} : 16.F + glm::vec2{share(random), share(random)};
        const float zoom = round < 8 ? 1 + static_cast<float>(round) / 4 : 0.8F + 12 * share(random);
        const Filter filter = round % 2 == 0 ? Filter::nearest : Filter::linear;
        list.set_view({Affine::place(position, round < 24 ? 0 : 7 * share(random), glm::vec2{zoom})});
        for (const auto* image : {&before, &whole, &after}) list.preload(*image);
        // Half opaque, so that a pixel drawn twice shows as well as one left out.
        const Color half{255, 255, 255, 128};
        if (round % 4 < 2) {
            list.image_parts(tileset, tiles, {}, {half, filter});
        } else {
            for (const ImagePart& tile : tiles) {
                list.image(whole, Affine::move({tile.area.x, tile.area.y}), {.tint = half, .filter = filter});
            }
        }
        for (const Color pixel : capture(32, 32).pixels) ASSERT_TRUE(close_to(pixel, {0, 255, 0, 128}, 1)) << round;
    }
}

TEST_P(Pixels, LinearFilteringBlendsPixelsWithNoDarkFringe) {
    list.image_in(add("r."), {0, 0, 16, 1}, {.filter = Filter::linear});
    const Image image = capture(16, 1);
    EXPECT_TRUE(close_to(image.at(0, 0), color('r')));
    EXPECT_TRUE(close_to(image.at(7, 0), {255, 0, 0, 143}, 3));
    EXPECT_TRUE(close_to(image.at(10, 0), {255, 0, 0, 48}, 6));
    EXPECT_EQ(image.at(15, 0), color('.'));
}

TEST_P(Pixels, TranslucentLayersAddUpAsPorterAndDuffSay) {
    std::mt19937 random{3};
    std::vector<glm::vec4> wanted(std::size_t{16} * 16, glm::vec4{0});
    const auto shares = [](Color c) { return glm::vec4{c.r, c.g, c.b, c.a} / 255.F; };
    const auto premultiplied = [](glm::vec4 c) { return glm::vec4{glm::vec3{c} * c.w, c.w}; };
    for (const Color tint : {Color{}, Color{255, 128, 30, 200}, Color{255, 255, 255, 77}}) {
        const Handle<Image> layer = add(noise(16, 16, random, false));
        list.image(layer, {}, {.tint = tint});
        for (std::size_t at = 0; at < wanted.size(); ++at) {
            const glm::vec4 above = premultiplied(shares(layer->pixels[at]) * shares(tint));
            wanted[at] = above + wanted[at] * (1 - above.w);
        }
    }
    const Image image = capture(16, 16);
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        const glm::vec4 got = premultiplied(shares(image.pixels[at]));
        for (int channel = 0; channel < 4; ++channel) ASSERT_NEAR(got[channel], wanted[at][channel], 3.0 / 255) << at;
    }
}

TEST_P(Pixels, AdditiveBlendingAddsLight) {
    const Handle<Image> green = add("ggg");
    list.image(add("rr."), {});
    list.image(green, {}, {.source = {0, 0, 1, 1}, .blend = Blend::additive});
    list.image_in(green, {1, 0, 2, 1}, {.tint = {255, 255, 255, 100}, .blend = Blend::additive});
    const Image image = capture(3, 1);
    EXPECT_EQ(image.at(0, 0), color('y'));
    EXPECT_TRUE(close_to(image.at(1, 0), {255, 100, 0, 255}));
    EXPECT_TRUE(close_to(image.at(2, 0), {0, 255, 0, 100}));
}

TEST_P(Pixels, OrderIsKeptAmongAnyNumberOfTextures) {
    restart({.atlas_size = 1});
    for (const int count : {2, 3, 8, 20}) {
        std::string wanted;
        for (int at = 0; at < count; ++at) {
            wanted += letters[1 + at % 7];
            list.image_in(add(wanted.substr(at)), {static_cast<float>(at), 0, 100, 1});
        }
        EXPECT_EQ(shot(count, 1), wanted);
    }
}

TEST_P(Pixels, ALoadingImageDrawsNothingAndAFailedOneThePlaceholderOrFallback) {
    const Handle<Image> missing = assets->load<Image>("missing");
    list.image(missing, {});
    list.image(Handle<Image>{}, {});
    list.image(RenderTarget{}, {});
    EXPECT_EQ(shot(2, 1), "..");

    assets->wait();
    list.image(missing, {});
    EXPECT_TRUE(capture(16, 16) == placeholder_image());
    list.image(missing, {}, {.source = {100, 100, 16, 16}});
    EXPECT_TRUE(capture(16, 16) == placeholder_image());

    for (const char* fallback : {"rg", "by"}) {
        assets->set_fallback(picture(fallback));
        list.image(missing, {});
        EXPECT_EQ(shot(2, 1), fallback);
    }
    list.image(ImageRef::placeholder(), {});
    EXPECT_TRUE(capture(16, 16) == placeholder_image());

    save("missing", "ww");
    list.image(missing, {});
    EXPECT_EQ(shot(2, 1), "ww");
}

TEST_P(Pixels, AReloadShowsAtAnySizeAndLeavesItsNeighboursAlone) {
    files->write("hero", "r");
    const Handle<Image> hero = assets->load_now<Image>("hero");
    const Handle<Image> neighbour = add("w");
    const auto drawn = [&] {
        list.image(hero, {});
        list.image(neighbour, Affine::move({3, 0}));
        return shot(4, 1);
    };
    EXPECT_EQ(drawn(), "r..w");
    save("hero", "g");
    EXPECT_EQ(drawn(), "g..w");
    save("hero", "byb");
    EXPECT_EQ(drawn(), "bybw");
}

TEST_P(Pixels, AListKeepsWhatItDrawsAliveUntilItIsReset) {
    list.image(add("rg"), {});
    assets->update();
    EXPECT_EQ(shot(2, 1), "rg");
    assets->update();
    EXPECT_EQ(assets->stats().loaded, 0U);
}

TEST_P(Pixels, ANewImageNeverShowsAFreedOnesPixels) {
    const Handle<Image> kept = add("w");
    for (const char* rows : {"r", "g", "b", "y"}) {
        list.preload(kept);
        list.image(add(rows), {});
        EXPECT_EQ(shot(1, 1), rows);
        assets->update();
    }
}

TEST_P(Pixels, ATargetKeepsItsPixelsAndDrawsAsAnImage) {
    const RenderTarget outer{{3, 2}};
    const RenderTarget inner{{2, 2}};
    EXPECT_EQ(text_of(*renderer->read_pixels(inner)), ".. ..");
    list.set_view({Affine::move({1, 0})});
    list.push_clip({0, 0, 2, 9});
    list.push_target(outer);
    list.push_target(inner);
    list.image(add("rg b."), {});
    list.pop_target();
    list.clear(color('w'));
    list.image(inner, {});
    list.pop_target();
    list.image(outer, {});
    EXPECT_EQ(shot(4, 2), ".rg. .bw.");

    list.fill_rect({2, 1, 1, 1}, {color('y')});
    ASSERT_TRUE(renderer->render(list, outer));
    EXPECT_EQ(text_of(*renderer->read_pixels(outer)), "rgw bwy");
    list.reset();
    list.image(outer, {}, {.source = {1, 1, 2, 1}, .filter = Filter::linear});
    EXPECT_EQ(shot(2, 2), "wy ..");
}

TEST_P(Pixels, TheScreenHasItsTopRowFirstAndIsDrawnOver) {
    list.clear(color('k'));
    ASSERT_TRUE(renderer->render(list, {64, 64}));
    list.reset();
    list.push_clip({0, 0, 2, 2});
    list.image(add("rgw byw www"), Affine::move({0.5F, 0.5F}));
    ASSERT_TRUE(renderer->render(list, {64, 64}));
    Image wanted = Image::filled(64, 64, color('k'));
    for (int at = 0; at < 4; ++at) wanted.at(at % 2, at / 2) = color("rgby"[at]);
    EXPECT_TRUE(*renderer->read_screen({64, 64}) == wanted);
}

TEST_P(Pixels, PicturesAsLongAsTheLimitWorkAndLongerOnesSayWhyNot) {
    const int limit = renderer->size_limit();
    std::mt19937 random{4};
    const Handle<Image> longest = add(noise(limit, 5, random));
    list.image(longest, {});
    EXPECT_TRUE(capture(limit, 5) == *longest);

    const Result<Image> refused = renderer->capture(list, {1, limit + 1});
    ASSERT_FALSE(refused);
    EXPECT_EQ(refused.error().code, ErrorCode::over_limit);
    EXPECT_THAT(refused.error().message, HasSubstr("limit of " + std::to_string(limit)));

    const Handle<Image> too_long = assets->insert("wall.png", Image::filled(limit + 1, 1));
    for (int frame = 0; frame < 2; ++frame) {
        list.image_in(too_long, {0, 0, 16, 16});
        EXPECT_TRUE(capture(16, 16) == placeholder_image());
    }
    EXPECT_THAT(messages, ElementsAre(HasSubstr("wall.png cannot be drawn")));
}

TEST_P(Pixels, TheAssetsAndTheRendererMayGoInEitherOrder) {
    const Handle<Image> image = add("r");
    list.image(image, {});
    EXPECT_EQ(shot(1, 1), "r");
    restart({});
    list.image(image, {});
    EXPECT_EQ(shot(1, 1), "r");

    list.image(image, {});
    assets.reset();
    EXPECT_NE(shot(1, 1), "r");
    EXPECT_EQ(renderer->stats().images, 0U);
}

TEST_P(Pixels, AFlashReplacesColoursToTheDegreeOfItsAlphaAndKeepsTheShape) {
    const Handle<Image> image = add("r.");
    list.image(image, {}, {.flash = {}});
    list.image(image, Affine::move({2, 0}), {.flash = {0, 0, 255, 128}});
    list.image(image, Affine::move({4, 0}), {.tint = {0, 0, 0, 128}, .flash = color('g')});
    const Image drawn = capture(6, 1);
    EXPECT_EQ(drawn.at(0, 0), color('w'));
    EXPECT_EQ(drawn.at(1, 0).a, 0);
    EXPECT_TRUE(close_to(drawn.at(2, 0), {127, 0, 128, 255}));
    EXPECT_TRUE(close_to(drawn.at(4, 0), {0, 255, 0, 128}));
    EXPECT_EQ(renderer->stats().draw_calls, 1U);
    EXPECT_EQ(renderer->stats().quads, 3U);
}

TEST_P(Pixels, AFlashIsMultipliedLikeTheRestAndNeverWaitsForAnUpload) {
    const Handle<Image> image = add("r");
    list.preload(image);
    capture(1, 1);
    renderer->set_upload_allowance({});
    list.clear(color('y'));
    list.image(add("k"), Affine::move({1, 0}));
    list.image(image, {}, {.blend = Blend::multiply, .flash = color('g')});
    const RenderTarget target{{2, 1}};
    ASSERT_TRUE(renderer->render(list, target));
    EXPECT_EQ(text_of(*renderer->read_pixels(target)), "gk");
}

TEST_P(Pixels, MultiplyDarkensAndScreenLightensAsFarAsTheyCover) {
    const Handle<Image> image = add("w.");
    list.clear({200, 100, 0, 255});
    list.image(image, {}, {.tint = {128, 255, 255, 255}, .blend = Blend::multiply});
    list.fill_rect({2, 0, 1, 1}, {.color = {0, 0, 0, 128}, .blend = Blend::multiply});
    list.image(image, Affine::move({3, 0}), {.tint = {128, 128, 128, 255}, .blend = Blend::screen});
    list.fill_rect({5, 0, 1, 1}, {color('b')});
    const Image drawn = capture(6, 1);
    EXPECT_TRUE(close_to(drawn.at(0, 0), {100, 100, 0, 255}));
    EXPECT_TRUE(close_to(drawn.at(2, 0), {100, 50, 0, 255}));
    EXPECT_TRUE(close_to(drawn.at(3, 0), {228, 178, 128, 255}));
    for (const int uncovered : {1, 4}) EXPECT_EQ(drawn.at(uncovered, 0), (Color{200, 100, 0, 255}));
    EXPECT_EQ(drawn.at(5, 0), color('b'));
}

}  // namespace
}  // namespace drawing_test

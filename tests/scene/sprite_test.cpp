#include <algorithm>
#include <limits>
#include <numbers>

#include <gmock/gmock.h>

#include "scene/painted.hpp"

namespace scene_test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Sprites : public Painted {
protected:
    /// Frames of one pixel: red, green, blue, white. The tag "end" has the last two.
    Handle<SpriteSheet> sheet() {
        SpriteSheet made{
            .image = picture("rgbw"), .tags = {{.name = "end", .first = 2, .last = 3}}, .main_tag = {.last = 3}};
        for (int x = 0; x < 4; ++x) made.frames.push_back({.source = {static_cast<float>(x), 0, 1, 1}, .size = {1, 1}});
        return assets.insert("sheet", std::move(made));
    }

    Entity animate(Animation animation) { return world.spawn(Sprite{.origin = {0, 0}}, std::move(animation)); }

    /// The rectangle around all that is drawn.
    Rect ink(int width, int height) {
        const Image image = capture({.pixels = {width, height}});
        glm::ivec2 low{width, height};
        glm::ivec2 high{0, 0};
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                if (image.at(x, y).a == 0) continue;
                low = {std::min(low.x, x), std::min(low.y, y)};
                high = {std::max(high.x, x + 1), std::max(high.y, y + 1)};
            }
        }
        const glm::vec2 corner{low};
        const glm::vec2 size{high - low};
        return {corner.x, corner.y, size.x, size.y};
    }
};

TEST_F(Sprites, OneStandsOnItsOriginAndIsMirroredAboutIt) {
    const Entity entity = world.spawn(Transform{{2, 1}}, Sprite{.image = picture("rg/bw")});
    EXPECT_EQ(shot(4, 2), ".rg./.bw.");
    auto& sprite = world.get<Sprite>(entity);
    sprite.flip_y = true;
    EXPECT_EQ(shot(4, 2), ".bw./.rg.");
    sprite.origin.x = 0;
    sprite.flip_x = true;
    EXPECT_EQ(shot(4, 2), "wb../gr..");
}

TEST_F(Sprites, ASourceIsStretchedTintedAndRotated) {
    world.spawn(Transform{{1, 0}, std::numbers::pi_v<float> / 2},
                Sprite{.image = picture("bwg"), .source = {1, 0, 2, 1}, .size = {4, 1}, .origin = {0, 0}, .tint = red});
    EXPECT_EQ(shot(1, 4), "r/r/k/k");
}

TEST_F(Sprites, LayerComesBeforeDepthAndDepthBeforeCreation) {
    block(red, {0, 0}, {1, 1}, 1);
    world.get<Sprite>(block(green, {0, 0}, {2, 1})).depth = 5;
    block(blue, {0, 0}, {3, 1});
    world.get<Sprite>(block(red, {0, 0}, {3, 1})).visible = false;
    EXPECT_EQ(shot(3), "rgb");
}

TEST_F(Sprites, EqualOnesKeepTheirOrderThroughDespawnsNewComponentsAndReusedSlots) {
    struct Marked {};
    const Entity first = block(red, {9, 9});
    const Entity second = block(red, {9, 9});
    const Entity bottom = block(blue, {0, 0}, {4, 1});
    const Entity middle = block(green, {0, 0}, {3, 1});
    block(red, {0, 0}, {2, 1});
    world.despawn(first);
    world.despawn(second);
    world.add(bottom, Marked{});
    world.add(middle, world.get<Sprite>(middle));
    World moved = std::move(world);
    moved.spawn(Sprite{.size = {1, 1}, .origin = {0, 0}});
    world = std::move(moved);
    EXPECT_EQ(shot(4), "wrgb");
}

TEST_F(Sprites, NumbersThatAreNotNumbersHarmNoOtherSprite) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    for (int copy = 0; copy < 40; ++copy) {
        world.get<Sprite>(block(green, {1, 0})).depth = copy % 2 == 0 ? nan : static_cast<float>(-copy);
    }
    block(blue, {nan, 0});
    block(red, {0, 0});
    EXPECT_EQ(shot(2), "rg");
}

TEST_F(Sprites, TheOldPictureStaysWhileTheNewLoadsAndAMissingOneIsAPlaceholderReportedOnce) {
    files->write("hurt", "gg");
    const Entity hero = world.spawn(Sprite{.image = picture("br"), .source = {1, 0, 1, 1}, .origin = {0, 0}});
    EXPECT_EQ(shot(3), "r..");

    world.add(hero, Sprite{.image = assets.load<Image>("hurt"), .origin = {0, 0}});
    world.get<Transform>(hero).position.x = 1;
    list.reset();
    assets.free_unused();
    EXPECT_EQ(shot(3), ".r.");
    assets.wait();
    EXPECT_EQ(shot(3), ".gg");

    for (int frame = 0; frame < 3; ++frame) {
        world.get<Sprite>(hero).image = assets.load<Image>("gone");
        assets.wait();
        EXPECT_THAT(shot(40), AllOf(HasSubstr("m"), HasSubstr("k")));
    }
    EXPECT_THAT(logged, ElementsAre(HasSubstr("gone")));
}

TEST_F(Sprites, AnImageIsReleasedOnceNoSpriteShowsIt) {
    const Entity replaced = world.spawn(Sprite{.image = picture("r")});
    const Entity removed = world.spawn(Sprite{.image = picture("g")});
    shot(1);
    world.get<Sprite>(replaced).image = {};
    world.remove<Sprite>(removed);
    shot(1);
    assets.free_unused();
    EXPECT_EQ(assets.stats().loaded, 0U);
}

TEST_F(Sprites, ThoseOutOfSightAreNotSubmittedAndThoseInSightShareOneUploadAndDrawCall) {
    const Handle<Image> coin = picture("r");
    for (int x = 0; x < 200; ++x) world.spawn(Transform{{x, 0}}, Sprite{.image = coin, .origin = {0, 0}});
    shot(50);
    EXPECT_EQ(renderer.stats().quads, 50U);
    EXPECT_EQ(renderer.stats().uploads, 1U);
    EXPECT_EQ(renderer.stats().draw_calls, 1U);
}

TEST_F(Sprites, EveryComponentOfOursGoesIntoASnapshot) {
    const Entity hero = animate({.sheet = sheet()});
    world.spawn(Text{}, Hitbox{}, Level{}, AnimatedTile{}, Camera::hud());
    EXPECT_EQ(shot(1), "r");
    const Result<Snapshot> before = world.snapshot();
    ASSERT_TRUE(before) << before.error().message;
    world.despawn(hero);
    world.restore(*before);
    EXPECT_EQ(shot(1), "r");
}

TEST_F(Sprites, AnAnimationAdvancesWithStepsAndPlayingTheSameTagDoesNotRestartIt) {
    const Entity entity = animate({.sheet = sheet(), .speed = 2});
    end_step(world, 0.06F);
    EXPECT_EQ(shot(1), "g");
    auto& animation = world.get<Animation>(entity);
    animation.play("end");
    EXPECT_EQ(shot(1), "b");
    end_step(world, 0.06F);
    animation.play("end");
    EXPECT_EQ(shot(1), "w");
    end_step(world, 0.05F);
    EXPECT_EQ(shot(1), "b");
    EXPECT_FALSE(animation.finished());
}

TEST_F(Sprites, AnAnimationPlayedOnceFinishesOnItsLastFrame) {
    const Entity entity = animate({.sheet = sheet(), .tag = "end", .repeats = 1});
    end_step(world, 0.25F);
    EXPECT_TRUE(world.get<Animation>(entity).finished());
    EXPECT_EQ(shot(1), "w");
}

TEST_F(Sprites, AMisspeltTagIsReportedOnceWithTheRightOnes) {
    animate({.sheet = sheet(), .tag = "edn"});
    shot(1);
    EXPECT_EQ(shot(1), "r");
    EXPECT_THAT(logged, ElementsAre("sheet: there is no tag \"edn\". It has: \"end\""));
}

TEST_F(Sprites, ATrimmedAndRotatedFrameLandsWhereTheArtistDrewIt) {
    const SheetFrame frame{.source = {0, 0, 1, 2}, .rotated = true, .offset = {1, 1}, .size = {4, 2}};
    const Entity entity = world.spawn(
        Transform{{2, 1}}, Animation{assets.insert("turned", SpriteSheet{.image = picture("r/g"), .frames = {frame}})});
    EXPECT_EQ(shot(4, 2), "..../.rg.");
    world.get<Sprite>(entity).flip_x = true;
    EXPECT_EQ(shot(4, 2), "..../.gr.");
}

TEST_F(Sprites, ASheetThatFailedIsAPlaceholderAndCountsAsFinished) {
    const Entity entity = animate({.sheet = assets.load_now<SpriteSheet>("gone")});
    EXPECT_THAT(shot(40), AllOf(HasSubstr("m"), HasSubstr("k")));
    EXPECT_TRUE(world.get<Animation>(entity).finished());
}

TEST_F(Sprites, TextIsPlacedByItsOriginAndGrowsByItsShadowOrOutline) {
    const Entity label = world.spawn(Transform{{30, 20}}, Text{.text = "HI"});
    const Rect plain = ink(60, 40);
    ASSERT_FALSE(plain.empty());
    auto& text = world.get<Text>(label);

    text.shadow = blue;
    EXPECT_EQ(ink(60, 40), (Rect{plain.x, plain.y, plain.width + 1, plain.height + 1}));
    text = {.text = "HI", .outline = blue};
    EXPECT_EQ(ink(60, 40), (Rect{plain.x - 1, plain.y - 1, plain.width + 2, plain.height + 2}));
    text = {.text = "HI", .origin = {1, 1}};
    const glm::vec2 size = measure_text(Font{}, "HI");
    EXPECT_EQ(ink(60, 40), (Rect{plain.x - size.x, plain.y - size.y, plain.width, plain.height}));
}

TEST_F(Sprites, ATextsIconsCountInItsOriginAndItsSpansTakeItsGroupsTint) {
    const Handle<Image> icon = assets.insert("icon", Image::filled(4, 10, Color{}));
    world.spawn(Transform{{30, 20}}, DrawGroup{.tint = {0, 255, 255}},
                Text{.text = "?|",
                     .origin = {1, 0},
                     .spans = {{.begin = 0, .end = 1, .icon = icon}, {1, 2, Color{255, 0, 255}}}});
    EXPECT_EQ(ink(60, 40), (Rect{24, 20, 5, 10}));
    const Image picture = capture({.pixels = {60, 40}});
    EXPECT_EQ(picture.at(24, 24), (Color{0, 255, 255}));
    EXPECT_EQ(picture.at(28, 24), blue);
}

}  // namespace
}  // namespace scene_test

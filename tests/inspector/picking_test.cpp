#include <numbers>

#include "inspector/driver.hpp"
#include "support/scoped_variable.hpp"

namespace kitloft {
namespace {

/// The picture is twice the logical size, and (640, 480) is its middle.
class Picking : public testing::Test, public Driver {
protected:
    Picking() : Driver(options()) { toggle(); }

    static AppOptions options() {
        AppOptions options = usual_options();
        options.logical_size = {640, 480};
        return options;
    }

    Entity pick(glm::vec2 pixel) {
        frames();
        click(pixel);
        return inspector.selected();
    }

    World& world = app->world();
};

TEST_F(Picking, TheFrontSpriteIsTakenFirstAndClickingAgainGoesBehindIt) {
    const Entity front = world.spawn(Transform{{100, 200}}, Sprite{.size = {20, 20}, .layer = 1});
    const Entity back = world.spawn(Transform{{100, 200}}, Sprite{.size = {60, 60}});
    world.spawn(Transform{{100, 200}}, Sprite{.size = {60, 60}, .layer = 2, .visible = false});
    EXPECT_EQ(pick({200, 400}), front);
    EXPECT_EQ(pick({200, 400}), back);
    EXPECT_EQ(pick({200, 400}), front);
    EXPECT_EQ(pick({250, 400}), back);
    EXPECT_EQ(pick({270, 400}), Entity{});
}

TEST_F(Picking, ItGoesThroughTheCameraAndTheHudDoesNotScroll) {
    world.spawn(Transform{{5000, 5000}}, Camera{.zoom = 2});
    const Entity plank = world.spawn(Transform{{4950, 5000}, std::numbers::pi_v<float> / 2}, Sprite{.size = {40, 4}});
    const Entity score = world.spawn(Transform{{50, 150}}, Text{.text = "Score", .layer = hud_layer});
    EXPECT_EQ(pick({440, 410}), plank);
    EXPECT_EQ(pick({510, 480}), Entity{});
    EXPECT_EQ(pick({106, 306}), score);
}

TEST_F(Picking, ItGoesThroughATargetIfNoCameraShowsTheWorldOnTheScreen) {
    world.spawn(Transform{{5000, 5000}}, Camera{.target = RenderTarget{{320, 240}}});
    const Entity crate = world.spawn(Transform{{4950, 5000}}, Sprite{.size = {10, 10}});
    const Entity unseen = world.spawn(Transform{{100, 200}}, Sprite{.size = {20, 20}});
    const Entity score = world.spawn(Transform{{50, 150}}, Text{.text = "Score", .layer = hud_layer});
    EXPECT_EQ(pick({425, 495}), crate);
    EXPECT_EQ(pick({200, 400}), Entity{});
    EXPECT_EQ(pick({106, 306}), score);

    world.spawn(Camera{.screen_space = true});
    EXPECT_EQ(pick({425, 495}), Entity{});
    EXPECT_EQ(pick({200, 400}), unseen);
}

TEST_F(Picking, ModelsAreHitThroughATargetIfNoCameraDrawsOnTheScreen) {
    const Handle<Model> wedge = app->assets().insert(
        "wedge", Model::from_mesh({.vertices = {{{-1, -1, 0}}, {{1, -1, 0}}, {{-1, 1, 0}}}, .indices = {0, 1, 2}}));
    world.spawn(Transform3d{{0, 0, 10}}, Camera3d{.target = RenderTarget{{320, 240}}});
    const Entity model = world.spawn(Transform3d{}, ModelInstance{wedge});
    EXPECT_EQ(pick({600, 520}), model);
    EXPECT_EQ(pick({540, 520}), Entity{});

    world.spawn(Transform3d{{100, 0, 10}}, Camera3d{});
    EXPECT_EQ(pick({600, 520}), Entity{});
}

TEST_F(Picking, TransparentPixelsLetTheClickThrough) {
    Image half = Image::filled(2, 1);
    half.at(0, 0) = {};
    const Entity back = world.spawn(Transform{{100, 200}}, Sprite{.size = {60, 60}});
    const Entity front = world.spawn(
        Transform{{100, 200}}, Sprite{.image = app->assets().insert("half", half), .size = {60, 60}, .flip_x = true});
    EXPECT_EQ(pick({230, 400}), front);
    EXPECT_EQ(pick({170, 400}), back);
}

TEST_F(Picking, APatternIsSolidThroughoutAndAFadedFamilyLetsTheClickThrough) {
    const Entity back = world.spawn(Transform{{100, 200}}, Sprite{.size = {60, 60}});
    Image half = Image::filled(2, 1);
    half.at(0, 0) = {};
    const Entity fence = world.spawn(Transform{{100, 200}},
                                     Sprite{.image = app->assets().insert("half", half), .size = {60, 60}}, Tiling{});
    EXPECT_EQ(pick({230, 400}), fence);
    world.add(fence, DrawGroup{.tint = {255, 255, 255, 0}});
    EXPECT_EQ(pick({170, 400}), back);
}

TEST_F(Picking, ModelsAreHitByTheirTrianglesTheNearestFirst) {
    const Handle<Model> wedge = app->assets().insert(
        "wedge", Model::from_mesh({.vertices = {{{-1, -1, 0}}, {{1, -1, 0}}, {{-1, 1, 0}}}, .indices = {0, 1, 2}}));
    world.spawn(Transform3d{{0, 0, 10}}, Camera3d{});
    const Entity distant =
        world.spawn(Transform3d{.position = {5, 5, -5}, .scale = glm::vec3{20}}, ModelInstance{wedge});
    const Entity close = world.spawn(Transform3d{}, ModelInstance{wedge});
    world.spawn(Transform3d{{0, 0, 20}}, ModelInstance{wedge});
    // At the near wedge, a unit is 88 pixels.
    EXPECT_EQ(pick({600, 520}), close);
    EXPECT_EQ(pick({680, 440}), distant);
    EXPECT_EQ(pick({570, 420}), close);
    EXPECT_EQ(pick({540, 520}), distant);
}

TEST_F(Picking, TheGameGetsClicksOnlyWhenPickingIsOffAndNeverThoseOnAPanel) {
    int clicks = 0;
    app->on_step([&] { clicks += app->input().pressed(MouseButton::left) ? 1 : 0; });
    world.spawn(Transform{{100, 200}}, Sprite{.size = {20, 20}});
    click({400, 400});
    click("Pick");
    click({200, 400});
    click("Step");
    click("Resume");
    EXPECT_EQ(clicks, 1);
    EXPECT_EQ(inspector.selected(), Entity{});
}

TEST(Outline, TheSelectionAndThumbnailsReachRealPixels) {
#ifdef __linux__
    const support::ScopedVariable video_driver{"SDL_VIDEODRIVER", "offscreen"};
#endif
    AppOptions options = Driver::usual_options();
    options.display = Display::hidden;
    options.window.size = {800, 400};
    const Driver driver{options};
    constexpr Color pink{250, 10, 200};
    const Handle<Image> image = driver.app->assets().insert("pink.png", Image::filled(8, 8, pink));
    const Entity box = driver.app->world().spawn(Transform{{100, 250}}, Sprite{.size = {40, 40}, .tint = {0, 0, 255}});
    driver.toggle();
    driver.inspector.select(box);
    driver.frames();

    const Image picture = *driver.app->screenshot();
    EXPECT_EQ(picture.at(80, 250), (Color{255, 200, 88}));
    EXPECT_EQ(picture.at(100, 250), (Color{0, 0, 255}));
    EXPECT_EQ(picture.at(22, static_cast<int>(driver.find("pink.png").y)), pink);
}

}  // namespace
}  // namespace kitloft

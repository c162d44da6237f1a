#include <chrono>
#include <cmath>
#include <limits>
#include <random>

#include <gmock/gmock.h>

#include "draw/device.hpp"
#include "draw/pictures.hpp"

namespace drawing_test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class Rendering : public testing::Test, protected Pictures {
protected:
    /// Whether an upload fits a time allowance depends on the machine, so a test that wants one sets it to zero.
    void restart(RendererOptions options) {
        options.upload_allowance = RendererOptions::unlimited;
        options.log = log();
        renderer = make_null_renderer(options);
    }

    RenderStats frame() {
        EXPECT_TRUE(renderer.render(list, {100, 100}));
        list.reset();
        return renderer.stats();
    }

    Renderer renderer = make_null_renderer({.upload_allowance = RendererOptions::unlimited, .log = log()});
    DrawList list;
};

TEST_F(Rendering, ReservedPagesAreMadeAtOnceFilledFirstAndKept) {
    restart({.atlas_size = 32, .reserved_atlas_pages = 2});
    EXPECT_EQ(renderer.stats().textures, 2U);
    for (const auto& [images, pages] : {std::pair{8, 2U}, {9, 3U}, {0, 2U}}) {
        for (int at = 0; at < images; ++at) list.preload(add(Image::filled(16, 16)));
        EXPECT_EQ(frame().textures, pages);
        assets->update();
    }
}

TEST_F(Rendering, ManyHoldersOfOneImageCostOneReadAndOneUpload) {
    files->write("coin", "y");
    std::vector<Handle<Image>> coins(200);
    for (Handle<Image>& coin : coins) coin = assets->load<Image>("coin");
    assets->wait();
    for (int round = 0; round < 3; ++round) {
        for (const Handle<Image>& coin : coins) list.image(coin, {});
        EXPECT_EQ(frame().quads, 200U);
    }
    EXPECT_EQ(files->reads("coin"), 1U);
    EXPECT_EQ(renderer.stats().uploads, 1U);
}

TEST_F(Rendering, SpritesShapesTextFiltersBlendsAndViewsShareOneDrawCall) {
    std::vector<Handle<Image>> images;
    for (const int side : {1, 16, 16, 32, 64, 100, 1025, 1030}) images.push_back(add(Image::filled(side, 4)));
    std::mt19937 random{1};
    for (int sprite = 0; sprite < 20'000; ++sprite) {
        list.image(images[random() % 8], {},
                   {.filter = static_cast<Filter>(random() % 2), .blend = static_cast<Blend>(random() % 2)});
    }
    list.set_view({Affine::scale({2, 2})});
    list.fill_rect({0, 0, 5, 5});
    list.push_clip({0, 0, 1, 1});
    list.pop_clip();
    list.text("abba", {});
    const RenderStats stats = frame();
    EXPECT_EQ(stats.draw_calls, 1U);
    EXPECT_EQ(stats.quads, 20'004U);
    EXPECT_EQ(stats.triangles, 40'010U);
    EXPECT_EQ(stats.uploads, 8U);
    EXPECT_EQ(stats.glyph_uploads, 2U);
    EXPECT_EQ(stats.textures, 3U);
    EXPECT_EQ(stats.texture_bytes, 4U * (2048 * 2048 + 1025 * 4 + 1030 * 4));
}

TEST_F(Rendering, AThousandImagesInOneListAreToldApart) {
    std::vector<Handle<Image>> images(1000);
    for (Handle<Image>& image : images) image = add("r");
    for (int round = 0; round < 2; ++round) {
        for (const Handle<Image>& image : images) list.image(image, {});
    }
    EXPECT_EQ(frame().uploads, 1000U);
}

TEST_F(Rendering, ImagesOfTwoAssetsAreToldApart) {
    Pictures other;
    list.image(add("r"), {});
    list.image(other.add("g"), {});
    EXPECT_EQ(frame().uploads, 2U);
}

TEST_F(Rendering, WhatIsOutOfSightIsNeitherDrawnNorUploaded) {
    const Handle<Image> image = add("rr rr");
    for (const Rect viewport : {Rect{}, Rect{0, 0, 100, 100}}) {
        list.set_view({{}, viewport});
        for (const glm::vec2 at : {glm::vec2{-2, 0}, {0, -2}, {100, 0}, {0, 100}}) {
            list.image(image, Affine::move(at));
            list.image_parts(image, std::array{ImagePart{{}, {at.x, at.y, 2, 2}}});
            list.fill_rect({at.x, at.y, 2, 2});
        }
        const RenderStats stats = frame();
        EXPECT_EQ(stats.draw_calls, 0U);
        EXPECT_EQ(stats.uploads, 0U);
    }
    list.image(image, Affine::move({-1.5F, 99.5F}));
    EXPECT_EQ(frame().quads, 1U);
}

TEST_F(Rendering, NumbersThatAreNotFiniteDrawNothing) {
    const Handle<Image> image = add("r");
    for (const float bad : {std::nanf(""), std::numeric_limits<float>::infinity()}) {
        list.image(image, Affine::move({bad, 0}));
        list.image_in(image, {0, 0, 5, bad});
        list.image_in(image, {0, 0, 5, 5}, {.source = {0, 0, bad, 1}});
        list.fill_circle({5, 5}, bad);
        list.line({0, 0}, {5, 5}, {.thickness = bad});
        list.fill_polygon(std::array<glm::vec2, 4>{{{0, 0}, {5, 0}, {bad, 5}, {0, 5}}});
        list.text("x", Affine::scale({bad, 1}));
        list.push_clip({bad, 0, 5, 5});
        list.fill_rect({0, 0, 5, 5});
        EXPECT_EQ(frame().triangles, 0U);
    }
}

TEST_F(Rendering, AMinimisedWindowDrawsNothing) {
    list.clear({});
    list.fill_rect({-5, -5, 10, 10});
    EXPECT_TRUE(renderer.render(list, {0, 0}));
    EXPECT_EQ(renderer.stats().draw_calls, 0U);
    EXPECT_FALSE(renderer.read_screen({0, 0}));
}

TEST_F(Rendering, ASpentAllowanceLetsOneUploadThroughEachFrameButNeverHoldsUpACapture) {
    renderer.set_upload_allowance(0us);
    const std::array images{add("r"), add("g"), add("b"), add("y")};
    for (const Handle<Image>& image : images) list.image(image, {});
    for (std::size_t shown = 1; shown <= 2; ++shown) {
        ASSERT_TRUE(renderer.render(list, {1, 1}));
        EXPECT_EQ(renderer.stats().quads, shown);
        EXPECT_EQ(renderer.stats().waiting, 4 - shown);
    }
    ASSERT_TRUE(renderer.capture(list, {1, 1}));
    EXPECT_EQ(renderer.stats().quads, 4U);
    EXPECT_EQ(renderer.stats().waiting, 0U);
    EXPECT_EQ(renderer.stats().textures, 1U);
}

TEST_F(Rendering, AReloadThatMustWaitShowsTheOldVersion) {
    files->write("hero", "r");
    const Handle<Image> hero = assets->load_now<Image>("hero");
    list.preload(hero);
    EXPECT_EQ(frame().uploads, 1U);

    renderer.set_upload_allowance(0us);
    save("hero", "gg");
    list.preload(add("w"));
    list.image(hero, {});
    const RenderStats stats = frame();
    EXPECT_EQ(stats.quads, 1U);
    EXPECT_EQ(stats.waiting, 1U);
    list.image(hero, {});
    EXPECT_EQ(frame().uploads, 3U);
}

TEST_F(Rendering, GpuTexturesAreFreedWithTheirAssetsAndTargets) {
    {
        const RenderTarget target{{8, 8}};
        const Handle<Font> font = assets->insert("font", Font{});
        list.image(add("r"), {});
        list.image(add(Image::filled(2000, 1)), {});
        list.image(target, {});
        list.text(font, "a", {});
        frame();
        EXPECT_EQ(frame().images, 2U);
        EXPECT_EQ(renderer.stats().textures, 3U);
    }
    assets->update();
    const RenderStats stats = frame();
    EXPECT_EQ(stats.images, 0U);
    EXPECT_EQ(stats.textures, 0U);
    EXPECT_EQ(stats.texture_bytes, 0U);
}

TEST_F(Rendering, TexturesCountInTheBudgetOfTheirAssetsUntilEitherGoes) {
    const Handle<Image> small = assets->insert("small", Image::filled(10, 10), 400);
    Handle<Image> large = assets->insert("large", Image::filled(2000, 1), 8000);
    assets->set_budget_bytes(10'000);
    list.image(small, {});
    list.image(large, {});
    frame();
    EXPECT_EQ(assets->stats().device_bytes, 8400U);

    *small = Image::filled(5, 5);
    assets->mark_changed(small);
    large.reset();
    assets->update();
    EXPECT_EQ(assets->stats().loaded, 1U);
    list.image(small, {});
    EXPECT_EQ(frame().images, 1U);
    EXPECT_EQ(assets->stats().device_bytes, 100U);
    restart({});
    EXPECT_EQ(assets->stats().device_bytes, 0U);
}

TEST_F(Rendering, AtlasSpaceIsUsedAgain) {
    restart({.atlas_size = 128});
    const Handle<Image> kept = add("r");
    for (int round = 0; round < 200; ++round) {
        list.image(kept, {});
        list.image(add(Image::filled(10 + round % 50, 64 - round % 40)), {});
        ASSERT_EQ(frame().textures, 1U);
        assets->update();
    }
}

TEST_F(Rendering, AnImageWithTheWrongNumberOfPixelsIsLoggedOnceAndAnEmptyOneDrawsNothing) {
    const Handle<Image> wrong = assets->insert("wrong", Image{4, 4, {Color{}}});
    const Handle<Image> empty = add(Image{});
    for (int round = 0; round < 2; ++round) {
        list.image(wrong, {});
        list.image_in(empty, {0, 0, 5, 5});
        EXPECT_EQ(frame().quads, 1U);
    }
    EXPECT_THAT(messages, ElementsAre(HasSubstr("wrong cannot be drawn: it has 1 pixels, but says it is 4 x 4")));
}

TEST_F(Rendering, ABadTargetIsAnErrorAndTheRestIsStillDrawn) {
    const RenderTarget target{{8, 8}};
    list.image(target, {});
    list.fill_rect({0, 0, 1, 1});
    EXPECT_THAT(renderer.render(list, target).error().message, HasSubstr("into itself"));
    EXPECT_EQ(renderer.stats().triangles, 2U);

    list.reset();
    list.push_target(RenderTarget{{0, 8}});
    list.fill_rect({0, 0, 1, 1});
    list.pop_target();
    list.fill_rect({0, 0, 1, 1});
    EXPECT_THAT(renderer.render(list, {8, 8}).error().message, HasSubstr("0 x 8"));
    EXPECT_EQ(renderer.stats().triangles, 2U);
    EXPECT_FALSE(renderer.read_pixels(RenderTarget{}));
}

TEST_F(Rendering, MisuseOfAListStopsWithAMessage) {
    EXPECT_DEATH(list.pop_clip(), "pop_clip: no clip");
    EXPECT_DEATH(list.pop_target(), "pop_target: no target");
    EXPECT_DEATH(list.push_target({}), "the target is empty");
    const std::array<DrawVertex, 4> vertices{};
    EXPECT_DEATH(list.triangles(vertices), "4 corners");
    EXPECT_DEATH(list.triangles(vertices, std::array<std::uint32_t, 3>{0, 1, 4}), "index 4 names none of the 4");
}

/// Writes down what is done to textures.
class Diary final : public detail::RenderDevice {
public:
    explicit Diary(std::vector<std::string>& events) : events_(events) {}
    ~Diary() override { events_.emplace_back("close"); }
    [[nodiscard]] int size_limit() const noexcept override { return 64; }
    void begin() noexcept override {}
    void end() noexcept override {}
    Result<detail::TextureId> create_texture(glm::ivec2, bool) override {
        events_.emplace_back("create");
        return 1U;
    }
    void destroy_texture(detail::TextureId) noexcept override { events_.emplace_back("destroy"); }
    void upload(detail::TextureId, detail::PixelBox, std::span<const Color>) override {
        events_.emplace_back("upload");
    }
    Result<detail::MeshId> create_mesh(const ModelMesh&) override { return 1U; }
    void destroy_mesh(detail::MeshId) noexcept override {}
    Result<detail::TextureId> create_surface(const Image&) override { return 1U; }
    void destroy_surface(detail::TextureId) noexcept override {}
    Result<void> draw(const detail::Frame&) override { return {}; }
    void read(detail::Texture, std::span<Color>) override {}

private:
    std::vector<std::string>& events_;
};

TEST_F(Rendering, AHandleKeptPastTheRenderersEndCostsOneDestroyBeforeItAndNoCallAfter) {
    std::vector<std::string> events;
    renderer = Renderer{std::make_unique<Diary>(events), {}};
    Handle<Image> image = add("r");
    list.image(image, {});
    frame();
    restart({});
    image.reset();
    assets->update();
    assets.reset();
    EXPECT_THAT(events, ElementsAre("create", "upload", "destroy", "close"));
}

}  // namespace
}  // namespace drawing_test

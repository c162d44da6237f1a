#include <limits>

#include <gmock/gmock.h>

#include <kitloft/draw_gl.hpp>
#include <kitloft/draw_sdl.hpp>
#include <kitloft/media/model.hpp>

#include "draw/renderer_suite.hpp"
#include "sdl/window.hpp"

namespace drawing_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

sdl_test::Window& window_in(void* device) {
    return *static_cast<sdl_test::Window*>(device);
}

Result<Renderer> make_in(void* device, const RendererOptions& options) {
    return make_sdl_renderer(window_in(device).renderer, options);
}

std::shared_ptr<void> open_opengl() {
    return std::make_shared<sdl_test::Window>("opengl");
}
std::shared_ptr<void> open_software() {
    return std::make_shared<sdl_test::Window>("software");
}

class SdlRenderer : public Pixels {
protected:
    SDL_Renderer* users() { return window_in(device.get()).renderer; }

    /// The real pixels in the corner of the viewport.
    std::string screen(int width, int height) { return text_of(*renderer->read_screen({width, height})); }

    void wipe() {
        SDL_SetRenderDrawColor(users(), 0, 0, 0, 255);
        SDL_RenderClear(users());
    }

    void set_view(const SDL_Rect* viewport, float scale, const SDL_Rect* clip) {
#if KITLOFT_SDL_VERSION == 2
        SDL_RenderSetScale(users(), scale, scale);
        SDL_RenderSetViewport(users(), viewport);
        SDL_RenderSetClipRect(users(), clip);
#else
        SDL_SetRenderScale(users(), scale, scale);
        SDL_SetRenderViewport(users(), viewport);
        SDL_SetRenderClipRect(users(), clip);
#endif
    }

    auto state() {
        SDL_Rect view{};
        SDL_Rect clip{};
        SDL_FPoint scale{};
        SDL_Color paint{};
        SDL_BlendMode blend{};
#if KITLOFT_SDL_VERSION == 2
        SDL_RenderGetViewport(users(), &view);
        SDL_RenderGetClipRect(users(), &clip);
        SDL_RenderGetScale(users(), &scale.x, &scale.y);
#else
        SDL_GetRenderViewport(users(), &view);
        SDL_GetRenderClipRect(users(), &clip);
        SDL_GetRenderScale(users(), &scale.x, &scale.y);
#endif
        SDL_GetRenderDrawColor(users(), &paint.r, &paint.g, &paint.b, &paint.a);
        SDL_GetRenderDrawBlendMode(users(), &blend);
        return std::tuple{SDL_GetRenderTarget(users()), scale.x, scale.y, blend,
                          std::vector<int>{view.x, view.y, view.w, view.h, clip.x, clip.y, clip.w, clip.h, paint.r,
                                           paint.g, paint.b, paint.a}};
    }
};

INSTANTIATE_TEST_SUITE_P(, Pixels, testing::Values(BackEnd{"OpenGL", open_opengl, make_in}));
INSTANTIATE_TEST_SUITE_P(, SdlRenderer,
                         testing::Values(BackEnd{"OpenGL", open_opengl, make_in},
                                         BackEnd{"Software", open_software, make_in}));

TEST_P(SdlRenderer, ItDrawsThroughTheUsersViewAndLeavesTheirStateAsItWas) {
    SDL_Texture* own = SDL_CreateTexture(users(), SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, 32, 32);
    for (SDL_Texture* target : {static_cast<SDL_Texture*>(nullptr), own}) {
        SDL_SetRenderTarget(users(), target);
        wipe();
        const SDL_Rect viewport{1, 0, 8, 8};
        const SDL_Rect clip{0, 0, 3, 1};
        set_view(&viewport, 2, &clip);
        SDL_SetRenderDrawColor(users(), 1, 2, 3, 4);
        SDL_SetRenderDrawBlendMode(users(), SDL_BLENDMODE_MOD);
        const auto before = state();

        restart({});
        const RenderTarget layer{{2, 2}};
        list.clear(color('w'));
        list.push_target(layer);
        list.image(add("rg by"), {});
        list.pop_target();
        list.image(layer, {});
        ASSERT_TRUE(renderer->render(list, {8, 8}));
        EXPECT_EQ(screen(7, 3), "rrggwwk rrggwwk kkkkkkk");
        EXPECT_EQ(shot(3, 2), "rgw byw");
        restart({});
        EXPECT_EQ(state(), before);

        set_view(nullptr, 1, nullptr);
        EXPECT_EQ(screen(4, 1), "kkrr");
    }
    SDL_DestroyTexture(own);
}

TEST_P(SdlRenderer, TheUsersOwnDrawingKeepsItsPlaceInTheOrderAndIsNotClipped) {
    wipe();
    list.push_clip({0, 0, 2, 1});
    list.image(add("rgb"), {});
    ASSERT_TRUE(renderer->render(list, {64, 64}));
    EXPECT_EQ(screen(3, 1), "rgk");
    SDL_SetRenderDrawColor(users(), 255, 255, 0, 255);
    const SDL_FRect area{1, 0, 2, 1};
#if KITLOFT_SDL_VERSION == 2
    SDL_RenderFillRectF(users(), &area);
#else
    SDL_RenderFillRect(users(), &area);
#endif
    EXPECT_EQ(screen(3, 1), "ryy");
}

TEST_P(SdlRenderer, ALogicalSizeIsTheScreensSize) {
#if KITLOFT_SDL_VERSION == 2
    SDL_RenderSetLogicalSize(users(), 32, 16);
#else
    SDL_SetRenderLogicalPresentation(users(), 32, 16, SDL_LOGICAL_PRESENTATION_LETTERBOX);
#endif
    wipe();
    list.image(add("rg"), {});
    ASSERT_TRUE(renderer->render(list, {32, 16}));
    EXPECT_EQ(screen(5, 3), "rrggk rrggk kkkkk");
}

TEST_P(SdlRenderer, OneImageCanBeDrawnWithBothFiltersInOneFrame) {
    const Handle<Image> image = add("rg");
    list.image_in(image, {0, 0, 8, 1});
    list.image_in(image, {0, 1, 8, 1}, {.filter = Filter::linear});
    list.image_in(image, {0, 2, 8, 1});
    const std::string rows = shot(8, 3);
    const bool filters = std::string_view{GetParam().name} != "Software";
    EXPECT_EQ(rows, filters ? "rrrrgggg rr????gg rrrrgggg" : "rrrrgggg rrrrgggg rrrrgggg");
}

TEST_P(SdlRenderer, PartsOfASheetAreWholeAndAloneWhicheverWayTheyFace) {
    const Handle<Image> sheet = add("mmmmm mrgbm mywkm mmmmm");
    for (const int atlas_size : {1, 2048}) {
        restart({.atlas_size = atlas_size});
        list.image(sheet, {}, {.source = {1, 1, 3, 2}});
        list.image(sheet, Affine::move({3, 0}), {.source = {1, 1, 3, 2}, .mirror = {.horizontal = true}});
        list.image(sheet, Affine::move({6, 0}), {.source = {3, 2, 2, 2}});
        EXPECT_EQ(shot(8, 2), "rgbbgrkm ywkkwymm");
    }
}

TEST_P(SdlRenderer, ASoftwareDriverFillsSmallerPagesOneAFrameWithTheSamePixels) {
    if (std::string_view{GetParam().name} != "Software") GTEST_SKIP() << "OpenGL may have a graphics card";
    using namespace std::chrono_literals;
    const std::vector<Handle<Image>> images{add(Image::filled(1022, 1022, color('r'))),
                                            add(Image::filled(1022, 600, color('g'))), add("b")};
    const auto draw_all = [&] {
        for (float x = 0; const Handle<Image>& image : images) list.image_in(image, {x++, 0, 1, 1});
    };
    for (const auto& [allowance, mebibytes] : {std::pair{9ms, 16U}, {5ms, 8U}, {2ms, 4U}}) {
        restart({});
        renderer->set_upload_allowance(allowance);
        list.preload(images[2]);
        ASSERT_TRUE(renderer->render(list, {3, 1}));
        EXPECT_EQ(renderer->stats().texture_bytes, mebibytes << 20U);
        list.reset();
    }
    // However quick the frame's first upload is, a page does not fit in what it leaves of the allowance.
    list.preload(add("w"));
    draw_all();
    ASSERT_TRUE(renderer->render(list, {3, 1}));
    EXPECT_EQ(renderer->stats().waiting, 2U);
    EXPECT_EQ(renderer->stats().textures, 1U);
    ASSERT_TRUE(renderer->render(list, {3, 1}));
    EXPECT_EQ(renderer->stats().textures, 2U);
    EXPECT_EQ(shot(3, 1), "rgb");
}

TEST_P(SdlRenderer, ATileWhoseAxesAreSwappedFacesTheRightWay) {
    Image tile = Image::filled(16, 16, color('r'));
    for (int at = 0; at < 64; ++at) tile.at(8 + at % 8, at / 8) = color('g');
    const Handle<Image> image = add(tile);
    for (const bool horizontal : {false, true}) {
        list.image(image, {}, {.mirror = {.horizontal = horizontal, .diagonal = true}});
        const Image drawn = capture(16, 16);
        EXPECT_EQ(drawn.at(horizontal ? 12 : 3, 12), color('g'));
        EXPECT_EQ(drawn.at(12, 3), color('r'));
    }
}

TEST_P(SdlRenderer, MultiplyingByWhiteChangesNothingHoweverFaded) {
    list.clear({100, 100, 100, 255});
    list.image(add("w"), {}, {.tint = {255, 255, 255, 128}, .blend = Blend::multiply});
    EXPECT_TRUE(close_to(capture(1, 1).at(0, 0), {100, 100, 100, 255}));
}

TEST_P(SdlRenderer, VastAndUndefinedShapesDoNoHarm) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    list.fill_rect({-1e6F, -1e6F, 2e6F, 2e6F}, {color('r')});
    list.triangles(add("g"), std::array<DrawVertex, 3>{{{{0, 0}, {nan, 0}}, {{9, 0}}, {{0, nan}}}},
                   std::array<std::uint32_t, 3>{0, 1, 2});
    list.triangles(std::array<DrawVertex, 3>{{{{-1, 1}}, {{1e5F, 1}}, {{-1, 1e5F}}}}, {}, {.tint = color('b')});
    EXPECT_EQ(shot(2, 2), "rr bb");
}

TEST_P(SdlRenderer, ModelsAndEffectsAreLeftOutAndSaidOnce) {
    gl::add_effect_loader(*assets);
    files->write("blue.glsl", "vec4 effect(vec2 uv) { return vec4(0, 0, 1, 1); }");
    const Effect effect = gl::make_effect(assets->load_now<gl::EffectCode>("blue.glsl"));
    ModelMesh mesh{.vertices = {{{-1, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}}, .indices = {0, 1, 2}};
    const Handle<Model> model = assets->insert("ship.obj", Model::from_mesh(std::move(mesh)));
    for (int frame = 0; frame < 2; ++frame) {
        list.begin_3d({});
        list.models(model, std::array{ModelCopy{}});
        list.end_3d();
        list.set_effect(effect);
        list.image(add("r"), {});
        EXPECT_EQ(shot(2, 2), "r. ..");
    }
    EXPECT_THAT(messages, ElementsAre(HasSubstr("ship.obj cannot be drawn: SDL's renderer draws only in 2D"),
                                      HasSubstr("takes no shaders")));
}

TEST_P(SdlRenderer, ItMayOutliveTheUsersRenderer) {
    list.image(add("r"), {});
    ASSERT_TRUE(renderer->render(list, {64, 64}));
    window_in(device.get()).close_renderer();
    const Result<void> drawn = renderer->render(list, {64, 64});
    ASSERT_FALSE(drawn);
    EXPECT_THAT(drawn.error().message, HasSubstr("has been destroyed"));
    SDL_ClearError();
    renderer.reset();
    EXPECT_THAT(SDL_GetError(), testing::Not(HasSubstr("texture")));
}

TEST(MakeSdlRenderer, ANullRendererIsAnError) {
    const Result<Renderer> renderer = make_sdl_renderer(nullptr);
    ASSERT_FALSE(renderer);
    EXPECT_THAT(renderer.error().message, HasSubstr("SDL_GetError"));
}

}  // namespace
}  // namespace drawing_test

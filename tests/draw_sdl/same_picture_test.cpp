#include <kitloft/draw_gl.hpp>
#include <kitloft/draw_sdl.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/scene.hpp>

#include "draw/renderer_suite.hpp"
#include "sdl/window.hpp"

namespace drawing_test {
namespace {

/// A level with foxes and text in it: flipped, tinted, rotated, filtered and glowing.
class SamePicture : public testing::Test {
protected:
    SamePicture() {
        add_format_loaders(assets);
        EXPECT_TRUE(assets.mount(KITLOFT_SOURCE_DIR));
        world.spawn(Level{.map = assets.load<TileMap>("examples/platformer/assets/levels/title.tmx")});
        const Handle<Image> fox = assets.load<Image>("examples/platformer/assets/sprites/fox.png");
        for (int at = 0; at < 16; ++at) {
            const glm::vec2 place{glm::ivec2{40 + at % 8 * 44, 160 + at / 8 * 44}};
            world.spawn(Transform{.position = place, .rotation = at < 8 ? 0 : 0.4F * static_cast<float>(at)},
                        Sprite{.image = fox,
                               .source = {32 * static_cast<float>(at), 0, 32, 32},
                               .flip_x = at % 2 == 1,
                               .flip_y = at % 4 >= 2,
                               .tint = at % 3 == 0 ? Color{120, 255, 200, 170} : Color{},
                               .filter = at % 8 >= 4 ? Filter::linear : Filter::nearest,
                               .blend = at % 5 == 4 ? Blend::additive : Blend::alpha});
        }
        world.spawn(Transform{.position = {8, 8}},
                    Text{.text = "Coins: 12", .outline = color('k'), .layer = hud_layer});
        world.spawn(
            Transform{.position = {200, 112}, .rotation = 0.1F},
            Text{.text = "AVA", .font = assets.load<Font>("tests/formats/data/blocks.ttf"), .color = color('y')});
        camera = world.spawn(Camera{}, Transform{.position = {192, 212}});
        assets.wait();
        for (const AssetInfo& asset : assets.list()) EXPECT_EQ(asset.state, AssetState::ready) << asset.path;
    }

    Image drawn_by(Renderer renderer) {
        DrawList list;
        Painter{}.paint(world, list, {.pixels = {768, 432}, .logical = {384, 216}});
        return *renderer.capture(list, {768, 432});
    }

    Image drawn_by_opengl() {
        const sdl_test::Window window{nullptr};
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GLContext context = SDL_GL_CreateContext(window.window);
        Image image = drawn_by(*make_gl_renderer());
#if KITLOFT_SDL_VERSION == 2
        SDL_GL_DeleteContext(context);
#else
        SDL_GL_DestroyContext(context);
#endif
        return image;
    }

    /// The share of pixels that are more than three levels from OpenGL's.
    double share_unlike_opengl(const char* driver) {
        const Image wanted = drawn_by_opengl();
        const sdl_test::Window window{driver};
        const Image got = drawn_by(*make_sdl_renderer(window.renderer));
        std::size_t unlike = 0;
        std::size_t edges = 0;
        for (std::size_t at = 1; at < wanted.pixels.size(); ++at) {
            if (got.pixels[at] != wanted.pixels[at] && !close_to(got.pixels[at], wanted.pixels[at], 3)) ++unlike;
            if (wanted.pixels[at] != wanted.pixels[at - 1]) ++edges;
        }
        EXPECT_GT(edges, 10000U) << "the level is missing from the picture";
        return static_cast<double>(unlike) / static_cast<double>(wanted.pixels.size());
    }

    Assets assets;
    World world;
    Entity camera;
};

TEST_F(SamePicture, ALevelLooksAsItDoesInOpenGl) {
    EXPECT_LT(share_unlike_opengl("opengl"), 0.0002);
#ifdef __linux__
    EXPECT_LT(share_unlike_opengl("opengles2"), 0.0002);
#endif
}

TEST_F(SamePicture, SoDoesOneThatIsZoomedRotatedAndSmoothed) {
    world.get<Camera>(camera).zoom = 1.37F;
    world.get<Transform>(camera).rotation = 0.2F;
    world.each([](Level& level) { level.filter = Filter::linear; });
    EXPECT_LT(share_unlike_opengl("opengl"), 0.0005);
}

TEST_F(SamePicture, TheSoftwareRendererDiffersOnlyInWhatIsRotatedOrSmoothed) {
    EXPECT_LT(share_unlike_opengl("software"), 0.04);
    world.each([&](Entity entity, const Transform& transform) {
        if (transform.rotation != 0) world.despawn(entity);
    });
    world.each([](Sprite& sprite) { sprite.filter = Filter::nearest; });
    EXPECT_LT(share_unlike_opengl("software"), 0.0002);
}

}  // namespace
}  // namespace drawing_test

// Draws with Kitloft inside a program's own SDL and OpenGL loop. Save a file in assets/ to see it change.
// `drawing FILE.png` writes the first frame to that file and ends.

#include <array>
#include <cstdio>
#include <vector>

#include <epoxy/gl.h>
#include <glm/gtc/matrix_transform.hpp>
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <kitloft/assets.hpp>
#include <kitloft/draw_gl.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/gl.hpp>

using namespace kitloft;

namespace {

constexpr Rect brick{0, 0, 16, 16};
constexpr Rect gem{16, 0, 16, 16};
constexpr Color gold{255, 208, 96};

int fail(const Error& error) {
    std::fprintf(stderr, "%s\n", error.message.c_str());
    return 1;
}

bool asked_to_quit() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return true;
    }
    return false;
}

void draw_images(DrawList& list, const Handle<Image>& sheet, float seconds) {
    list.image(sheet, Affine::move({16, 40}), {.source = gem});
    list.image(sheet, Affine::place({64, 48}, seconds + 0.5F, {2, 2}, {8, 8}), {.source = gem, .tint = gold});
    list.image_in(sheet, {96, 24, 48, 48}, {.source = gem, .filter = Filter::linear, .blend = Blend::additive});

    std::vector<ImagePart> wall(20, {.source = brick});
    for (float x = 0; ImagePart & tile : wall) tile.area = {16 * x++, 0, 16, 16};
    list.image_parts(sheet, wall, Affine::move({0, 164}));
}

void draw_shapes(DrawList& list) {
    list.text("Kitloft draws in the order you give.", Affine::move({16, 8}), {.color = gold});
    list.push_clip({16, 92, 40, 48});
    list.fill_circle({44, 116}, 24, {.color = {96, 200, 140}});
    list.pop_clip();
    list.outline_rect({16, 92, 40, 48});
    const std::array<glm::vec2, 4> arrow{{{76, 92}, {124, 116}, {76, 140}, {90, 116}}};
    list.fill_polygon(arrow, {.color = {230, 90, 110}});
    list.outline_polygon(arrow, {.color = gold, .thickness = 2});
}

void draw_mirror(DrawList& list, const Handle<Image>& sheet, const RenderTarget& card, Effect& ripple, float seconds) {
    list.push_target(card);
    list.clear({24, 48, 88});
    list.image(sheet, Affine::move({24, 4}), {.source = gem});
    list.text("a target", Affine::move({0, 22}), {.format = {.wrap_width = 64, .align = TextAlign::center}});
    list.pop_target();
    list.image_in(card, {176, 24, 128, 64});

    list.set_effect(ripple.set("seconds", seconds));
    list.image_in(card, {176, 88, 128, 64}, {.tint = {160, 200, 255, 180}, .mirror = {.vertical = true}});
    list.set_effect({});
}

void draw_crystals(DrawList& list, const Handle<Model>& crystal, glm::vec2 pixels, float seconds) {
    const glm::mat4 turned = glm::rotate(glm::mat4{1}, seconds + 0.5F, {0, 1, 0});
    const std::array<ModelCopy, 2> copies{
        {{.placement = turned, .tint = gold},
         {.placement = glm::translate(turned, {1.5F, 0, 0}), .tint = {90, 200, 255, 160}}}};
    list.begin_3d({.view = glm::lookAt(glm::vec3{0, 4, 20}, {0, 2, 0}, {0, 1, 0}),
                   .projection = glm::perspective(glm::radians(45.F), pixels.x / pixels.y, 0.1F, 100.F)});
    list.models(crystal, copies);
    list.end_3d();
}

int run(SDL_Window* window, const char* screenshot) {
    Result<Renderer> renderer = make_gl_renderer();
    if (!renderer) return fail(renderer.error());

    Assets assets({.hot_reload = true});
    if (const Result<void> mounted = assets.mount(DRAWING_ASSETS); !mounted) return fail(mounted.error());
    add_format_loaders(assets);
    const Handle<Image> sheet = assets.load<Image>("sheet.png");
    const Handle<Model> crystal = assets.load<Model>("crystal.obj");
    const RenderTarget card{{64, 32}};

    gl::add_effect_loader(assets);
    Effect ripple = gl::make_effect(assets.load<gl::EffectCode>("ripple.glsl"));

    const gl::Loaders gl_loaders = gl::add_loaders(assets);
    const Handle<gl::Shader> shader = assets.load<gl::Shader>("backdrop.glsl");
    const Handle<gl::Texture> texture =
        assets.load<gl::Texture>("sheet.png", {gl::TextureSettings{.smooth = false, .mipmaps = false}});

    GLuint no_vertices = 0;
    glGenVertexArrays(1, &no_vertices);
    float seconds = 0;
    const auto draw_backdrop = [&](const gl::CallbackInfo&) {
        if (!shader.ready() || !texture.ready()) return;
        glUseProgram(shader->id());
        glUniform1f(shader->location("seconds"), seconds);
        glBindTexture(GL_TEXTURE_2D, texture->id());
        glBindVertexArray(no_vertices);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    };

    assets.wait();
    DrawList list;
    while (!asked_to_quit()) {
        glm::ivec2 pixels{0, 0};
        SDL_GL_GetDrawableSize(window, &pixels.x, &pixels.y);
        assets.update();

        list.reset();
        list.clear({0, 0, 0});
        list.set_view({.transform = Affine::scale(glm::vec2{pixels} / glm::vec2{320, 180})});
        gl::add_callback(list, draw_backdrop);
        draw_crystals(list, crystal, pixels, seconds);
        draw_images(list, sheet, seconds);
        draw_shapes(list);
        draw_mirror(list, sheet, card, ripple, seconds);
        if (const Result<void> drawn = renderer->render(list, pixels); !drawn) return fail(drawn.error());

        if (screenshot != nullptr) {
            const Result<Image> image = renderer->capture(list, pixels);
            const Result<void> saved = image ? save_png(*image, screenshot) : image.error();
            return saved ? 0 : fail(saved.error());
        }
        SDL_GL_SwapWindow(window);
        seconds = static_cast<float>(SDL_GetTicks64()) / 1000;
    }
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail({SDL_GetError()});
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window* window = SDL_CreateWindow("Drawing", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = window != nullptr ? SDL_GL_CreateContext(window) : nullptr;
    const int status = context != nullptr ? run(window, argc > 1 ? argv[1] : nullptr) : fail({SDL_GetError()});
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return status;
}

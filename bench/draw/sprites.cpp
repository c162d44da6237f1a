#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include <epoxy/gl.h>

#include <kitloft/assets.hpp>
#include <kitloft/draw_gl.hpp>
#include <kitloft/draw_sdl.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/scene.hpp>

#include "rows.hpp"
#include "support/compare.hpp"
#include "support/gl_context.hpp"

namespace bench {
namespace {

using namespace kitloft;

constexpr glm::ivec2 screen{1280, 720};
constexpr int sprite_count = 20'000;
constexpr int image_count = 8;
constexpr int side = 16;
constexpr Color black{0, 0, 0, 255};

struct Placed {
    int image;
    glm::ivec2 at;
};

/// Each side has its own, and takes the same steps.
class Crowd {
public:
    Crowd() {
        std::mt19937 random{1};
        for (Placed& sprite : sprites) {
            sprite = {static_cast<int>(random() % image_count), {random() % screen.x, random() % screen.y}};
            sprite.at -= side / 2;
        }
    }

    void step() {
        direction_ = -direction_;
        for (Placed& sprite : sprites) sprite.at.x += direction_;
    }

    std::vector<Placed> sprites = std::vector<Placed>(sprite_count);

private:
    int direction_ = 1;
};

/// A disc with hard edges, so that every renderer gives exactly the same pixels.
Image disc(int index) {
    Image image = Image::filled(side, side);
    const auto level = [](int value) { return static_cast<std::uint8_t>(value); };
    for (int at = 0; at < side * side; ++at) {
        const glm::ivec2 from_middle = glm::ivec2{at % side, at / side} * 2 + 1 - side;
        if (from_middle.x * from_middle.x + from_middle.y * from_middle.y > side * side) continue;
        image.pixels[at] = {level(index * 36), level(at), level(255 - index * 20), 255};
    }
    return image;
}

std::uint64_t checksum(const Image& image) {
    const auto bytes = image.bytes();
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

class Ours {
public:
    explicit Ours(bool rasterise) : rasterise_(rasterise) {
        for (int index = 0; index < image_count; ++index)
            images_[index] = assets_.insert(std::to_string(index), disc(index));
        for (const Placed& sprite : in_world_.sprites) {
            entities_.push_back(world_.spawn(Transform{}, Sprite{.image = images_[sprite.image], .origin = {0, 0}}));
        }
    }
    Ours(const Ours&) = delete;
    Ours& operator=(const Ours&) = delete;
    ~Ours() { context_.make_current(); }

    Sample from_world() {
        in_world_.step();
        for (std::size_t at = 0; at < entities_.size(); ++at) {
            world_.get<Transform>(entities_[at]).position = in_world_.sprites[at].at;
        }
        return frame([&] { painter_.paint(world_, list_, {.pixels = screen}); });
    }

    Sample from_array() {
        in_array_.step();
        return frame([&] {
            for (const Placed& sprite : in_array_.sprites) list_.image(images_[sprite.image], Affine::move(sprite.at));
        });
    }

    [[nodiscard]] std::size_t most_draw_calls() const noexcept { return most_draw_calls_; }

private:
    Sample frame(const std::function<void()>& fill_list) {
        context_.make_current();
        const double cost = seconds([&] {
            list_.reset();
            list_.clear(black);
            fill_list();
            static_cast<void>(renderer_.render(list_, screen));
            glFinish();
        });
        most_draw_calls_ = std::max(most_draw_calls_, renderer_.stats().draw_calls);
        return {cost, rasterise_ ? checksum(*renderer_.read_screen(screen)) : renderer_.stats().quads};
    }

    bool rasterise_;
    support::GlContext context_{screen.x, screen.y};
    Renderer renderer_ = *make_gl_renderer({.upload_allowance = RendererOptions::unlimited});
    Assets assets_{{.workers = 0}};
    std::array<Handle<Image>, image_count> images_;
    World world_;
    std::vector<Entity> entities_;
    Painter painter_;
    DrawList list_;
    Crowd in_world_;
    Crowd in_array_;
    std::size_t most_draw_calls_ = 0;
};

class Sdl {
public:
    explicit Sdl(bool rasterise) : rasterise_(rasterise) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        SDL_GL_ResetAttributes();
        window_ = SDL_CreateWindow("sdl", 0, 0, screen.x, screen.y, SDL_WINDOW_OPENGL);
        renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_ACCELERATED);
        ours_.emplace(*make_sdl_renderer(renderer_, {.upload_allowance = RendererOptions::unlimited}));
        atlas_ = texture(side * image_count);
        for (int index = 0; index < image_count; ++index) {
            const Image image = disc(index);
            const SDL_Rect part{index * side, 0, side, side};
            images_[index] = assets_.insert(std::to_string(index), image);
            textures_[index] = texture(side);
            SDL_UpdateTexture(textures_[index], nullptr, image.pixels.data(), side * 4);
            SDL_UpdateTexture(atlas_, &part, image.pixels.data(), side * 4);
        }
    }
    Sdl(const Sdl&) = delete;
    Sdl& operator=(const Sdl&) = delete;
    ~Sdl() {
        ours_.reset();
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
    }

    Sample copied(bool from_atlas) {
        return frame(crowds_[from_atlas ? 1 : 0], [&](const Crowd& crowd) {
            std::uint64_t drawn = 0;
            for (const auto& [image, at] : crowd.sprites) {
                const SDL_Rect from{from_atlas ? image * side : 0, 0, side, side};
                const SDL_Rect to{at.x, at.y, side, side};
                if (SDL_RenderCopy(renderer_, from_atlas ? atlas_ : textures_[image], &from, &to) == 0) ++drawn;
            }
            return drawn;
        });
    }

    Sample listed() {
        return frame(crowds_[2], [&](const Crowd& crowd) {
            list_.reset();
            for (const Placed& sprite : crowd.sprites) list_.image(images_[sprite.image], Affine::move(sprite.at));
            static_cast<void>(ours_->render(list_, screen));
            return ours_->stats().quads;
        });
    }

private:
    Sample frame(Crowd& crowd, const std::function<std::uint64_t(const Crowd&)>& draw) {
        crowd.step();
        // Switches to this renderer's context before the clock starts.
        SDL_RenderClear(renderer_);
        SDL_RenderFlush(renderer_);
        glFinish();
        std::uint64_t drawn = 0;
        const double cost = seconds([&] {
            SDL_SetRenderDrawColor(renderer_, black.r, black.g, black.b, black.a);
            SDL_RenderClear(renderer_);
            drawn = draw(crowd);
            SDL_RenderFlush(renderer_);
            glFinish();
        });
        if (!rasterise_) return {cost, drawn};
        Image pixels = Image::filled(screen.x, screen.y);
        SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGBA32, pixels.pixels.data(), screen.x * 4);
        return {cost, checksum(pixels)};
    }

    SDL_Texture* texture(int width) {
        SDL_Texture* made = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, side);
        SDL_SetTextureBlendMode(made, SDL_BLENDMODE_BLEND);
        return made;
    }

    bool rasterise_;
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* atlas_ = nullptr;
    std::array<SDL_Texture*, image_count> textures_{};
    std::array<Crowd, 3> crowds_;
    Assets assets_{{.workers = 0}};
    std::array<Handle<Image>, image_count> images_;
    std::optional<Renderer> ours_;
    DrawList list_;
};

}  // namespace

void sprite_row(bool rasterise) {
    const std::string title =
        std::string{"20,000 moving sprites from 8 images, "} + (rasterise ? "rasterised, same pixels" : "submitted");
    if (!selected(title)) return;
    SDL_setenv("LP_NO_RAST", rasterise ? "0" : "1", 1);
    Ours ours{rasterise};
    Sdl sdl{rasterise};
    compare({title, "ms", 1e3, rasterise ? 5 : 21},
            {{"kitloft, from a World", [&] { return ours.from_world(); }},
             {"kitloft, from an array", [&] { return ours.from_array(); }},
             {"kitloft through SDL, from an array", [&] { return sdl.listed(); }},
             {"one SDL_RenderCopy each", [&] { return sdl.copied(false); }, rasterise ? 0. : 5.},
             {"the same from a hand-made atlas", [&] { return sdl.copied(true); }, rasterise ? 0. : 4.}});
    if (!rasterise) report("Draw calls for those sprites (target: at most 2)", std::to_string(ours.most_draw_calls()));
}

}  // namespace bench

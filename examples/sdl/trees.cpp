// An SDL2 game in the object style, blitted to the window's surface. Walk with the arrow keys, and mind the trees.
// Save over a picture while it runs. Given a number, it walks right for that many frames and quits.

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <kitloft/assets.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/sdl.hpp>
#include <kitloft/stage.hpp>

namespace {

using Picture = kitloft::Handle<kitloft::sdl::Surface>;

Picture load_picture(kitloft::Assets& assets, const std::string& path) {
    const auto hits = assets.stats().hits;
    Picture picture = assets.load<kitloft::sdl::Surface>(path);
    std::printf("%s: %s\n", path.c_str(), assets.stats().hits > hits ? "hit" : "miss");
    return picture;
}

/// Where an entity's feet are.
struct Transform : kitloft::Behaviour {
    Transform(float start_x, float start_y) : x(start_x), y(start_y) {}
    float x;
    float y;
};

class Image : public kitloft::Behaviour, public kitloft::Draws<SDL_Surface> {
public:
    explicit Image(Picture first) : picture(std::move(first)) {}

    kitloft::Result<void> start() override { return need<Transform>(); }
    void update(float /*seconds*/) override { set_layer(static_cast<int>(get<Transform>().y)); }

    void draw(SDL_Surface& screen) override {
        if (!picture.ready()) return;
        const Transform& at = get<Transform>();
        SDL_Rect place{static_cast<int>(at.x) - picture->width() / 2, static_cast<int>(at.y) - picture->height(), 0, 0};
        SDL_BlitSurface(*picture, nullptr, &screen, &place);
    }

    Picture picture;
};

struct Tree : kitloft::Behaviour {};

class Player : public kitloft::Behaviour, public kitloft::Receives<SDL_Event> {
public:
    kitloft::Result<void> start() override {
        well_ = load_picture(assets(), "player.png");
        hurt_ = load_picture(assets(), "player_hurt.png");
        stage().attach<Image>(entity(), well_);
        return need<Transform>();
    }

    void receive(const SDL_Event& event) override {
        if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return;
        const float speed = event.type == SDL_KEYDOWN ? 180 : 0;
        const SDL_Keycode key = event.key.keysym.sym;
        if (key == SDLK_LEFT || key == SDLK_RIGHT) velocity_.x = key == SDLK_LEFT ? -speed : speed;
        if (key == SDLK_UP || key == SDLK_DOWN) velocity_.y = key == SDLK_UP ? -speed : speed;
    }

    void update(float seconds) override {
        auto& at = get<Transform>();
        if (hurt_seconds_ > 0) {
            hurt_seconds_ -= seconds;
            if (hurt_seconds_ <= 0) show(well_);
            return;
        }
        const SDL_FPoint next{at.x + velocity_.x * seconds, at.y + velocity_.y * seconds};
        if (in_a_tree(next)) {
            hurt_seconds_ = 1;
            show(hurt_);
        } else {
            at.x = next.x;
            at.y = next.y;
        }
    }

private:
    [[nodiscard]] bool in_a_tree(SDL_FPoint place) const {
        bool found = false;
        stage().apply_all<Tree>([&](const Tree& tree) {
            const Transform& trunk = tree.get<Transform>();
            if (std::abs(trunk.x - place.x) < 48 && std::abs(trunk.y - place.y) < 20) found = true;
        });
        return found;
    }

    void show(const Picture& picture) const {
        get<Image>().picture = picture;
        std::printf("The player now shows %s\n", std::string{picture.path()}.c_str());
    }

    Picture well_;
    Picture hurt_;
    SDL_FPoint velocity_{};
    float hurt_seconds_ = 0;
};

void plant(kitloft::Stage& stage) {
    for (const SDL_FPoint place : {SDL_FPoint{110, 170}, {330, 290}, {520, 190}, {150, 430}, {530, 410}}) {
        const kitloft::Entity tree = stage.create<Transform>(place.x, place.y)->entity();
        stage.attach<Image>(tree, load_picture(stage.assets(), "tree.png"));
        stage.attach<Tree>(tree);
    }
    stage.attach<Player>(stage.create<Transform>(220.F, 300.F)->entity());
}

}  // namespace

int main(int argc, char* argv[]) {
    const int frames = argc > 1 ? std::atoi(argv[1]) : -1;
    SDL_Window* window = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        window = SDL_CreateWindow("Trees", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 640, 480, 0);
    }
    if (window == nullptr || SDL_GetWindowSurface(window) == nullptr) {
        std::fprintf(stderr, "No window: %s\n", SDL_GetError());
        return 1;
    }

    kitloft::Assets assets({.hot_reload = true});
    assets.mount(ASSETS_FOLDER);
    auto loaders = kitloft::sdl::add_loaders(assets);

    kitloft::World world;
    kitloft::Stage stage(world, assets);
    plant(stage);

    SDL_Event event{};
    if (frames >= 0) {
        event.type = SDL_KEYDOWN;
        event.key.keysym.sym = SDLK_RIGHT;
        stage.send(event);
    }
    bool running = true;
    for (int frame = 0; running && frame != frames; ++frame) {
        while (SDL_PollEvent(&event) != 0) {
            if (event.type == SDL_QUIT) running = false;
            stage.send(event);
        }
        assets.update();
        stage.update(1.F / 60);

        SDL_Surface* screen = SDL_GetWindowSurface(window);
        SDL_FillRect(screen, nullptr, SDL_MapRGB(screen->format, 150, 200, 110));
        stage.draw(screen);
        SDL_UpdateWindowSurface(window);
        SDL_Delay(16);
    }

    loaders = {};
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}

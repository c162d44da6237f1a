// A level, an animated hero, a camera and a HUD in a loop of our own, with no window.

#include <iostream>

#include <kitloft/assets.hpp>
#include <kitloft/draw.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/scene.hpp>

using namespace kitloft;

namespace {

struct Falling {
    float speed = 0;
    bool landed = false;
};

Entity fill(World& world, Assets& assets, const Handle<TileMap>& map) {
    Entity hero;
    const auto spawn_hero = [&](Entity entity, const MapObject& /*object*/) {
        world.add(entity, Animation{.sheet = assets.load<SpriteSheet>("sprites/fox.json"), .tag = "idle"});
        world.add(entity, Hitbox{{-5, -20, 10, 20}});
        world.add(entity, Falling{});
        hero = entity;
    };
    spawn_level(world, map, {{"Player", spawn_hero}});

    const Entity badge = world.spawn(Transform{.position = {0, -36}},
                                     Sprite{.image = assets.load<Image>("sprites/coin.png"), .source = {0, 0, 16, 16}});
    world.set_parent(badge, hero);

    world.spawn(Camera{.follow = hero, .follow_seconds = 0.1F, .bounds = map->bounds()});
    world.spawn(Transform{.position = {8, 8}}, Text{.text = "Coins: 0", .layer = hud_layer});
    return hero;
}

void fall(World& world, const TileMap& map, float seconds) {
    world.each([&](Transform& transform, const Hitbox& hitbox, Falling& falling) {
        falling.speed += 900 * seconds;
        const GridMove moved = move_through(map, hitbox.at(transform), {0, falling.speed * seconds});
        hitbox.place(transform, moved.box);
        if (moved.hit_bottom) falling = {.landed = true};
    });
}

}  // namespace

int main() {
    Assets assets;
    add_format_loaders(assets);
    assets.mount(ASSETS_FOLDER);
    const Handle<TileMap> map = assets.load_now<TileMap>("levels/title.tmx");
    if (!map.ready()) return 1;
    World world;
    const Entity hero = fill(world, assets, map);
    assets.wait();

    Renderer renderer = make_null_renderer();
    Painter painter;
    DrawList list;
    const Canvas canvas{.pixels = {1280, 720}, .logical = {384, 216}};
    constexpr float step_seconds = 1.0F / 60;
    for (int frame = 0; frame < 60; ++frame) {
        assets.update();
        begin_step(world);
        fall(world, *map, step_seconds);
        end_step(world, step_seconds);

        list.reset();
        painter.paint(world, list, canvas);
        renderer.render(list, canvas.pixels);
    }

    const View view = camera_view(world, main_camera(world), canvas);
    const glm::vec2 under_mouse = view.transform.inverse() * glm::vec2{640, 360};

    std::cout << "The hero " << (world.get<Falling>(hero).landed ? "has landed" : "is falling")
              << ". The screen's middle is at " << under_mouse.x << ", " << under_mouse.y << ". "
              << renderer.stats().quads << " quads took " << renderer.stats().draw_calls << " draw call.\n";
}

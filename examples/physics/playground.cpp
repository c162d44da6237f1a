#include "playground.hpp"

#include <array>
#include <memory>
#include <string>

namespace physics {
namespace {

using namespace kitloft;

constexpr glm::vec2 screen_size{640, 360};
constexpr Color ink{24, 26, 44};

void drop_ball(World& world, glm::vec2 position) {
    world.spawn(Transform{position}, RigidBody{.size = {36, 36}, .round = true}, Color{240, 96, 110});
}

}  // namespace

Result<void> Playground::start() {
    constexpr Color stone{92, 104, 148};
    world().spawn(Transform{{350, 320}}, RigidBody{.size = {440, 20}, .fixed = true}, stone);
    world().spawn(Transform{{150, 190}, 0.5F}, RigidBody{.size = {260, 12}, .fixed = true}, stone);

    constexpr int rows = 8;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < rows - row; ++column) {
            const glm::vec2 position{350 + 24 * column + 12 * row, 299 - 21 * row};
            world().spawn(Transform{position}, RigidBody{}, row % 2 == 0 ? Color{250, 196, 98} : Color{96, 206, 186});
        }
    }
    drop_ball(world(), {60, 70});
    return {};
}

void Playground::step() {
    if (input().pressed(Key::escape)) app().quit();
    if (input().pressed(MouseButton::left)) drop_ball(world(), input().mouse().logical);
    if (input().pressed(MouseButton::right)) world().despawn(physics_.entity_at(input().mouse().logical));

    physics_.step(time().step_seconds);

    // Nothing here knows of Box2D: the observer destroys the body.
    world().each([&](Entity entity, const Transform& transform) {
        if (transform.position.y > screen_size.y + 50) world().despawn(entity);
    });
}

void Playground::draw(DrawList& list) {
    world().each([&](const WorldTransform& transform, const RigidBody& rigid, const Color& color) {
        const Affine place = transform.between_steps(time().fraction);
        const glm::vec2 half = rigid.size / 2.F;
        if (rigid.round) {
            list.fill_circle(place.translation, half.x, {color});
            list.fill_circle(place * glm::vec2{half.x / 2, 0}, half.x / 5, {ink});
        } else {
            const std::array corners{place * -half, place * glm::vec2{half.x, -half.y}, place * half,
                                     place * glm::vec2{-half.x, half.y}};
            list.fill_polygon(corners, {color});
        }
    });
    list.text(std::to_string(world().size()) + " entities, " + std::to_string(physics_.bodies()) +
                  " bodies. Left click drops a ball; right click takes a thing away.",
              Affine::move({10, 10}));
}

AppOptions options() {
    return {.title = "Box2D on Kitloft", .logical_size = screen_size, .background = ink};
}

void set_up(App& app) {
    app.screens().push(std::make_unique<Playground>(app));
}

}  // namespace physics

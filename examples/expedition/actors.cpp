#include "actors.hpp"

#include <glm/geometric.hpp>

namespace expedition {

Schema game_schema() {
    Schema schema;
    describe_streaming(schema);
    using enum Explorer::Facing;
    schema.enumeration<Explorer::Facing>({{"down", down}, {"up", up}, {"side", side}});
    schema.component<Explorer>("Explorer")
        .field("speed", &Explorer::speed)
        .field("facing", &Explorer::facing)
        .field("coins", &Explorer::coins)
        .field("arriving", &Explorer::arriving);
    schema.component<Compass>("Compass").field("target", &Compass::target);
    schema.component<Wanderer>("Wanderer")
        .field("speed", &Wanderer::speed)
        .field("dice", &Wanderer::dice)
        .field("heading", &Wanderer::heading)
        .field("steps_left", &Wanderer::steps_left);
    schema.component<Waystone>("Waystone").field("leads_to", &Waystone::leads_to);
    schema.component<Coin>("Coin");
    schema.component<Crate>("Crate");
    schema.component<Dog>("Dog");
    return schema;
}

const Waystone* waystone_near(const World& world, glm::vec2 feet) {
    const Waystone* found = nullptr;
    world.each([&](const Waystone& stone, const Transform& transform) {
        if (glm::distance(transform.position, feet) < 28) found = &stone;
    });
    return found;
}

}  // namespace expedition

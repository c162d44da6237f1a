// An SFML program with its own window and loop: a movement system carries a circle across the screen.
// It builds with SFML 2.5 and 3. Give it a number to stop after that many steps.

#include <cmath>
#include <cstdlib>
#include <iostream>

#include <SFML/Graphics.hpp>

#include <kitloft/ecs.hpp>
#include <kitloft/sfml.hpp>

namespace {

struct Position {
    float x, y;
};
struct Velocity {
    float x, y;
};
struct Circle {
    float radius;
    sf::Color color;
};

void move_all(kitloft::World& world, float seconds) {
    world.each([&](Position& position, const Velocity& velocity) {
        position.x += velocity.x * seconds;
        position.y += velocity.y * seconds;
    });
}

void draw_circles(kitloft::World& world, sf::RenderWindow& window) {
    world.each([&](const Position& position, const Circle& circle) {
        sf::CircleShape shape(circle.radius);
        shape.setOrigin({circle.radius, circle.radius});
        shape.setPosition({position.x, position.y});
        shape.setFillColor(circle.color);
        window.draw(shape);
    });
}

void print(const Position& position) {
    std::cout << "Position: (" << std::lround(position.x) << ", " << std::lround(position.y) << ")\n";
}

void handle_events(sf::RenderWindow& window) {
#if SFML_VERSION_MAJOR >= 3
    while (const auto event = window.pollEvent()) {
        if (event->is<sf::Event::Closed>()) window.close();
    }
#else
    for (sf::Event event{}; window.pollEvent(event);) {
        if (event.type == sf::Event::Closed) window.close();
    }
#endif
}

}  // namespace

int main(int argc, char** argv) {
    const long last_step = argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1;
#if SFML_VERSION_MAJOR >= 3
    sf::RenderWindow window(sf::VideoMode({800, 600}), "Kitloft with SFML");
#else
    sf::RenderWindow window(sf::VideoMode(800, 600), "Kitloft with SFML");
#endif
    window.setFramerateLimit(60);

    kitloft::Assets assets({.hot_reload = true});
    auto loaders = kitloft::sfml::add_loaders(assets);
    assets.mount(ASSETS_FOLDER);

    const kitloft::Handle<sf::Texture> sky = assets.load_now<sf::Texture>("backdrops/dusk.png");
    const kitloft::Handle<sf::SoundBuffer> jump = assets.load<sf::SoundBuffer>("sounds/jump.wav");
    if (!sky.ready()) return EXIT_FAILURE;  // The reason has been logged.
    sf::Sprite backdrop(*sky);              // Save the picture, and this sprite shows the new one.
    backdrop.setScale({3, 3});

    kitloft::World world;
    const kitloft::Entity ball = world.spawn(Position{100, 100}, Velocity{50, 50}, Circle{24, sf::Color::Green});
    print(world.get<Position>(ball));

    for (long step = 1; window.isOpen(); ++step) {
        handle_events(window);
        assets.update();

        move_all(world, 1.0F / 60);
        auto& position = world.get<Position>(ball);
        if (position.y > 624) {
            position = {100, 100};
            loaders.play(jump);
        }
        if (step % 60 == 0) print(position);

        window.clear();
        window.draw(backdrop);
        draw_circles(world, window);
        window.display();
        if (step == last_step) window.close();
    }
}

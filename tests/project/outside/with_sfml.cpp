#include <SFML/Graphics/Image.hpp>

#include <kitloft/ecs.hpp>
#include <kitloft/sfml.hpp>

int main() {
    kitloft::Assets assets;
    assets.mount(PICTURES);
    const auto loaders = kitloft::sfml::add_loaders(assets);

    kitloft::World world;
    const kitloft::Entity kite = world.spawn(assets.load_now<sf::Image>("kite.png"));
    return world.get<kitloft::Handle<sf::Image>>(kite)->getSize() == sf::Vector2u{16, 20} ? 0 : 1;
}

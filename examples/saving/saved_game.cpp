// Describes a game's components, saves a world, and loads it into the game's next release.

#include <iostream>
#include <string>
#include <vector>

#include <kitloft/save.hpp>
#include <kitloft/scene.hpp>

namespace {

enum class Mood { calm, angry };

struct Health {
    int points = 8;
    int most = 8;
};

struct Wolf {
    Mood mood = Mood::calm;
    kitloft::Entity prey{};
};

struct Item {
    std::string name{};
    int count = 1;
};

struct Bag {
    std::vector<Item> things{};
};

struct Score {
    int coins = 0;
};

kitloft::Schema first_release() {
    kitloft::Schema schema;
    schema.component<Health>("Health").field("points", &Health::points).field("most", &Health::most);
    schema.component<Wolf>("Wolf").field("mood", &Wolf::mood).field("prey", &Wolf::prey);
    schema.component<Bag>("Bag").field("things", &Bag::things);
    schema.record<Item>().field("name", &Item::name).field("count", &Item::count);
    schema.enumeration<Mood>({{"calm", Mood::calm}, {"angry", Mood::angry}});
    schema.resource<Score>("Score").field("coins", &Score::coins);
    return schema;
}

/// What `Health` has become.
struct Vitality {
    float share = 1;
};

kitloft::Schema second_release() {
    kitloft::Schema schema;
    schema.component<Bag>("Bag").field("items", &Bag::things, {.was = {"things"}});
    schema.component<Vitality>("Vitality")
        .was("Health")
        .field("share", &Vitality::share)
        .migrate(2, [](kitloft::SavedFields& old, Vitality& now) -> kitloft::Result<void> {
            float points = 0;
            float most = 0;
            if (!old.read("points", points) || !old.read("most", most)) return kitloft::Error{"it has no points"};
            now.share = points / most;
            return {};
        });
    schema.record<Item>().field("name", &Item::name).field("count", &Item::count);
    schema.component<Wolf>("Wolf").field("prey", &Wolf::prey);
    return schema;
}

void list_fields(const kitloft::World& world, const kitloft::Schema& schema, kitloft::Entity entity) {
    for (const kitloft::Description* component : schema.components()) {
        const kitloft::ValueView value = component->find(world, entity);
        if (!value || component->internal()) continue;
        for (std::size_t i = 0; i < value.size(); ++i) {
            std::cout << component->name() << '.' << value.name_at(i) << '\n';
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    const std::string path = argc > 1 ? argv[1] : "quick.save";
    kitloft::Assets assets;
    kitloft::World world;
    const kitloft::Entity ada = world.spawn(kitloft::EntityName{"Ada"}, Health{6, 8}, Bag{{{"apple", 3}}});
    world.spawn(Wolf{Mood::angry, ada});
    world.set_resource(Score{12});

    kitloft::Schema schema = first_release();
    if (auto saved = kitloft::save_world(world, schema, path); !saved) std::cerr << saved.error().message << '\n';

    world.clear();
    schema = second_release();
    if (auto loaded = kitloft::load_world(world, schema, assets, path); !loaded) {
        std::cerr << loaded.error().message << '\n';  // The world is as it was.
        return 1;
    }
    assets.wait();

    std::cout << "Ada has " << world.get<Vitality>(ada).share << " of her health and "
              << world.get<Bag>(ada).things[0].count << " apples\n";
    world.each([&](kitloft::Entity entity, const Wolf& wolf) {
        std::cout << world.get<kitloft::EntityName>(wolf.prey).text << ", chased by " << to_string(entity) << '\n';
    });
    list_fields(world, schema, ada);
    std::cout << kitloft::decode_world(world, schema, assets, "a shopping list").error().message << '\n';
}

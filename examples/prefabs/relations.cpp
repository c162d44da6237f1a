// Loads a scene that has relations and a disabled entity, and prints it as a saved game.

#include <iostream>

#include <kitloft/save.hpp>

using namespace kitloft;

struct Owes {
    int coins = 0;
};

struct AimsAt {
    static constexpr auto targets = Targets::one;
};

int main() {
    Schema schema;
    schema.relation<Owes>("Owes").field("coins", &Owes::coins);
    schema.relation<AimsAt>("AimsAt");

    Assets assets;
    assets.mount(ASSETS_FOLDER);
    add_scene_loader(assets, schema);

    World world;
    const Entity camp = spawn_scene(world, assets.load_now<Scene>("camp.scene.json"));
    const Entity cook = find_in_scene(world, camp, "cook");
    std::cout << "The cook has " << world.targets<Owes>(cook).size() << " debts.\n";

    const Result<std::string> save = encode_world(world, schema);
    std::cout << (save ? *save : save.error().message) << '\n';
}

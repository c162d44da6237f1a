// What an editor needs: cloning, copy and paste, and undo and redo.

#include <array>
#include <iostream>
#include <string>

#include <kitloft/reflect.hpp>

namespace {

struct Tank {
    kitloft::Entity gun{};
};

struct Gun {
    int shells = 0;
};

int fail(const kitloft::Error& error) {
    std::cerr << error.message << '\n';
    return 1;
}

}  // namespace

int main() {
    kitloft::Schema schema = kitloft::Schema::make_empty();
    schema.component<Tank>("Tank").field("gun", &Tank::gun);
    schema.component<Gun>("Gun").field("shells", &Gun::shells);
    kitloft::Assets assets;
    kitloft::World world;
    const kitloft::Entity gun = world.spawn(Gun{12});
    const kitloft::Entity tank = world.spawn(Tank{gun});
    if (!world.set_parent(gun, tank)) return 1;

    const kitloft::Result<kitloft::Entity> twin = kitloft::clone(world, schema, tank);
    if (!twin) return fail(twin.error());
    const bool own_gun = world.get<Tank>(*twin).gun == world.first_child(*twin);
    std::cout << "the clone aims its own gun: " << (own_gun ? "yes" : "no") << '\n';

    const kitloft::Result<std::string> clipboard = kitloft::encode_entities(world, schema, std::array{tank});
    if (!clipboard) return fail(clipboard.error());
    const auto same_entity = [](kitloft::Entity entity) { return entity; };
    const kitloft::Result<kitloft::DecodedEntities> pasted =
        kitloft::decode_entities(world, schema, assets, *clipboard, {.outside = same_entity});
    if (!pasted) return fail(pasted.error());
    std::cout << *clipboard << "\npasted " << pasted->entities.size() << " entities\n";

    kitloft::Replicator history{schema};
    const kitloft::Capture before = *history.capture(world);
    world.despawn(tank);
    const kitloft::Capture after = *history.capture(world);
    const std::string undo = kitloft::encode_delta(after, before);
    const std::string redo = kitloft::encode_delta(before, after);
    std::cout << "deleted: " << world.size() << " entities\n";

    if (const auto undone = history.apply(world, assets, undo); !undone) return fail(undone.error());
    std::cout << "undone: " << world.size() << " entities\n";
    if (const auto redone = history.apply(world, assets, redo); !redone) return fail(redone.error());
    std::cout << "redone: " << world.size() << " entities\n";
}

// Keeps a client's world equal to a server's by deltas, and prints the bytes of each step.

#include <cstdio>
#include <string>
#include <utility>

#include <kitloft/reflect.hpp>

namespace {

struct Position {
    float x = 0;
    float y = 0;
};

struct Player {
    std::string name{};
    int health = 10;
    kitloft::Entity rival{};
};

struct Owes {
    int coins = 0;
};

kitloft::Schema network_schema() {
    kitloft::Schema schema = kitloft::Schema::make_empty();
    schema.component<Position>("Position").field("x", &Position::x).field("y", &Position::y);
    schema.component<Player>("Player")
        .field("name", &Player::name)
        .field("health", &Player::health)
        .field("rival", &Player::rival);
    schema.relation<Owes>("Owes").field("coins", &Owes::coins);
    return schema;
}

struct Server {
    kitloft::World world;
    kitloft::Replicator replicator{network_schema()};
    kitloft::Capture sent;  // What the client has. At first, nothing.

    kitloft::Result<std::string> next_delta() {
        const kitloft::Result<kitloft::Capture> now = replicator.capture(world);
        if (!now) return now.error();
        return kitloft::encode_delta(std::exchange(sent, *now), *now);
    }
};

struct Client {
    kitloft::World world;
    kitloft::Assets assets;
    kitloft::Replicator replicator{network_schema()};

    bool receive(const std::string& delta) {
        const kitloft::Result<void> applied = replicator.apply(world, assets, delta);
        if (!applied) std::printf("%s\n", applied.error().message.c_str());
        return applied;
    }
};

void print_step(const char* what, const std::string& delta) {
    std::printf("%s: %zu bytes\n ", what, delta.size());
    for (const char byte : delta) std::printf(" %02x", static_cast<unsigned char>(byte));
    std::printf("\n");
}

}  // namespace

int main() {
    Server server;
    Client client;
    std::string last_delta;
    bool equal = true;
    const auto step = [&](const char* what) {
        last_delta = *server.next_delta();
        print_step(what, last_delta);
        // A real client never captures. Here it shows that its world is the server's.
        equal = equal && client.receive(last_delta) && *client.replicator.capture(client.world) == server.sent;
    };

    kitloft::World& world = server.world;
    const kitloft::Entity ada = world.spawn(Position{1, 2}, Player{"Ada"});
    const kitloft::Entity bo = world.spawn(Position{8, 0}, Player{"Bo", 10, ada});
    step("two players join");
    step("nothing happens");
    world.get<Position>(ada).x += 0.25F;
    step("Ada moves");
    world.get<Player>(bo).health -= 3;
    step("Bo is hurt");
    const kitloft::Entity lamp = world.spawn(Position{0, 1});
    if (!world.set_parent(lamp, bo)) return 1;
    step("Bo picks up a lamp");
    world.relate(bo, ada, Owes{5});
    step("Bo borrows from Ada");
    world.set_enabled(lamp, false);
    step("the lamp is disabled");
    world.despawn(bo);
    step("Bo leaves");
    if (!equal) return 1;

    const kitloft::NetworkId id = server.replicator.network_id(ada);  // Send this in a message of your own.
    const kitloft::Entity ada_at_client = client.replicator.entity(id);
    std::printf("The worlds were equal after every step. Ada is at x=%g.\n",
                client.world.get<Position>(ada_at_client).x);
    return client.receive(last_delta) ? 1 : 0;
}

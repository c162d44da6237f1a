// A streamed game in an `App`: a lever that opens a gate far away, a teleport, a door to another world, and a saved
// game. The arrow keys walk, S saves, L loads and N starts again. With --tour it plays itself.

#include <iostream>
#include <optional>
#include <set>
#include <string>

#include <glm/geometric.hpp>

#include <kitloft/app.hpp>
#include <kitloft/stream.hpp>

using namespace kitloft;

namespace {

struct Lever {
    std::string opens;
};
struct Gate {
    std::string name;
};
struct Door {
    std::string world;  // Empty for a teleport within this one.
    glm::vec2 to{0, 0};
};

// What outlives regions and worlds. It is described, so a saved game has it.
struct Story {
    std::set<std::string> opened{};
    Entity player{};
    Entity camera{};
};

Schema make_schema() {
    Schema schema;
    describe_streaming(schema);
    schema.component<Lever>("Lever").field("opens", &Lever::opens);
    schema.component<Gate>("Gate").field("name", &Gate::name);
    schema.component<Door>("Door").field("world", &Door::world).field("to", &Door::to);
    schema.resource<Story>("Story")
        .field("opened", &Story::opened)
        .field("player", &Story::player)
        .field("camera", &Story::camera);
    return schema;
}

void new_game(World& world, const Schema& schema) {
    world.clear();
    const Entity player = world.spawn(Transform{{20, 90}}, Sprite{.size = {10, 10}}, StreamAnchor{.radius = 200});
    const Entity camera = world.spawn(Camera{.follow = player, .follow_seconds = 0.1F});
    world.set_resource(Story{.player = player, .camera = camera});
    stream_world(world, world.get_resource<Assets>(), schema, "doors/yard.world.json");
}

void go_through(World& world, const Schema& schema, const Door& door) {
    const auto& story = world.get_resource<Story>();
    for (const Entity entity : {story.player, story.camera}) {
        world.get<Transform>(entity).position = door.to;
        skip_interpolation(world, entity);
    }
    if (!door.world.empty()) stream_world(world, world.get_resource<Assets>(), schema, door.world);
}

void play(World& world, const Schema& schema) {
    auto& story = world.get_resource<Story>();
    world.each([&](Entity entity, const Gate& gate) {
        if (story.opened.contains(gate.name)) world.despawn(entity);
    });
    if (!stream_progress(world, story.player).done()) return;

    const glm::vec2 next =
        world.get<Transform>(story.player).position + 2.F * world.get_resource<Input>().direction("x", "y");
    const auto touches = [&](const Transform& other) { return glm::distance(next, other.position) < 10; };
    bool blocked = false;
    world.each([&](const Transform& at, const Gate&) { blocked = blocked || touches(at); });
    if (!blocked) world.get<Transform>(story.player).position = next;

    world.each([&](const Transform& at, const Lever& lever) {
        if (touches(at)) story.opened.insert(lever.opens);
    });
    std::optional<Door> entered;  // `stream_world` must wait until the loop has ended.
    world.each([&](const Transform& at, const Door& door) {
        if (touches(at)) entered = door;
    });
    if (entered) go_through(world, schema, *entered);
}

Result<void> use_menu(World& world, const Schema& schema, std::string& saved) {
    const auto& input = world.get_resource<Input>();
    if (input.pressed("new")) new_game(world, schema);
    if (input.pressed("save")) {
        const Result<std::string> text = encode_world(world, schema);
        if (!text) return text.error();
        saved = *text;
    }
    if (input.pressed("load") && !saved.empty())
        return decode_world(world, schema, world.get_resource<Assets>(), saved);
    return {};
}

void draw_progress(const World& world, DrawList& list) {
    const LoadProgress progress = stream_progress(world, world.get_resource<Story>().player);
    if (progress.done()) return;
    list.outline_rect({60, 160, 200, 8});
    list.fill_rect({60, 160, 200 * progress.fraction(), 8});
}

/// Walks east through both doors, saves in the cellar, starts again and loads.
void tour(App& app) {
    app.input().simulate_axis("x", app.steps() < 140 ? 1 : 0);
    if (app.steps() == 150) app.input().simulate_tap("save");
    if (app.steps() == 160) app.input().simulate_tap("new");
    if (app.steps() == 180) app.input().simulate_tap("load");
    if (app.steps() == 200) app.quit();
}

void set_up(App& app) {
    app.input().bind_axis("x", {Key::left}, {Key::right});
    app.input().bind_axis("y", {Key::up}, {Key::down});
    app.input().bind("save", {Key::s});
    app.input().bind("load", {Key::l});
    app.input().bind("new", {Key::n});

    const Schema schema = make_schema();
    use_scenes(app, schema);
    app.schedule().add("stream", update_streaming);
    app.schedule().add("play", [schema](World& world) { play(world, schema); });
    app.schedule().add("menu", [&app, schema, saved = std::string{}](World& world) mutable {
        if (const Result<void> result = use_menu(world, schema, saved); !result) app.fail(result.error());
    });
    app.on_draw([&app](DrawList& list) { draw_progress(app.world(), list); });
    app.world().on_event<RegionEvent>([](const RegionEvent& event) {
        if (event.kind == RegionEvent::Kind::awake) std::cout << event.region << " wakes\n";
    });
    if (app.argument("--tour")) app.on_step([&app] { tour(app); });
    new_game(app.world(), schema);
}

void finish(App& app) {
    const World& world = app.world();
    const auto& story = world.get_resource<Story>();
    std::cout << "The player is in " << region_at(world, world.get<Transform>(story.player).position)
              << ". Gates opened: " << story.opened.size() << '\n';
}

}  // namespace

int main(int argc, char** argv) {
    AppOptions options{
        .title = "Doors",
        .logical_size = {320, 180},
        .background = {32, 40, 72},
        .mounts = {ASSETS_FOLDER},
    };
    options.arguments = {{.name = "--tour", .help = "Plays by itself."}};
    return run_app(argc, argv, options, set_up, finish);
}

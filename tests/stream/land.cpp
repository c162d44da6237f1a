#include "land.hpp"

#include <chrono>
#include <filesystem>
#include <utility>

#include <kitloft/formats.hpp>

namespace land {

Schema make_schema() {
    Schema schema;
    describe_streaming(schema);
    schema.component<Coin>("Coin").field("worth", &Coin::worth);
    schema.component<Crate>("Crate").field("weight", &Crate::weight).field("label", &Crate::label);
    schema.component<Guard>("Guard").field("health", &Guard::health).field("watches", &Guard::watches);
    schema.component<Lit>("Lit");
    schema.relation<Owes>("Owes").field("coins", &Owes::coins);
    schema.component<Grudges>("Grudges").field("against", &Grudges::against).field("forgiven", &Grudges::forgiven);
    schema.relation<Hunts>("Hunts");
    schema.relation<Summoned>("Summoned");
    schema.resource<Quest>("Quest").field("suspects", &Quest::suspects);
    return schema;
}

std::string object(int id, std::string_view class_name, int x, int y, std::string_view properties) {
    return R"(<object id=")" + std::to_string(id) + R"(" type=")" + std::string{class_name} + R"(" x=")" +
           std::to_string(x) + R"(" y=")" + std::to_string(y) + R"("><properties>)" + std::string{properties} +
           "</properties></object>";
}

std::string property(std::string_view name, std::string_view type, std::string_view value) {
    return R"(<property name=")" + std::string{name} + R"(" type=")" + std::string{type} + R"(" value=")" +
           std::string{value} + R"("/>)";
}

std::string map_of(std::string_view objects) {
    std::string cells;
    for (int cell = 0; cell < 100; ++cell) cells += cell < 90 ? "0," : "1,";
    cells.pop_back();
    return R"(<map version="1.10" orientation="orthogonal" width="10" height="10" tilewidth="10" tileheight="10">)"
           R"(<tileset firstgid="1" source="tiles.tsx"/>)"
           R"(<layer id="1" name="ground" width="10" height="10"><data encoding="csv">)" +
           cells + R"(</data></layer><objectgroup id="2" name="things">)" + std::string{objects} +
           "</objectgroup></map>";
}

std::string map_name(int column, int row) {
    return "r" + std::to_string(column) + "_" + std::to_string(row) + ".tmx";
}

Files::Files(int columns, int rows, glm::ivec2 origin) {
    write("tiles.tsx", R"(<tileset name="tiles" tilewidth="10" tileheight="10" tilecount="2" columns="2">
        <image source="tiles.png" width="20" height="10"/>
        <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
        <tile id="1"><animation><frame tileid="0" duration="50"/><frame tileid="1" duration="50"/></animation></tile>
        </tileset>)");
    write("prefabs/coin.scene.json", R"({"kitloft_scene": 1, "components": {"Coin": {}, "Sprite": {"layer": 2}}})");
    write("prefabs/crate.scene.json", R"({"kitloft_scene": 1, "components": {"Crate": {"weight": 20}}})");
    write("prefabs/guard.scene.json", R"({"kitloft_scene": 1, "components": {"Guard": {"watches": "lamp"}},
        "children": [{"id": "lamp", "components": {"Transform": {"position": [3, 0]}, "Lit": {}}}]})");
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) write(map_name(column, row), map_of(usual_objects()));
    }
    write_world(columns, rows, origin);
}

std::string Files::usual_objects() {
    return object(1, "Coin", 10, 20) + object(2, "Crate", 30, 40) + object(3, "Guard", 50, 60);
}

void Files::write(std::string_view name, std::string_view contents) {
    folder.write(name, contents);
    std::filesystem::last_write_time(folder.path(name), std::filesystem::file_time_type::clock::now() -
                                                            std::chrono::hours{24} + std::chrono::seconds{++writes_});
}

void Files::write_world(int columns, int rows, glm::ivec2 origin) {
    std::string maps;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            maps += R"({"fileName": ")" + map_name(column, row) + R"(", "width": 100, "height": 100, "x": )" +
                    std::to_string(origin.x + column * 100) + R"(, "y": )" + std::to_string(origin.y + row * 100) +
                    "},";
        }
    }
    maps.pop_back();
    write("row.world", R"({"type": "world", "maps": [)" + maps + "]}");
}

Game::Game(Files& files, GameOptions options)
    : schema(options.schema),
      assets({.workers = options.workers,
              .log = {.sink = [this](LogLevel, std::string_view message) { log.emplace_back(message); }}}) {
    assets.mount(files.folder.text_path());
    add_format_loaders(assets);
    add_scene_loader(assets, schema);
    tiles_ = assets.insert("tiles.png", Image::filled(20, 10));
    options.stream.log.sink = [this](LogLevel, std::string_view message) { log.emplace_back(message); };
    world.on_event<RegionEvent>([this](const RegionEvent& event) {
        const char* const names[] = {"awake ", "asleep ", "failed "};
        events.push_back(names[static_cast<int>(event.kind)] + std::string{event.region});
    });
    player = world.spawn(Transform{{50, 50}}, StreamAnchor{.radius = options.radius});
    stream_world(world, assets, schema, options.path, std::move(options.stream));
}

void Game::step(int count) {
    for (int done = 0; done < count; ++done) {
        assets.wait();
        begin_step(world);
        update_scenes(world);
        update_streaming(world);
        end_step(world, 1.0F / 60);
    }
}

void Game::move_to(glm::vec2 position) {
    world.get<Transform>(player).position = position;
}

void Game::go_to(glm::vec2 position) {
    move_to(position);
    wait_for_regions(world);
}

void Game::reload() {
    assets.reload_changed();
    assets.wait();
    update_scenes(world);
    wait_for_regions(world);
}

std::string Game::save() const {
    Result<std::string> saved = encode_world(world, schema);
    EXPECT_TRUE(saved) << saved.error().message;
    return saved ? std::move(*saved) : std::string{};
}

void Game::load(std::string_view saved) {
    const Result<void> loaded = decode_world(world, schema, assets, saved);
    EXPECT_TRUE(loaded) << loaded.error().message;
}

std::string Game::states() const {
    std::string letters;
    for (const RegionInfo& info : list_regions(world).regions) letters += ".lwAfX"[static_cast<int>(info.state)];
    return letters;
}

}  // namespace land

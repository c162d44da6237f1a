#pragma once

#include <string>

#include "scenes/workshop.hpp"

namespace kitloft::scene_test {

/// A map to edit while its objects are live. `events` lists what the last reload added, edited and removed.
class LiveLevel : public Workshop {
protected:
    LiveLevel() {
        format = 2;
        write("prefabs/goblin", R"("components": {"Health": {"most": 5}, "Link": {}},
                                   "children": [{"id": "hat", "components": {"Sprite": {}}}])");
        write("prefabs/archer", R"("relations": {"AimsAt": "mark"}, "children": [{"id": "mark"}])");
        world.on_event<MapObjectEvent>([this](const MapObjectEvent& event) {
            EXPECT_TRUE(world.alive(event.entity));
            events += event.object == nullptr
                          ? "-"
                          : (event.kind == MapObjectEvent::Kind::added ? "+" : "~") + std::to_string(event.object->id);
        });
    }

    static std::string object(int id, const std::string& kind, const std::string& properties = {}, int x = 0,
                              int gid = 0) {
        return R"(<object id=")" + std::to_string(id) + R"(" type=")" + kind + R"(" x=")" + std::to_string(x) +
               R"(" y="8" gid=")" + std::to_string(gid) + R"("><properties>)" + properties + "</properties></object>";
    }

    static std::string property(const std::string& name, const std::string& type, const std::string& value) {
        return R"(<property name=")" + name + R"(" type=")" + type + R"(" value=")" + value + R"("/>)";
    }
    static std::string number(const std::string& name, int value) {
        return property(name, "int", std::to_string(value));
    }
    static std::string target(const std::string& name, int id) { return property(name, "object", std::to_string(id)); }

    /// Tile 3 is animated.
    void write_map(const std::string& objects) const {
        files->write("m.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="4" columns="4">
            <image source="t.png"/>
            <tile id="2"><animation><frame tileid="2" duration="100"/>
            <frame tileid="3" duration="100"/></animation></tile>
            </tileset><objectgroup>)" +
                                  objects + "</objectgroup></map>");
    }

    void start_at(const std::string& path) {
        const AssetGroup prefabs = assets.load_folder<Scene>("prefabs");
        const Handle<TileMap> map = assets.load<TileMap>(path);
        assets.wait();
        const Result<Entity> spawned = spawn_live_level(world, {.map = map}, prefabs, {"Tree"});
        ASSERT_TRUE(spawned) << spawned.error().message;
        level = *spawned;
    }

    void start(const std::string& objects) {
        write_map(objects);
        start_at("m.tmx");
    }

    void reload() {
        events.clear();
        assets.reload_changed();
        assets.wait();
        update_scenes(world);
    }

    void edit_map(const std::string& objects) {
        write_map(objects);
        reload();
    }

    /// Into an empty cache, as in another run of the game.
    void save_and_load() {
        const Result<std::string> saved = encode_world(world, schema);
        ASSERT_TRUE(saved) << saved.error().message;
        world.clear();
        assets.free_unused();
        ASSERT_TRUE(decode_world(world, schema, assets, *saved));
        level = world.query<LiveObjects>().first();
        update_scenes(world);
        assets.wait();
    }

    [[nodiscard]] Entity at(int id) const { return find_live_object(world, level, id); }
    [[nodiscard]] float x_of(int id) const { return world.get<Transform>(at(id)).position.x; }

    Entity level;
    std::string events;

private:
    Handle<Image> tiles_ = assets.insert("t.png", Image::filled(32, 8));
};

}  // namespace kitloft::scene_test
